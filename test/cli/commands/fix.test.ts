import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { pondUpgrade } from '../../support/fixes.ts';
import { tempFolder } from '../../support/folders.ts';
import { POND_REQUIREMENT } from '../../support/impact.ts';
import { relnotes } from '../../support/relnotes.ts';

const TASK = '- acme.pond.pump:\r\n    rate: 2\r\n    colour: red';

function projectOf(task: string | Uint8Array) {
  const project = tempFolder({ ...POND_REQUIREMENT, 'tasks/main.yml': task });
  const notes = [pondUpgrade().notes?.['acme.pond']].flat().flatMap((source) => ['--notes', `acme.pond=${source}`]);
  return {
    fix: (...args: string[]) => relnotes(['--offline', 'fix', project, ...notes, ...args]),
    read: () => readFileSync(path.join(project, 'tasks/main.yml'), 'utf8'),
  };
}

test('prints only the patch on standard output, writes with --write, and then has nothing to do', async () => {
  const { fix, read } = projectOf(TASK);
  const { stdout, stderr } = await fix();
  expect(stdout).toBe(
    '--- a/tasks/main.yml\n+++ b/tasks/main.yml\n@@ -1,3 +1,3 @@\n - acme.pond.pump:\r\n-    rate: 2\r\n+    flow: 2\r\n     colour: red\n\\ No newline at end of file\n',
  );
  expect(stderr).toContain('By hand at tasks/main.yml:3');
  expect(read()).toBe(TASK);

  expect(await fix('--write')).toMatchObject({ status: 0, stdout: 'tasks/main.yml:2: Rename rate to flow.\n' });
  expect(read()).toBe(TASK.replace('rate', 'flow'));
  expect(JSON.parse((await fix('--write', '--json')).stdout)).toMatchObject({ fixes: [], written: [] });
});

test('exits with 2 where a fix is refused', async () => {
  const { fix } = projectOf(Buffer.from(`# größe\n${TASK}`, 'latin1'));
  expect(await fix('--write')).toMatchObject({ status: 2, stderr: expect.stringContaining('is not valid UTF-8') });
});
