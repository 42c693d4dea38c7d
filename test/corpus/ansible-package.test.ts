import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bundlesInChangelog } from '../../parsers/ansible-bundles.ts';
import { parseAnsibleDeps } from '../../parsers/ansible-deps.ts';
import { playbook } from '../support/ansible-package.ts';
import { corpusPath } from '../support/corpus.ts';
import { tempFolder, type Files } from '../support/folders.ts';
import { effectsOf, impactOf } from '../support/impact.ts';
import { realAnsible } from '../support/real-tools.ts';

const BUILD_DATA = corpusPath('ansible-package');

function upgrade(files: Files) {
  const notes = [path.dirname(realAnsible(8).core), path.dirname(realAnsible(13).core), BUILD_DATA];
  return impactOf(files, { from: { ansible: '8.1.0' }, to: { ansible: '13.4.0' }, notes: { ansible: notes } });
}

function run(release: 8 | 13, command: string, args: string[], files: Files) {
  const cwd = tempFolder(files);
  const env = { PATH: process.env.PATH, HOME: cwd, LC_ALL: 'C.UTF-8' };
  const { status, stdout, stderr } = spawnSync(path.join(realAnsible(release).bin, command), args, {
    cwd,
    env,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

test('the combined changelogs list what each .deps file does', () => {
  let count = 0;
  for (const major of readdirSync(BUILD_DATA)) {
    const read = (file: string) => readFileSync(path.join(BUILD_DATA, major, file), 'utf8');
    const files = readdirSync(path.join(BUILD_DATA, major));
    for (const changelog of files.filter((file) => file.startsWith('CHANGELOG'))) {
      const listed = bundlesInChangelog(read(changelog));
      for (const file of files.filter((each) => each.endsWith('.deps'))) {
        const { version, coreVersion, collections } = parseAnsibleDeps(read(file))!;
        const bundle = listed.find((each) => each.version === version);
        if (!bundle) continue;
        expect([version, bundle.coreVersion, Object.fromEntries(bundle.collections)]).toEqual([
          version,
          coreVersion,
          Object.fromEntries(collections),
        ]);
        count++;
      }
    }
  }
  expect(count).toBeGreaterThan(60);
});

test('a package upgrade fails what has gone from core, from a collection and from the package', async () => {
  const report = await upgrade(
    playbook(
      'yum_repository: {name: a, description: a, baseurl: a, keepcache: "1"}',
      'include: more.yml',
      'command: {cmd: ls, warn: false}',
      'docker_compose: {project_src: a}',
      'community.network.cnos_facts:',
      'copy: {src: a, dest: b}',
      'community.docker.docker_network: {name: a}',
    ),
  );
  expect(report.complete).toBe(true);
  expect(effectsOf(report).filter((each) => /^(?:fails|changes)/.test(each))).toEqual(
    [3, 4, 5, 6, 7].map((line) => `fails ${line}`),
  );
});

test('a task with an action plugin fails where the real core refuses it', async () => {
  const tasks = [
    'command: {cmd: "true", warn: false}',
    'shell: "true warn=false"',
    'shell: A=b true c=d',
    'assert: {that: true, colour: red}',
    'debug: {msg: a, colour: red}',
    'group_by: {key: a, colour: red}',
    'include_vars: {file: values.yml, colour: red}',
    'pause: {seconds: 0, colour: red}',
    'set_stats: {data: {a: 1}, colour: red}',
    'wait_for_connection: {colour: red}',
    'set_fact: {colour: red}',
    'add_host: {name: a, colour: red}',
    'raw: A=b true',
    'fetch: {src: values.yml, dest: fetched, colour: red}',
    'copy: {content: a, dest: copied}',
  ];
  const named = tasks.map((task, index) => `name: line ${index + 3}\n      ${task}`).map((task) => `    - ${task}\n`);
  const play = `- hosts: localhost\n  connection: local\n  gather_facts: false\n  ignore_errors: true\n  tasks:\n${named.join('')}`;
  const { output } = run(13, 'ansible-playbook', ['site.yml'], { 'site.yml': play, 'values.yml': 'a: 1' });
  const results = output.split('TASK [line ').slice(1);
  const refused = results.filter((each) => each.includes('...ignoring')).map((each) => Number.parseInt(each));
  expect(results).toHaveLength(tasks.length);

  const { dependencies } = await upgrade({ ...playbook(...tasks), 'values.yml': 'a: 1' });
  const failing = dependencies.flatMap(({ findings }) => findings).filter(({ effect }) => effect === 'fails');
  expect(failing.flatMap(({ uses }) => uses.map(({ line }) => line)).toSorted((a, b) => a - b)).toEqual(refused);
});

test('a setting is ignored or deprecated where the real cores show that', async () => {
  const config =
    '[defaults]\ncollections_paths = /pond\nforks = 7\nansible_managed = tea\n[ssh_connection]\nscp_if_ssh = true\npipelining = true\n';
  const files = { ...playbook('ping:'), 'ansible.cfg': config };
  const dump = (release: 8 | 13) =>
    run(release, 'ansible-config', ['dump', '--only-changed', '-t', 'all'], files).output;
  const [before, after] = [dump(8), dump(13)];
  const options = ['/pond', 'DEFAULT_FORKS', 'scp_if_ssh', 'pipelining'];
  expect(options.filter((each) => before.includes(each) && !after.includes(each))).toEqual(['/pond', 'scp_if_ssh']);
  expect(after).toMatch(/DEPRECATION WARNING.*DEFAULT_MANAGED_STR/s);
  expect(effectsOf(await upgrade(files))).toEqual(['changes 2', 'changes 6', 'warns 4']);
});
