import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { ImpactReport, ImpactRequest } from '../../../engine/api.ts';
import { createEngine } from '../../../engine/engine.ts';
import { tempFolder, testSettings, writeFiles, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { effectsOf, installCollections, pluginFile, POND_REQUIREMENT } from '../../support/impact.ts';

const FILE = '.relnotes-waivers.yml';
const VAULT = '$ANSIBLE_VAULT;1.1;AES256\n3031\n';
const NOTES = `# Changelog
## 3.0.0
### Removed
- pump - the \`speed\` option has been removed.
## 2.0.0
### Deprecated
- pump - the \`speed\` option is deprecated.
### Removed
- valve - the \`size\` option has been removed.
## 1.0.0
- First.
`;
const PUMP = '    - acme.pond.pump:\n        speed: hunter2\n';
const VALVE = '    - acme.pond.valve:\n        size: 1\n';
const play = (...tasks: string[]) => ({ 'site.yml': `- hosts: all\n  tasks:\n${tasks.join('')}` });

type More = Omit<ImpactRequest, 'project'>;

function project(files: Files = play(PUMP), folder = tempFolder()) {
  writeFiles(folder, { ...POND_REQUIREMENT, ...files });
  const engine = createEngine(testSettings({ offline: true }));
  const notes = { 'acme.pond': tempFolder({ 'CHANGELOG.md': NOTES }) };
  const request = (more?: More) => ({ project: folder, notes, ...more });
  const check = (more?: More) => engine.call('impact', request(more));
  const accept = (ids: string[], more?: More, reason = 'Known.') =>
    engine.call('accept', { request: request(more), ids, reason });
  return {
    folder,
    engine,
    check,
    accept,
    acceptAll: async (more?: More, reason?: string) => accept(idsOf(await check(more)), more, reason),
    withdraw: (ids: string[]) => engine.call('withdraw', { request: request(), ids }),
    write: (more: Files) => writeFiles(folder, more),
    text: () => readFileSync(path.join(folder, FILE), 'utf8'),
  };
}

const findingsOf = ({ dependencies }: ImpactReport) => dependencies.flatMap(({ findings }) => findings);
const idsOf = (report: ImpactReport) => findingsOf(report).map(({ id }) => id);
const to = (version: string) => ({ to: { 'acme.pond': version } });

test('a waived finding is listed with its reason, and the file holds no value', async () => {
  const { check, acceptAll, text } = project();
  await acceptAll({}, ' Gone: "soon" #1\n or later ');
  const { dependencies, waivers } = await check();
  expect(dependencies[0]).toMatchObject({
    findings: [],
    waived: [{ effect: 'fails', reason: 'Gone: "soon" #1 or later' }],
  });
  expect(waivers).toMatchObject({ file: FILE, stale: [] });
  expect(text()).toContain('site.yml:\n      speed: 1\n');
  expect(text()).not.toContain('hunter2');
});

test.each<[string, Files, RegExp]>([
  ['moved lines', play('    - ping:\n', PUMP), /^$/],
  ['a new use in the file', play(PUMP, PUMP), /new use.*site\.yml/],
  ['a new use in another file', { 'more.yml': play(PUMP)['site.yml'] }, /new use.*more\.yml/],
])('%s', async (_, files, why) => {
  const { check, acceptAll, write } = project();
  await acceptAll();
  write(files);
  const left = findingsOf(await check()).map(({ lapsedWaiver }) => lapsedWaiver?.why ?? 'Not waived.');
  expect(left.join()).toMatch(why);
});

test('holds for a milder effect, and not for a worse one', async () => {
  const { check, acceptAll, text } = project();
  await acceptAll(to('2.0.0'));
  expect(findingsOf(await check())).toMatchObject([{ lapsedWaiver: { why: expect.stringContaining('worse') } }]);
  await acceptAll();
  expect(text().match(/^- /gm)).toHaveLength(1);
  expect(idsOf(await check(to('2.0.0')))).toEqual([]);
});

test('a default that changes once more is a new change', async () => {
  const { check, acceptAll } = project(play('    - acme.pond.pump: {}\n'));
  const range = (...versions: string[]) => {
    const files = (version: string) => ({ 'plugins/modules/pump.py': pluginFile({ speed: { default: version } }) });
    const copies = versions.map((each) =>
      installCollections(each, { 'acme.pond': { files: files(each) } })('acme.pond'),
    );
    return { from: { 'acme.pond': versions[0] ?? '' }, notes: { 'acme.pond': copies } };
  };
  await acceptAll(range('1.0.0', '2.0.0'));
  expect(effectsOf(await check(range('1.0.0', '2.1.0')))).toEqual([]);
  expect(effectsOf(await check(range('2.0.0', '3.0.0')))).toEqual(['changes 3']);
});

test('holds whether the notes or the interface show the break', async () => {
  const version = (at: string, options: object) =>
    installCollections(at, {
      'acme.pond': { files: { 'plugins/modules/pump.py': pluginFile({ name: {}, ...options }) } },
    })('acme.pond');
  const byInterface = { notes: { 'acme.pond': [version('1.0.0', { speed: {} }), version('3.0.0', {})] } };
  for (const [first, second] of [
    [{}, byInterface],
    [byInterface, {}],
  ]) {
    const { check, acceptAll } = project();
    expect(effectsOf(await check(second))).toEqual(['fails 4']);
    await acceptAll(first);
    expect(effectsOf(await check(second))).toEqual([]);
  }
});

test('the file is the same in whatever order it was made, and again', async () => {
  const [one, other] = [project(play(PUMP, VALVE)), project(play(PUMP, VALVE))];
  const ids = idsOf(await one.check());
  await Promise.all(ids.map((id) => one.accept([id])));
  for (const id of [...ids, ...ids].reverse()) await other.accept([id]);
  expect([ids.length, one.text()]).toEqual([2, other.text()]);
});

test('comments and line ends survive', async () => {
  const { check, accept, withdraw, write, text } = project({ ...play(PUMP, VALVE), 'vars/a.yml': VAULT });
  const [first = '', second = ''] = idsOf(await check());
  await accept([first], {}, 'a #b');
  const comments = ['# Ask the platform team.', '# Above.', '# Beside.', '# At the end.'];
  const edited = text().replace('- dep', '# Above.\n- dep').replace('level: affected', '$& # Beside.');
  write({ [FILE]: `${comments[0]}\n${edited}\n# At the end.\n`.replaceAll('\n', '\r\n') });
  await accept([second, 'vars/a.yml']);
  await accept([first]);
  await withdraw([second, 'vars/a.yml']);
  expect(
    text()
      .match(/#.*/g)
      ?.filter((each) => !each.includes('relnotes')),
  ).toEqual(comments);
  expect(text()).not.toMatch(/(?<!\r)\n/);
  expect(idsOf(await check())).toEqual([second]);
  await withdraw([first]);
  expect(idsOf(await check())).toHaveLength(2);
});

test('a path is waived as a file or a folder, and a file only for its cause', async () => {
  const { check, accept, write, folder } = project({
    ...play(PUMP),
    'vars/a.yml': VAULT,
    'old/vars/b.yml': VAULT,
    'older/vars/c.yml': VAULT,
  });
  await accept([path.join(folder, 'vars/a.yml'), './old/']);
  expect(await check()).toMatchObject({ complete: false, unreadFiles: [{ file: 'older/vars/c.yml' }] });
  await accept(['older']);
  const { complete, waivers } = await check();
  expect([complete, waivers?.paths[0]]).toEqual([true, { path: 'old', reason: 'Known.', files: ['old/vars/b.yml'] }]);
  write({ 'vars/a.yml': 'a: [\n' });
  expect(await check()).toMatchObject({ complete: false, unreadFiles: [{ file: 'vars/a.yml' }] });
});

test('a stale waiver is reported, but not one that was not looked for', async () => {
  const repository = tempRepository();
  const { check, accept, acceptAll, write } = project(
    { ...play(PUMP), 'vars/a.yml': VAULT, 'main.tf': 'resource "cloud_vm" "a" {}\n' },
    repository.folder,
  );
  await acceptAll();
  await accept(['vars/a.yml']);
  repository.commit({});
  const stale = async (more?: More) =>
    (await check(more)).waivers?.stale.map(({ path: file, dependency, line }) => `${file ?? dependency} ${line}`);
  expect([await stale(to('1.0.0')), await stale({ notes: {} })]).toEqual([[], []]);
  write({ ...play('    - ping:\n'), 'vars/a.yml': 'a: 1\n' });
  expect(await stale()).toEqual(['vars/a.yml 4', 'acme.pond 9']);
  expect([await stale({ base: 'main' }), await stale({ only: ['cloud'] })]).toEqual([[], []]);
});

test('a mark on a waived finding is no orphan', async () => {
  const { check, acceptAll, engine } = project();
  const [reviewed] = Object.values((await check()).reviews['acme.pond'] ?? {});
  await engine.call('mark', { target: reviewed?.target, status: 'done' });
  await acceptAll();
  expect((await check()).orphans).toEqual([]);
});

test.each([
  ['- path: a\n  reason: b\n  until: c\n', 3, 'until is not one of'],
  ['# A note.\n- path: a\n', 2, 'has no reason'],
  ['- path: .\n  reason: b\n', 1, 'whole project'],
  ['- path: a\n  reason: b\n  reason: c\n', 3, 'given twice'],
  ['- path: a\n  reason: b\n<<<<<<< HEAD\n', 3, 'merge conflict'],
  ['- path: a\n reason: b\n', 2, 'Not valid YAML'],
  ['path: a\n', 1, 'must be a list'],
  ['- dependency: a\n  id: b\n  reason: c\n  target: 1\n  level: fine\n', 5, 'One of affected'],
])('the faulty file %j is an error at line %i, and is left as it is', async (written, line, cause) => {
  const { check, accept, text } = project({ ...play(PUMP), 'vars/a.yml': VAULT, [FILE]: written });
  const message = new RegExp(`waivers\\.yml, line ${line}: .*${cause}`);
  await expect(check()).rejects.toThrow(message);
  await expect(accept(['vars/a.yml'])).rejects.toThrow(message);
  expect(text()).toBe(written);
});

test('nothing is written for an unknown id, the whole project or no reason', async () => {
  const { check, accept, withdraw, folder } = project({ ...play(PUMP), 'vars/a.yml': VAULT });
  const ids = idsOf(await check());
  await expect(accept([...ids, 'abc'])).rejects.toThrow('abc is neither');
  await expect(accept(['.'])).rejects.toThrow('whole project');
  await expect(accept(ids, {}, ' ')).rejects.toThrow('needs a reason');
  await expect(withdraw(ids)).rejects.toThrow('has no waiver');
  expect(existsSync(path.join(folder, FILE))).toBe(false);
});

test('is never written through a link', async () => {
  const { check, accept, folder } = project();
  const ids = idsOf(await check());
  const elsewhere = path.join(tempFolder(), 'other.yml');
  symlinkSync(elsewhere, path.join(folder, FILE));
  await expect(accept(ids)).rejects.toThrow('is a link');
  expect(existsSync(elsewhere)).toBe(false);
});
