import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, type Files } from '../../support/folders.ts';
import { effectsOf, impactOf, installCollections, pluginFile, POND_REQUIREMENT } from '../../support/impact.ts';

function pond(version: string, pump: object) {
  const files = {
    'plugins/modules/pump.py': pluginFile(pump),
    'plugins/modules/net.py': pluginFile({ size: {} }),
    'meta/runtime.yml': 'action_groups: {all: [pump, net]}',
  };
  return installCollections(version, { 'acme.pond': { files } })('acme.pond');
}

function upgradePond(project: Files) {
  const old = pond('1.0.0', { zone: { aliases: ['old_zone'] }, ssl: { default: false }, key: {} });
  const next = pond('2.0.0', { zone: {}, tls: { default: true, aliases: ['ssl'] }, key: {} });
  return impactOf({ ...POND_REQUIREMENT, ...project }, { notes: { 'acme.pond': [old, next] } });
}

const tasks = (...each: string[]) => `- hosts: all\n  tasks:\n${each.map((task) => `    - ${task}\n`).join('')}`;
const withDefaults = (defaults: string) => `- hosts: all\n  module_defaults:\n    ${defaults}\n  roles: [a]\n`;
const ROLE = {
  'roles/a/tasks/main.yml': '- include_tasks: more.yml\n',
  'roles/a/tasks/more.yml': '- acme.pond.pump: {}\n- acme.pond.net: {}\n',
};

test.each([
  [{ 'Chart.yaml': 'name: a' }, ['Chart.yaml']],
  [{ 'requirements.txt': 'tea' }, ['requirements.txt']],
  [{ 'compose.yml': 'services: {}' }, []],
  [{ 'site.yml': tasks('ping:'), 'chart/Chart.yaml': 'name: a' }, ['chart/Chart.yaml']],
  [{ 'site.yml': tasks('ping:'), 'pyproject.toml': 'ansible = [' }, ['pyproject.toml']],
  [{ 'site.yml': tasks('ping:'), 'Pipfile.lock': '{"ansible": hunter2' }, ['Pipfile.lock']],
])('%j is not complete', async (files, unread) => {
  const { complete, unreadFiles } = await impactOf(files);
  expect([complete, unreadFiles.map(({ file }) => file)]).toEqual([false, unread]);
  expect(JSON.stringify(unreadFiles)).not.toContain('hunter2');
});

test.each([
  ['group/acme.pond.all: {old_zone: a, ssl: true}', ['fails 3']],
  ['group/pond: {old_zone: a, ssl: true}', ['fails 3']],
  ['group/acme.pond.all: {zone: a, ssl: true}', []],
  ['acme.pond.pump: {ssl: true}', []],
  ['group/lake: {old_zone: a, ssl: true}', ['changes 1']],
])('a play hands %s down to the tasks of its roles', async (defaults, effects) => {
  expect(effectsOf(await upgradePond({ ...ROLE, 'site.yml': withDefaults(defaults) }))).toEqual(effects);
});

test('the defaults of one play do not cover for another', async () => {
  const site = `${withDefaults('acme.pond.pump: {ssl: true}')}- hosts: all\n  roles: [a]\n`;
  expect(effectsOf(await upgradePond({ ...ROLE, 'site.yml': site }))).toEqual(['changes 1']);
});

test('a task that has the new name of an option does not rely on its default', async () => {
  expect(effectsOf(await upgradePond({ 'site.yml': tasks('acme.pond.pump: {tls: true}') }))).toEqual([]);
});

test.each([
  '{ssl: true, key: a,hunter}',
  '{ssl: true, key:hunter}',
  'ssl=true key=a hunter==',
  'ssl=true key=a Hunter=b',
])('the rest of the value in %s fails, and is not shown', async (given) => {
  const report = await upgradePond({ 'site.yml': tasks(`acme.pond.pump: ${given}`) });
  expect(effectsOf(report)).toEqual(['fails 3']);
  expect(JSON.stringify(report)).not.toMatch(/hunter/i);
});

test('an option that neither version has is not missing from the notes', async () => {
  const { dependencies } = await upgradePond({ 'site.yml': tasks('acme.pond.net: {mesh: 1}') });
  expect(dependencies[0]?.findings.map(({ effect, unannounced }) => [effect, unannounced])).toEqual([
    ['fails', undefined],
  ]);
});

const provider = (version: string, body: string) => ({
  'main.tf': `terraform {\n required_providers {\n  pond = { source = "acme/pond", version = "${version}" }\n }\n}\nresource "pond_pump" "a" {\n${body}\n}\n`,
});

function providerNotes(entries: string) {
  return { 'acme/pond': [tempFolder({ 'CHANGELOG.md': `## 2.0.0\n\n${entries}\n\n## 1.0.0\n\n* First.\n` })] };
}

const SHAPE = 'BREAKING CHANGES:\n\n* resource/pond_pump: `valve` is now a single nested object attribute.';

test.each([
  ['1.0.0', 'valve {}', ['fails 7']],
  ['2.0.0', 'valve {}', ['fails 7']],
  ['1.0.0', 'valve = {}', []],
])('a block that became an attribute, from %s with %s', async (version, body, effects) => {
  expect(effectsOf(await impactOf(provider(version, body), { notes: providerNotes(SHAPE) }))).toEqual(effects);
});

test('the schema of the current version clears nothing', async () => {
  const block = { block_types: { valve: { nesting_mode: 'list', block: { attributes: {} } } } };
  const provider_schemas = { 'registry.terraform.io/acme/pond': { resource_schemas: { pond_pump: { block } } } };
  const folder = tempFolder({ 'schema.json': JSON.stringify({ format_version: '1.0', provider_schemas }) });
  const notes = providerNotes(`${SHAPE}\n\nFEATURES:\n\n* **New Resource:** \`pond_net\``);
  const report = await impactOf(provider('1.0.0', 'valve {}'), { notes, schemas: [path.join(folder, 'schema.json')] });
  expect(effectsOf(report)).toEqual(['fails 7']);
  expect(report.dependencies[0]?.unchecked.join()).toMatch(/schema seems to be older than 2\.0\.0: it lacks pond_net/);
});

test('a shallow clone without the current version is not complete', async () => {
  const full = tempFolder({
    'CHANGELOG.md': '## 2.0.0\n- Two.\n## 1.0.0\n- First.\n',
    'main.tf': 'variable "a" { default = 2 }',
  });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd: full, stdio: 'pipe' });
  git('init');
  git('add', '.');
  for (const tag of ['v1.0.0', 'v2.0.0']) {
    git('commit', '--allow-empty', '-m', tag);
    git('tag', tag);
  }
  const shallow = path.join(tempFolder(), 'clone');
  git('clone', '--depth=1', '--no-local', full, shallow);
  const project = { 'main.tf': 'module "a" {\n source = "acme/pump/aws"\n version = "1.0.0"\n}\n' };
  const [dependency] = (await impactOf(project, { notes: { 'acme/pump/aws': [shallow] } })).dependencies;
  expect([dependency?.complete, dependency?.unchecked.join()]).toEqual([
    false,
    expect.stringContaining('shallow clone'),
  ]);
});
