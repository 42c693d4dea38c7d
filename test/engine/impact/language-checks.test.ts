import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CHECKS } from '../../../engine/ecosystems/ansible/language/checks/index.ts';
import type { Files } from '../../support/folders.ts';
import { caseFiles, CASES, languageHits, withEdits, witnessFiles } from '../../support/language.ts';

async function found(files: Files) {
  return (await languageHits(files)).map(({ effect, file, line }) => `${effect} ${file}:${line}`);
}

async function effects(files: Files) {
  return [...new Set((await languageHits(files)).map(({ effect }) => effect))];
}

const task = (conditional: string) => `- debug:\n  when: ${conditional}\n`;

it('registers and documents every check, under the name of its file', () => {
  const files = readdirSync('engine/ecosystems/ansible/language/checks').filter((name) => name !== 'index.ts');
  expect(CHECKS.map(({ id }) => `${id}.ts`).sort()).toEqual(files.sort());
  const manual = readFileSync('docs/language-checks.md', 'utf8');
  expect(CHECKS.filter(({ id }) => !manual.includes(`\`${id}\``))).toEqual([]);
});

it.each(CHECKS)('$id finds its broken witness, and nothing finds the fixed one', async ({ id, witness }) => {
  expect((await languageHits(witnessFiles(witness, 'broken'))).map((hit) => hit.id)).toEqual([id]);
  expect(await languageHits(witnessFiles(witness, 'fixed'))).toEqual([]);
});

describe('cases that real Ansible judges', () => {
  it.each(CASES.fails)('fails: %j', async (tasks) => expect(await effects(caseFiles(tasks))).toContain('fails'));
  it.each(CASES.warns)('warns: %j', async (tasks) => expect(await effects(caseFiles(tasks))).toEqual(['warns']));
  it.each(CASES.passes)('passes: %j', async (tasks) => expect(await effects(caseFiles(tasks))).toEqual([]));
});

describe('what the text does not settle', () => {
  it.each([
    'word and flag',
    'empty or flag',
    'nothing',
    'missing | d()',
    'missing.key | d() and flag',
    'missing.stdout',
    'root.stat.exists | d()',
    'flag ==',
    "lookup('env', 'USE_TLS') | d(true, true)",
    '"{% set n = 1 %}{{ n == 1 }}"',
  ])('only asks for a look at %s', async (conditional) => {
    expect(await effects(caseFiles(task(conditional)))).toEqual(['unknown']);
  });

  it.each(['missing', 'missing.key', 'word | acme.tools.check', 'item'])('is silent on %s', async (conditional) => {
    expect(await effects(caseFiles(task(conditional)))).toEqual([]);
  });

  it('is sure only where all definitions agree', async () => {
    const files = { 'tasks/main.yml': task('use_tls'), 'defaults/main.yml': 'use_tls: "yes"' };
    expect(await effects({ ...files, 'group_vars/web.yml': 'use_tls: "no"' })).toEqual(['fails']);
    expect(await effects({ ...files, 'group_vars/web.yml': 'use_tls: no' })).toEqual(['unknown']);
    expect(await effects({ ...files, 'group_vars/web.yml': 'use_tls: "{{ other }}"' })).toEqual(['unknown']);
  });

  it('goes by set_fact, which outranks other definitions', async () => {
    const files = { 'tasks/main.yml': task('use_tls'), 'defaults/main.yml': 'use_tls: false' };
    expect(await effects({ ...files, 'tasks/facts.yml': '- set_fact: {use_tls: "true"}' })).toEqual(['fails']);
  });

  it('finds text in the shape of a list where it is read as one', async () => {
    const template =
      "{% for name in built %}{% endfor %}\n{{ built | join(',') }}\n{{ built | from_yaml | first }} {{ built.split(',') }}";
    expect((await found({ ...caseFiles(''), 'templates/a.j2': template })).sort()).toEqual([
      'changes templates/a.j2:1',
      'changes templates/a.j2:2',
    ]);
  });

  it("doubts a bare word that only another role defines, and ignores another task's variables", async () => {
    const files = { 'roles/a/tasks/main.yml': task('enabled') };
    expect(await effects({ ...files, 'roles/b/defaults/main.yml': 'enabled: web' })).toEqual(['unknown']);
    expect(await effects({ ...files, 'roles/a/tasks/more.yml': '- {debug: {}, vars: {enabled: web}}' })).toEqual([]);
  });

  it('ends on variables that read each other, or form a long chain', async () => {
    const chain = Array.from({ length: 3000 }, (_, n) => `v_${n}: "{{ v_${n + 1} or v_${n + 1} }}"`).join('\n');
    const variables = `a: "{{ b }}"\nb: "{{ a }}"\n${chain}`;
    expect(await effects({ 'tasks/main.yml': task('[a, v_0]'), 'vars/main.yml': variables })).toEqual([]);
  });
});

