/** Runs each check's witness, and the cases of the unit tests, with real ansible-core 2.15 and 2.20 on this machine. */

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { TOOLS_FOLDER } from '../../build/real-tools.mjs';
import { factType } from '../../engine/ecosystems/ansible/language/built-ins.ts';
import { CHECKS } from '../../engine/ecosystems/ansible/language/checks/index.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { CASE_SETUP, CASE_VARIABLES, caseFiles, CASES, withEdits } from '../support/language.ts';
import { realAnsible } from '../support/real-tools.ts';

const TIMEOUT = 600_000;
const [OLD, NEW] = [realAnsible(8).bin, realAnsible(13).bin];
const SERIES_2_16 = path.join(TOOLS_FOLDER, 'core-2.16', 'bin');

function run(bin: string, folder: string, [program = '', ...args]: string[]) {
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: folder, LC_ALL: 'C.UTF-8', ANSIBLE_PIPELINING: '1' };
  // Ansible refuses the sockets that Node gives for pipes, and the two streams must keep their order.
  const script = '"$@" </dev/null 2>&1 | cat';
  const command = ['-c', script, 'sh', path.join(bin, program), ...args];
  return spawnSync('sh', command, { cwd: folder, env, encoding: 'utf8', maxBuffer: 2 ** 26 }).stdout.replace(
    /\s+/g,
    ' ',
  );
}

/** What each task list prints. One process runs them all, and another starts only after an error that ends the play. */
function outputsOf(bin: string, lists: string[]) {
  const folder = tempFolder({
    'vars/all.yml': CASE_VARIABLES,
    'settings/site.yml': 'site_name: a',
    'setup.yml': CASE_SETUP,
    ...Object.fromEntries(lists.map((tasks, index) => [`${index}.yml`, `${tasks}\n`])),
  });
  const outputs: string[] = [];
  while (outputs.length < lists.length) {
    const cases = [...lists.keys()].slice(outputs.length).map((index) => ({
      block: [{ name: 'CASE', include_tasks: `${index}.yml` }],
      rescue: [{ meta: 'noop' }],
    }));
    const vars = { ansible_python_interpreter: path.join(bin, 'python') };
    const play = { hosts: 'localhost', connection: 'local', gather_facts: false, vars, vars_files: ['vars/all.yml'] };
    writeFiles(folder, { 'play.yml': JSON.stringify([{ ...play, tasks: [{ import_tasks: 'setup.yml' }, ...cases] }]) });
    const output = run(bin, folder, ['ansible-playbook', '-i', 'localhost,', 'play.yml']);
    if (!output.includes('TASK [CASE]')) throw new Error(output);
    outputs.push(...output.split('TASK [CASE]').slice(1));
  }
  return outputs;
}

function effectOf(output: string) {
  if (/\[ERROR\]|ERROR!|fatal:|failed:/.test(output.replace(/\[ERROR\].*\.\.\.ignoring|fatal:.*\.\.\.ignoring/, '')))
    return 'fails';
  return output.includes('DEPRECATION WARNING') ? 'warns' : 'passes';
}

test(
  'the cases do in real Ansible what the checks say, and the ready edits put them right',
  { timeout: TIMEOUT },
  async () => {
    const cases = Object.entries(CASES).flatMap(([effect, lists]) => lists.map((tasks) => ({ effect, tasks })));
    const edited = [];
    for (const [index, { tasks }] of cases.entries()) {
      const text = await withEdits(caseFiles(tasks), 'tasks/main.yml');
      if (text !== `${tasks}\n`) edited.push({ index, text });
    }
    const lists = cases.map(({ tasks }) => tasks);
    const before = outputsOf(OLD, lists);
    const after = outputsOf(NEW, [...lists, ...edited.map(({ text }) => text)]);

    expect.soft(lists.filter((_, index) => effectOf(before[index]!) === 'fails')).toEqual([]);
    expect.soft(lists.map((tasks, index) => ({ effect: effectOf(after[index]!), tasks }))).toEqual(cases);
    expect(edited.length).toBeGreaterThan(20);
    const isSkipped = (output: string) => output.includes('skipping:');
    expect(
      after.slice(cases.length).map((output, n) => [edited[n]!.text, effectOf(output) === 'fails', isSkipped(output)]),
    ).toEqual(edited.map(({ text, index }) => [text, false, isSkipped(before[index]!)]));
  },
);

