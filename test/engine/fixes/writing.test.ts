/** The patch, and what writing and undoing refuse. */

import { chmodSync, lstatSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fixable, POND_PROVIDER, pondUpgrade, providerUpgrade } from '../../support/fixes.ts';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { git, tempRepository } from '../../support/git.ts';
import { POND_REQUIREMENT } from '../../support/impact.ts';

const TASK = '- acme.pond.pump:\n    rate: 2\n';
const FIXED = TASK.replace('rate', 'flow');
const isPosix = process.platform !== 'win32';

async function proposed(files: object) {
  const project = fixable({ ...POND_REQUIREMENT, ...files }, pondUpgrade());
  const proposal = await project.propose();
  const ids = proposal.fixes.map(({ id }) => id);
  const apply = (some = ids, undo = false) =>
    project.engine.call('applyFixes', { proposal: proposal.id, ids: some, undo });
  return { ...project, proposal, ids, apply };
}

test('proposing writes nothing, and git applies the patch in a folder of a repository', async () => {
  const files = {
    'tasks/windows.yml': `\ufeff${TASK.replaceAll('\n', '\r\n')}`,
    'tasks/no final newline.yml': TASK.trimEnd(),
    'tasks/größe.yml': `${TASK}# \u202e\n`,
  };
  const repository = tempRepository();
  const folder = path.join(repository.folder, 'site');
  writeFiles(folder, { ...POND_REQUIREMENT, ...files });
  repository.commit({});
  const project = fixable(folder, pondUpgrade());

  const { patch, fixes } = await project.propose();
  expect(repository.run('status', '--porcelain')).toBe('');
  expect(fixes[0]?.hunks[0]?.lines.at(-1)).toBe(' # \\u202e');
  git(folder, ['apply', path.join(tempFolder({ patch }), 'patch')]);
  for (const [file, text] of Object.entries(files)) expect(project.read(file)).toBe(text.replace('rate', 'flow'));
});

test('applies and undoes in any order, and a shared edit stays while any fix needs it', async () => {
  const tasks = '- acme.pond.boat:\n- acme.pond.boat:\n';
  const { apply, ids, read } = await proposed({ 'tasks/a.yml': tasks });
  await apply(ids.slice(1));
  expect(read('tasks/a.yml')).toBe('- acme.pond.boat:\n- acme.lake.boat:\n');
  await apply(ids.slice(0, 1));
  await apply(ids.slice(1), true);
  expect(read('tasks/a.yml')).toBe('- acme.lake.boat:\n- acme.pond.boat:\n');
  expect(read('requirements.yml').match(/acme\.lake/g)).toHaveLength(1);
  await apply(ids, true);
  expect([read('tasks/a.yml'), read('requirements.yml')]).toEqual([tasks, POND_REQUIREMENT['requirements.yml']]);
});

test('writes nothing where a file has changed since the scan, and undoes nothing where one has since the fix', async () => {
  const { apply, project, read } = await proposed({ 'tasks/a.yml': TASK, 'tasks/b.yml': TASK });
  writeFiles(project, { 'tasks/b.yml': `${TASK}# Mine.\n` });
  await expect(apply()).rejects.toThrow('tasks/b.yml has changed since the scan.');
  expect(read('tasks/a.yml')).toBe(TASK);

  writeFiles(project, { 'tasks/b.yml': TASK });
  await apply();
  writeFiles(project, { 'tasks/b.yml': `${FIXED}# Mine.\n` });
  await expect(apply(undefined, true)).rejects.toThrow('tasks/b.yml has changed since it was fixed.');
  expect([read('tasks/a.yml'), read('tasks/b.yml')]).toEqual([FIXED, `${FIXED}# Mine.\n`]);
});

test.runIf(isPosix)('keeps the mode and a link, and refuses a link that now leads out', async () => {
  const { apply, project, read } = await proposed({ 'tasks/a.yml': TASK });
  const [file, inside, outside] = [`${project}/tasks/a.yml`, `${project}/kept`, `${tempFolder()}/a.yml`];
  chmodSync(file, 0o750);
  renameSync(file, inside);
  symlinkSync(inside, file);
  await apply();
  expect([read('kept'), statSync(inside).mode & 0o777, lstatSync(file).isSymbolicLink()]).toEqual([FIXED, 0o750, true]);

  renameSync(inside, outside);
  symlinkSync(outside, inside);
  await expect(apply(undefined, true)).rejects.toThrow('outside the project');
  expect(readFileSync(outside, 'utf8')).toBe(FIXED);
});

test.runIf(isPosix && process.getuid?.() !== 0)('puts the other files back when one cannot be written', async () => {
  const { apply, project, read } = await proposed({ 'tasks/a.yml': TASK, 'tasks/b.yml': TASK });
  chmodSync(path.join(project, 'tasks/b.yml'), 0o444);
  await expect(apply()).rejects.toThrow(/tasks\/b.yml cannot be written .* No file was changed/);
  expect([read('tasks/a.yml'), read('tasks/b.yml')]).toEqual([TASK, TASK]);
  expect(readdirSync(path.join(project, 'tasks'))).toEqual(['a.yml', 'b.yml']);
});

test('leaves a module beside the project', async () => {
  const main = 'resource "pond_pump" "a" {\n  login {}\n}\n';
  const folder = tempFolder({
    'root/versions.tf': POND_PROVIDER['versions.tf'],
    'root/main.tf': 'module "a" { source = "../shared" }',
    'shared/versions.tf': POND_PROVIDER['versions.tf'],
    'shared/main.tf': main,
  });
  const project = fixable(path.join(folder, 'root'), providerUpgrade());
  expect((await project.fixAll()).advice).toContain('outside the project');
  expect(project.read('../shared/main.tf')).toBe(main);
});

test('keeps UTF-16, and refuses a file whose bytes it could not keep', async () => {
  const wide = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const latin = Buffer.from(`# größe\n${TASK}`, 'latin1');
  const { proposal, apply, project } = await proposed({ 'tasks/wide.yml': wide(TASK), 'tasks/latin.yml': latin });
  expect(proposal).toMatchObject({ patch: '', notInPatch: ['tasks/wide.yml'], refused: [{ file: 'tasks/latin.yml' }] });
  await apply();
  expect(readFileSync(path.join(project, 'tasks/wide.yml'))).toEqual(wide(FIXED));
  expect(readFileSync(path.join(project, 'tasks/latin.yml'))).toEqual(latin);
});

test('leaves a waived finding alone', async () => {
  const { engine, request, propose } = await proposed({ 'tasks/a.yml': TASK });
  const { dependencies } = await engine.call('impact', request);
  const ids = dependencies.flatMap(({ findings }) => findings.filter(({ fixes }) => fixes).map(({ id }) => id));
  await engine.call('accept', { request, ids, reason: 'Later.' });
  expect((await propose()).fixes).toEqual([]);
});

test("a report has the edits that show none of the project's text, and only those", async () => {
  const main = 'resource "pond_pump" "a" {\n  login { host = "s3cret" }\n  set { name = "s3cret" }\n}\n';
  const { engine, request } = fixable({ ...POND_PROVIDER, 'main.tf': main }, providerUpgrade());
  const report = await engine.call('impact', request);
  const fixes = report.dependencies.flatMap(({ findings }) => findings).flatMap((finding) => finding.fixes ?? []);
  expect(fixes.sort((a, b) => a.line - b.line).map(({ edits }) => edits)).toEqual([
    [{ file: 'main.tf', line: 2, column: 8, endLine: 2, endColumn: 9, text: ' = ' }],
    undefined,
  ]);
  expect(JSON.stringify(report)).not.toContain('s3cret');
});