describe('places', () => {
  it('reads inventories, where an INI `true` is a string', async () => {
    const files = { 'tasks/main.yml': task('\n    - in_ini\n    - in_python\n    - in_yaml\n    - in_tox') };
    const inventories = {
      hosts: '[web]\nweb1 in_python=True\n[web:vars]\nin_ini = true\n',
      'inventory.yml': 'all:\n  children:\n    web:\n      hosts:\n        web1: {in_yaml: 1}',
      'inventory/cloud': '#!/usr/bin/env python\nprint first-name=1',
      'tox.ini': '[tox]\nin_tox = 1a\nmax-line-length=80',
    };
    expect(await found({ ...files, ...inventories })).toEqual(['fails tasks/main.yml:3', 'fails tasks/main.yml:5']);
  });

  it('gives the line of the operand, in roles, handlers and templates, with a BOM and CRLF', async () => {
    const files = {
      'site.yml':
        '\ufeff- hosts: all\r\n  roles:\r\n    - role: web\r\n      when: >-\r\n        a and\r\n        b | length\r\n',
      'roles/web/handlers/main.yml': '- debug:\n  changed_when: 0',
      'roles/web/templates/motd.j2': '{# ansible_fqdn #}\nansible_fqdn\n{% if ansible_fqdn %}{% endif %}',
      '.github/workflows/ci.yml': 'jobs: {a: {name: "${{ vars.NAME }}"}}',
      'ci.yml': 'jobs: {a: {name: "${{ vars.NAME }}"}}',
    };
    expect((await found(files)).sort()).toEqual([
      'fails roles/web/handlers/main.yml:2',
      'fails site.yml:6',
      'warns roles/web/templates/motd.j2:3',
    ]);
  });

  it('follows the ansible.cfg above a file, and no other', async () => {
    const files = { 'tasks/main.yml': task('ansible_mounts | length') };
    const config = '[defaults]\nallow_broken_conditionals = yes\ninject_facts_as_vars = true';
    expect(await found({ ...files, 'ansible.cfg': config })).toEqual(['warns tasks/main.yml:2']);
    expect(await effects({ ...files, 'tests/ansible.cfg': config })).toEqual(['fails', 'warns']);
  });
});

describe('ready edits', () => {
  it.each([
    ['names | length', 'names | length > 0'],
    ['"flag and (names | count)"', '"flag and (names | count > 0)"'],
    ['[names | length, count | int]', '[names | length > 0, count | int != 0]'],
    ["word | regex_search('a') or ran.stdout", "word | regex_search('a') is truthy or ran.stdout is truthy"],
    ['>-\n    flag and\n    names\n', '>-\n    flag and\n    names is truthy\n'],
    ['ansible_mounts | length', "ansible_facts['mounts'] | length > 0"],
    ['ansible_mounts', "ansible_facts['mounts'] is truthy"],
    [`'ansible_system == "a"'`, `'ansible_facts["system"] == "a"'`],
    ['[ansible_system == 1]', '[ansible_facts.system == 1]'],
    [`"'{{ ansible_system }}' == 1"`, `"'{{ ansible_facts.system }}' == 1"`],
    ['hostvars[h].ansible_fqdn == 1', "hostvars[h].ansible_facts['fqdn'] == 1"],
    ['hostvars[h]["ansible_fqdn"] == 1', 'hostvars[h]["ansible_facts"]["fqdn"] == 1'],
  ])('turns %j into %j', async (before, after) => {
    const files = caseFiles(task(before));
    expect(await withEdits(files, 'tasks/main.yml')).toBe(caseFiles(task(after))['tasks/main.yml']);
  });

  it.each([
    'told',
    'branched',
    'count + names | length',
    'missing | d()',
    '&shared names | length\n  name: *shared',
    `'hostvars[h][''ansible_fqdn''] == 1'`,
    `"hostvars[h][\\"ansible_fqdn\\"] == 1"`,
  ])('leaves %j to a person', async (conditional) => {
    const files = caseFiles(task(conditional));
    expect(await languageHits(files)).toHaveLength(1);
    expect(await withEdits(files, 'tasks/main.yml')).toBe(files['tasks/main.yml']);
  });

  it('does not move a fact that the project also sets', async () => {
    const files = { 'tasks/main.yml': `- set_fact: {ansible_os_family: a}\n${task('ansible_os_family == 1')}` };
    expect(await languageHits(files)).toMatchObject([{ effect: 'unknown' }]);
    expect(await withEdits(files, 'tasks/main.yml')).toBe(files['tasks/main.yml']);
  });
});

it('a hidden copy of a variable casts no doubt on the one in view', async () => {
  const hits = await languageHits({
    'tasks/main.yml': '- { debug: {}, when: pond_open }',
    'group_vars/all.yml': 'pond_open: yes please',
    '.old/group_vars/all.yml': 'pond_open: true',
  });
  expect(hits).toMatchObject([{ id: 'conditional-not-boolean', effect: 'fails' }]);
});
