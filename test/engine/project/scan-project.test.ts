import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scanAnsible } from '../../../engine/ecosystems/ansible/scan/index.ts';
import { scanTerraform } from '../../../engine/ecosystems/terraform/scan.ts';
import { scanProject } from '../../../engine/project/scan-project.ts';
import { writeLargeProject } from '../../bench/large-project.ts';
import { tempFolder, testSettings, writeFiles } from '../../support/folders.ts';

async function scan(folder: string) {
  const project = await scanProject(folder, [scanAnsible, scanTerraform], testSettings(), {});
  return { ...project, dependencies: project.results.flatMap(({ dependencies }) => dependencies) };
}

async function placesIn(folder: string) {
  const project = await scan(folder);
  const uses = project.dependencies.flatMap(({ scopes }) => scopes.flatMap((scope) => scope.uses));
  return uses.map(({ file, line, nameSpan }) => ({
    file,
    line,
    name: project.textOf(file)!.slice(nameSpan!.start, nameSpan!.end),
  }));
}

test('reads files as people save them', async () => {
  const tasks = '\ufeff# Pumps\r\n- acme.pond.pump: password=abc\r\n';
  const folder = tempFolder({
    'a/tasks/main.yml': tasks,
    'b/tasks/MAIN.YAML': Buffer.from(tasks, 'utf16le'),
    'main.tf': '\ufeff# Pumps\r\nresource "pond_pump" "a" {\r\n}\r\n',
  });
  expect(await placesIn(folder)).toEqual([
    { file: 'a/tasks/main.yml', line: 2, name: 'acme.pond.pump' },
    { file: 'b/tasks/MAIN.YAML', line: 2, name: 'acme.pond.pump' },
    { file: 'main.tf', line: 2, name: 'pond_pump' },
  ]);
});

test('lists each file that it cannot read, and goes on', async () => {
  const { unread, filesScanned } = await scan(
    tempFolder({
      'tasks/broken.yml': '- a:\n b: [',
      'tasks/picture.yml': Uint8Array.of(137, 80, 0, 0),
      'tasks/locked.yml': '$ANSIBLE_VAULT;1.1;AES256\n3132',
      'tasks/main.yml': '- action: "{{ tool }} name=a"',
      'huge.tf': '#'.repeat(6_000_000),
      'deep.tf': 'a {\n'.repeat(200) + '}\n'.repeat(200),
    }),
  );
  expect(Object.fromEntries(unread.map(({ file, reason }) => [file, reason]))).toEqual({
    'tasks/broken.yml': expect.stringContaining('Not valid YAML'),
    'tasks/picture.yml': expect.stringContaining('binary'),
    'tasks/locked.yml': expect.stringContaining('encrypted'),
    'tasks/main.yml': expect.stringContaining('only at run time'),
    'huge.tf': expect.stringContaining('limit of 5 MB'),
    'deep.tf': expect.stringContaining('nested past the limit'),
  });
  expect(filesScanned).toBe(3);
});

test("skips other tools' folders and downloaded modules", async () => {
  const use = 'resource "pond_pump" "a" {}';
  const files = {
    '.terraform/modules/a/main.tf': use,
    '.terragrunt-cache/a/main.tf': use,
    '.git/a/main.tf': use,
    '.venv/main.tf': use,
    '.tfdata/modules/modules.json': '{}',
    '.tfdata/modules/a/main.tf': use,
    'node_modules/a/main.tf': use,
    'venv/pyvenv.cfg': '',
    'venv/main.tf': use,
  };
  expect(await placesIn(tempFolder(files))).toEqual([]);
});

const PLAY = '- hosts: all\n  tasks:\n    - acme.pond.pump:\n';
const JSON_PLAY = JSON.stringify([{ hosts: 'all', tasks: [{ 'acme.pond.pump': {} }] }]);
const REQUIREMENTS = 'collections:\n  - name: acme.pond\n    version: 1.0.0\n';

test.each([
  ['.deploy.yml', PLAY],
  ['.ci/site.yml', `---\n# The site\n${PLAY}`],
  ['playbooks/files/sync.yml', PLAY],
  ['playbooks/templates/job.yml', PLAY],
  ['site.json', JSON_PLAY],
  ['bin/deploy', `#!/usr/bin/env ansible-playbook\n${PLAY}`],
  ['staging', PLAY],
  ['.roles.yml', '- hosts: all\n  roles: [acme.pond.setup]\n'],
  ['.ci/requirements.yml', REQUIREMENTS],
  ['.github/deps.yml', REQUIREMENTS],
  ['files/requirements.yml', REQUIREMENTS],
  ['.infra/group_vars/all.yml', 'a: "{{ lookup(\'acme.pond.level\') }}"'],
  ['.infra/roles/web/tasks/main.yml', '- acme.pond.pump:'],
  ['.infra/inventory.yml', 'plugin: acme.pond.fish'],
])('reads %s, which is plainly for Ansible', async (file, text) => {
  const { dependencies, unread } = await scan(tempFolder({ [file]: text }));
  expect([dependencies.map(({ name }) => name), unread]).toEqual([['acme.pond'], []]);
});

