import { expect, test } from 'vitest';
import { testSettings, writeFiles, type Files } from '../support/folders.ts';
import { POND_PROJECT, pondVersions, SECRET } from '../support/pond-upgrade.ts';
import { relnotes } from '../support/relnotes.ts';

const OUTPUTS = [
  [],
  ['--json'],
  ['--markdown'],
  ...['checklist', 'html', 'json', 'sarif'].map((format) => ['--export', format]),
];

/** Each holds the secret on a line that is found, or that cannot be read. */
const WITH_SECRETS = {
  'tasks/free-form.yml': `- acme.pond.pump: speed=${SECRET} flow=abc,${SECRET}\n- name: ${SECRET}\n  acme.pond.pump: { rate: !unsafe ${SECRET} }\n`,
  'tasks/broken.yml': `- acme.pond.pump:\n    flow: "${SECRET}\n  - ${SECRET}: [\n`,
  'tasks/alias.yml': `- acme.pond.pump:\n    flow: *${SECRET}\n`,
  'tasks/tag.yml': `- acme.pond.pump:\n    flow: !${SECRET}!x\n`,
  'tasks/include.yml': `- include_tasks: "{{ lookup('env', '${SECRET}') }}.yml"\n- action: "{{ '${SECRET}' }}"\n`,
  'roles/requirements.yml': `- src: https://me:${SECRET}@127.0.0.1/role.git\n  scm: git\n  version: 1.0.0\n`,
  'main.tf': `module "a" {\n  source = "git::https://me:${SECRET}@127.0.0.1/a.git?ref=v1.0.0&sshkey=${SECRET}"\n}\n`,
  'broken.tf': `resource "x" "y" { password = "${SECRET}" ${SECRET} = }}\n`,
  'broken.tf.json': `{"password": ${SECRET}}`,
};

function pond(files: Files = {}) {
  const settings = testSettings();
  writeFiles(`${settings.cwd}/site`, { ...POND_PROJECT, ...files });
  const choices = [
    '--offline',
    '--to=acme.pond=2.0.0',
    ...pondVersions().map((folder) => `--notes=acme.pond=${folder}`),
  ];
  return {
    impact: (...args: string[]) => relnotes(['impact', 'site', ...choices, ...args], { settings }),
    mark: (id: string) => relnotes(['mark', 'acme.pond', id, 'done', '--project', 'site', ...choices], { settings }),
  };
}

test.for(OUTPUTS)('no value from the project is in the output of %j, which is incomplete', async (output) => {
  const { stdout, stderr, status } = await pond(WITH_SECRETS).impact(...output, '--fail-on=affected', '--review=done');
  expect(stdout).toMatch(/The check is incomplete|"complete": ?false/);
  expect(status).toBe(3);
  const whole = await pond(WITH_SECRETS).impact(...output);
  expect(whole.stdout).toMatch(/broken\.yml.*free-form\.yml|free-form\.yml.*broken\.yml/s);
  expect((stdout + stderr + whole.stdout + whole.stderr).split('\n').filter((line) => line.includes(SECRET))).toEqual(
    [],
  );
});

test('the terminal gives each effect, ends in the verdict, and lists what was ruled out when asked', async () => {
  const { impact } = pond();
  const { stdout } = await impact();
  expect(stdout).toMatch(
    /Fails: .*Warns: .*1 note ruled out.*\n2 affected, 1 to check\. The check is complete\.[^\n]*\n$/s,
  );
  expect(stdout).not.toContain('depth');
  expect((await impact('--ruled-out')).stdout).toMatch(/Ruled out \(1\)\n.*depth/);
});

test('--level, --effect and --text narrow the list, and never the gate', async () => {
  const { impact } = pond();
  for (const filter of ['--level=check', '--effect=warns', '--text=more.yml']) {
    const { stdout, stderr, status } = await impact(filter, '--fail-on=affected');
    expect(stdout).toContain('This lists 1 of 3 findings.');
    expect(stdout).not.toContain('play.yml');
    expect(stderr).toContain('2 findings that the filters hide');
    expect(status).toBe(1);
  }
});

test('--review narrows the gate too', async () => {
  const { impact, mark } = pond();
  const { dependencies, filters } = JSON.parse((await impact('--json', '--level=affected')).stdout);
  expect(filters).toEqual(['level Affected']);
  for (const { id } of dependencies[0].findings) await mark(id);
  expect((await impact('--fail-on=affected', '--review=left')).status).toBe(0);
  expect((await impact('--fail-on=affected')).status).toBe(1);
});
