import { expect, test } from 'vitest';
import { kettleSettings } from '../../support/kettle.ts';
import { relnotes } from '../../support/relnotes.ts';

const NOTES = ['--notes', 'acme.kettle=kettle', '--offline'];

function project(files = {}) {
  const settings = kettleSettings({
    'site/requirements.yml': 'collections:\n  - name: acme.kettle\n    version: 1.0.0\n',
    'site/play.yml': '- hosts: all\n  tasks:\n    - acme.kettle.whistle:\n        pitch: high\n',
    ...files,
  });
  return (...args: string[]) => relnotes(args, { settings });
}

test('names the file and line that an upgrade breaks, in each form', async () => {
  const run = project();
  expect((await run('impact', 'site', ...NOTES)).stdout).toMatch(/1\.0\.0 to 2\.1\.0.*Affected \(1\).*play\.yml:3/s);
  expect((await run('impact', 'site', ...NOTES, '--markdown')).stdout).toContain('play.yml:3');
  const { dependencies } = JSON.parse((await run('impact', 'site', ...NOTES, '--json')).stdout);
  expect(dependencies).toMatchObject([
    { name: 'acme.kettle', from: '1.0.0', to: '2.1.0', complete: true, gaps: [] },
    { name: 'ansible-core', notCompared: expect.any(String) },
  ]);
  expect(dependencies[0].findings[0]).toMatchObject({
    level: 'affected',
    version: '2.0.0',
    kind: 'removed',
    uses: [{ file: 'play.yml', line: 3 }],
  });
});

test.each([
  [[...NOTES, '--fail-on', 'affected'], 1],
  [[...NOTES, '--fail-on', 'check'], 1],
  [[...NOTES, '--to', 'acme.kettle=1.1.0', '--fail-on', 'affected'], 0],
  [['--offline', '--fail-on', 'affected'], 3],
  [['--offline'], 0],
  [[...NOTES, '--to', 'acme.kettle=2.1.0', '--to', 'acme.kettle=1.1.0', '--fail-on', 'affected'], 2],
  [[...NOTES, '--to', 'acme.kettle=2.1.0', '--to', 'Acme.Kettle=1.1.0', '--fail-on', 'affected'], 2],
  [[...NOTES, '--to', 'acme.kettle=1.1.0', '--to', 'acme.kettle=1.1.0', '--fail-on', 'affected'], 0],
])('%j exits with %i', async (args, status) => {
  expect((await project()('impact', 'site', ...args)).status).toBe(status);
});

test('a dependency with no notes is said to be not checked', async () => {
  expect((await project()('impact', 'site', '--offline')).stdout).toContain('Not checked: ');
});

test('a finding can be marked', async () => {
  const run = project();
  const { dependencies } = JSON.parse((await run('impact', 'site', ...NOTES, '--json')).stdout);
  await run('mark', 'acme.kettle', dependencies[0].findings[0].id, 'action', '--project', 'site', ...NOTES);
  expect((await run('impact', 'site', ...NOTES)).stdout).toContain('Needs action');
});

test('--notes repeats for one dependency', async () => {
  const { stdout } = await project()('impact', 'site', ...NOTES, '--notes', 'acme.kettle=nowhere', '--json');
  expect(stdout).toBe('');
  const twice = await project({ 'old/CHANGELOG.md': '## 0.9.0\n- First.\n' })(
    'impact',
    'site',
    ...NOTES,
    '--notes',
    'acme.kettle=old',
    '--json',
  );
  expect(JSON.parse(twice.stdout).dependencies[0].notes).toHaveLength(2);
});