test('each witness runs before its change, and fails or warns after', { timeout: TIMEOUT }, () => {
  // The one whose error ends the play goes last.
  const checks = CHECKS.filter(({ witness }) => !witness.file).sort(
    (a, b) => Number(a.id === 'vars-list') - Number(b.id === 'vars-list'),
  );
  const lists = [...checks.map(({ witness }) => witness.fixed), ...checks.map(({ witness }) => witness.broken)];
  const [before, after] = [outputsOf(OLD, lists), outputsOf(NEW, lists)];
  for (const [index, { id, version, effect, removedIn, appliesTo, witness }] of checks.entries()) {
    const [old, current] = [before[checks.length + index]!, after[checks.length + index]!];
    const isRefused = effect !== 'warns' || removedIn! <= '2.20.0';
    expect.soft([effectOf(before[index]!), effectOf(after[index]!)], `${id}, fixed`).toEqual(['passes', 'passes']);
    expect.soft(effectOf(old), `${id}, before`).toBe(version <= '2.15.2' ? 'warns' : 'passes');
    const applies = appliesTo?.('2.20.3') ?? true;
    expect.soft(effectOf(current), `${id}, after`).toBe(applies ? (isRefused ? 'fails' : 'warns') : 'passes');
    expect.soft(current, id).toContain(applies ? witness.says : 'ok:');
  }
});

test.runIf(existsSync(SERIES_2_16))('core 2.16 refuses a result in a conditional', { timeout: TIMEOUT }, () => {
  const { broken, fixed, says } = CHECKS.find(({ id }) => id === 'result-in-conditional')!.witness;
  const [refused = '', accepted = ''] = outputsOf(SERIES_2_16, [broken, fixed]);
  expect(refused).toContain(says);
  expect(effectOf(accepted)).toBe('passes');
});

test('an inventory variable with an invalid name warns after its change', { timeout: TIMEOUT }, () => {
  const { broken, fixed, says } = CHECKS.find(({ id }) => id === 'inventory-variable-name')!.witness;
  const folder = tempFolder({ 'broken.ini': broken, 'fixed.ini': fixed });
  const list = (bin: string) =>
    run(bin, folder, ['ansible-inventory', '-i', 'fixed.ini', '-i', 'broken.ini', '--list']);
  expect(effectOf(list(OLD))).toBe('passes');
  expect(list(NEW).match(/DEPRECATION WARNING\]: [^.]*/g)).toEqual([`DEPRECATION WARNING]: ${says} 'rack-row'`]);
});

test('the facts that real Ansible gathers are known, with their types', { timeout: TIMEOUT }, () => {
  const args = [
    'localhost',
    '-c',
    'local',
    '-m',
    'setup',
    '-a',
    'gather_subset=min',
    '-e',
    `ansible_python_interpreter=${NEW}/python`,
  ];
  const output = run(NEW, tempFolder(), ['ansible', ...args]);
  const facts: Record<string, unknown> = JSON.parse(output.slice(output.indexOf('=> {') + 3)).ansible_facts;
  const typeOf = (value: unknown) =>
    Array.isArray(value) ? 'list' : typeof value === 'object' ? 'dict' : typeof value;
  const wrong = Object.entries(facts)
    .filter(([name]) => name.startsWith('ansible_') && name !== 'ansible_local')
    .filter(([name, value]) => !['other', typeOf(value)].includes(factType(name.slice('ansible_'.length)) ?? ''));
  expect(wrong.map(([name]) => name)).toEqual([]);
});