test('a computed name does not lead into CI settings', async () => {
  const files = {
    'site.yml': '- hosts: all\n  tasks:\n    - include_tasks: "{{ folder }}/main.yml"\n',
    'a/main.yml': '- ping:\n',
    '.github/workflows/main.yml': 'a: [',
  };
  expect((await scan(tempFolder(files))).unread).toEqual([]);
});

test('reads all of a role that a hidden playbook runs', async () => {
  const files = {
    '.infra/site.yml': '- hosts: all\n  roles: [web]\n',
    '.infra/roles/web/tasks/main.yml': '- acme.pond.pump:\n',
    '.infra/roles/web/tasks/more.yml': '- acme.pond.weir:\n',
  };
  expect((await placesIn(tempFolder(files))).map(({ name }) => name)).toEqual(['acme.pond.pump', 'acme.pond.weir']);
});

test.each([
  ['.deploy.yml', `${PLAY}  vars: [`],
  ['.ci/requirements.yml', 'collections: ['],
  ['.infra/main.tf', 'resource "a" {{{'],
])('reports %s where it is broken', async (file, text) => {
  expect((await scan(tempFolder({ [file]: text }))).unread).toMatchObject([{ file }]);
});

test("takes no notice of other tools' settings, or of payload", async () => {
  const files = {
    '.github/workflows/ci.yml':
      'jobs:\n  a:\n    steps:\n      - run: |\n          - hosts: all\n            tasks: []\n',
    '.azure/tasks/build.yml': '- script: make\n',
    '.gitlab-ci.yml': 'a: [',
    '.helm/Chart.yaml': 'name: shop',
    '.cache/site.yml': PLAY,
    'roles/awx/files/site.yml': PLAY,
    'roles/awx/files/requirements.yml': REQUIREMENTS,
    'templates/requirements.yml': 'collections:\n  - name: acme.pond\n    version: {{ pond }}\n',
    'templates/job.yml': `${PLAY}{% if a %}\n`,
    'files/roles.yml': 'roles:\n  - name: admin\n',
    'files/machines.json': JSON.stringify([{ hosts: ['a'], roles: ['db'], rack: 2 }]),
    'files/secret.yml': '$ANSIBLE_VAULT;1.1;AES256\n3132',
    'files/tool': Uint8Array.of(127, 69, 0, 0),
    'files/huge.json': ' '.repeat(6_000_000),
    'bin/setup': `#!/bin/sh\ncat <<EOF\n${PLAY}EOF\n`,
  };
  expect(await scan(tempFolder(files))).toMatchObject({ dependencies: [], unread: [], filesScanned: 0 });
});

test('follows a local module out of the folder', async () => {
  const folder = tempFolder({
    'live/main.tf': 'module "a" { source = "../shared" }',
    'shared/main.tf': 'resource "pond_pump" "a" {}',
  });
  expect(await placesIn(path.join(folder, 'live'))).toMatchObject([{ file: '../shared/main.tf' }]);
});

test.skipIf(process.platform === 'win32')('ends at a link loop, and follows no link out of the project', async () => {
  const folder = tempFolder({ 'shared/pump.txt': 'resource "pond_pump" "a" {}' });
  const outside = tempFolder({ 'main.tf': 'resource "pond_weir" "a" {}' });
  symlinkSync(folder, path.join(folder, 'shared/loop'));
  symlinkSync('self.tf', path.join(folder, 'self.tf'));
  symlinkSync('shared/pump.txt', path.join(folder, 'pump.tf'));
  symlinkSync(outside, path.join(folder, 'outside'));
  symlinkSync(path.join(outside, 'main.tf'), path.join(folder, 'weir.tf'));
  expect(await placesIn(folder)).toMatchObject([{ file: 'pump.tf' }]);
  expect((await scan(folder)).unread.map(({ file }) => file).sort()).toEqual(['outside', 'self.tf', 'weir.tf']);
});

test('scans again only the files that changed', async () => {
  const folder = tempFolder({
    'a/main.tf': 'resource "pond_pump" "a" { flow = 1 }',
    'b/main.tf': 'resource "pond_pump" "a" { flow = 1 }',
  });
  const options = async () => (await scan(folder)).dependencies[0]!.scopes.map(({ uses }) => uses[0]!.options[0]);
  const [untouched] = await options();
  writeFiles(folder, { 'b/main.tf': 'resource "pond_pump" "a" { speed = 1 }' });
  const after = await options();
  expect(after[0]).toBe(untouched);
  expect(after[1]?.path).toBe('speed');
});

test('refuses what is not a folder', async () => {
  const folder = tempFolder({ 'main.tf': '' });
  await expect(scan(path.join(folder, 'main.tf'))).rejects.toThrow(/is a file/);
  await expect(scan(path.join(folder, 'gone'))).rejects.toThrow(/does not exist/);
});

test.each(['ansible', 'terraform'] as const)("reads all of the benchmark's %s project", async (ecosystem) => {
  const folder = tempFolder();
  writeLargeProject(folder, ecosystem, 20);
  const { filesScanned, unread, dependencies } = await scan(folder);
  expect(filesScanned).toBeGreaterThanOrEqual(20);
  expect(unread).toEqual([]);
  expect(dependencies[0]?.scopes[0]?.uses.length).toBeGreaterThan(20);
});
