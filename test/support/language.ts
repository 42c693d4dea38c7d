import { CHECKS } from '../../engine/ecosystems/ansible/language/checks/index.ts';
import { findHits } from '../../engine/ecosystems/ansible/language/project.ts';
import { scanAnsible } from '../../engine/ecosystems/ansible/scan/index.ts';
import type { Witness } from '../../engine/ecosystems/ansible/language/check.ts';
import { scanProject } from '../../engine/project/scan-project.ts';
import { tempFolder, testSettings, type Files } from './folders.ts';

/** What every check finds in these files, whatever its version. */
export async function languageHits(files: Files) {
  return hitsInFolder(tempFolder(files));
}

export async function hitsInFolder(folder: string) {
  const { results } = await scanProject(folder, [scanAnsible], testSettings(), {});
  const found = await findHits(results[0].language, CHECKS, {});
  return CHECKS.flatMap((check, index) =>
    found[index]!.map((hit) => ({ ...hit, id: check.id, effect: hit.effect ?? check.effect })),
  );
}

export function witnessFiles(witness: Witness, side: 'broken' | 'fixed'): Files {
  return { [witness.file ?? 'tasks/main.yml']: `${witness[side]}\n` };
}

/** The text of one file, with every ready edit made. */
export async function withEdits(files: Record<string, string>, file: string) {
  const edits = (await languageHits(files)).flatMap(({ fix }) => fix?.edits ?? []).filter((each) => each.file === file);
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), files[file] ?? '');
}

/** What the cases below may read. */
export const CASE_VARIABLES = `
names: [a, b]
word: abc
empty: ''
flag: true
count: 1
quoted: 'true'
nothing:
test: count == 1
tests: [count == 1]
computed: '{{ count == 1 }}'
spaced: '{{ flag }} '
branched: '{% if flag %}True{% else %}False{% endif %}'
passed: '{% if flag %}{{ flag }}{% else %}{{ computed }}{% endif %}'
server: { port: 80, tls: yes }
built: "[{% for name in names %}'{{ name }}',{% endfor %}]"
`;

export const CASE_SETUP = `- {command: echo hi, register: ran}
- {stat: {path: /}, register: root}
- {command: echo hi, register: looped, loop: [1]}
- set_fact: told=true
- setup: {gather_subset: ['!all', '!min', platform]}
`;

const when = (...conditionals: string[]) => conditionals.map((each) => `- debug:\n  when: ${each}`);

/** Task lists that core 2.15 runs, by what 2.20 does. */
export const CASES = {
  fails: [
    ...when('names | count', 'word', 'quoted', 'spaced', 'branched', 'told', 'test', 'server.port', 'ran.rc', 'ran'),
    ...when(
      'flag and word',
      'word or flag',
      'empty and flag',
      '(flag and names) or false',
      '(names if flag else true)',
    ),
    ...when('ran.stdout | d()', 'ran.stderr and flag', "ran.stdout.find('h')", 'root.stat', 'looped.results[0].stdout'),
    ...when("word | regex_search('z')", "names | select('match', 'z')", 'names | intersect([1])', 'count | int'),
    ...when("groups['all']", "lookup('env', 'HOME')", "word is contains 'a' ~ 'b'", "flag and 'count > 0'"),
    ...when("server.get('host')", 'server.host | d()', "ansible_facts['system']", '"{{ names | length }}"', "'1'", '0'),
    ...when('[flag, names]', '{a: b}', '"{{ flag }} and {{ flag }}"', '"{{ word }} is defined"', 'flag and {{ flag }}'),
    ...when('"{% if flag %}true{% else %}false{% endif %}"', `"{{ 'true' if flag else 'false' }}"`),
    ...when('>-\n    flag and\n    names | length'),
    '- {debug: {}, loop: [{on_boot: 1}], when: item.on_boot}',
    '- {debug: {}, until: word, retries: 1, delay: 0}',
    '- {debug: {}, changed_when: 1}',
    `- {debug: {}, vars: {mixed: '{% if not flag %}{{ flag }}{% else %}false{% endif %}'}, when: mixed}`,
    '- {debug: {}, failed_when: empty}',
    '- {block: [debug: {}], when: word}',
    '- assert: that=word',
    `- debug: {msg: "{% set own = {} %}{{ own.__setitem__('a', 1) }}"}`,
    '- ansible.builtin.assert: {that: [flag, names | length]}',
    '- {debug: {}, loop: "{{ built }}"}',
    '- {debug: {}, with_items: "{{ range(1, 3) }}"}',
    '- debug: {msg: "{{ [range(2)] }}"}',
  ],
  warns: [
    ...when('"{{ flag }}"', '"{{ count == 1 }} "', "ansible_system == 'Linux'", 'ansible_system is defined'),
    ...when(
      "hostvars[inventory_hostname]['ansible_system'] != ''",
      "hostvars[inventory_hostname].ansible_system != ''",
    ),
    ...when("lookup('vars', 'ansible_system') != ''", `"'{{ ansible_system }}' != ''"`, "[ansible_system != '']"),
    ...when(`"'word' in vars"`, 'empty | bool', 'not word | bool', 'missing | d([]) | length > 0 or names | bool'),
    `- debug: {msg: '{{ ansible_system }} {{ play_hosts }}'}`,
    `- debug: msg='{{ ansible_system }}'`,
    `- debug: {var: ansible_system}`,
    `- debug: {msg: "{{ ansible_play_batch | map('extract', hostvars, 'ansible_system') | list }}"}`,
    '- {command: echo chdir=/, args: {creates: /}}',
    '- local_action: {module: debug}',
  ],
  passes: [
    ...when('names | length > 0', 'not word', 'not names | length', 'flag', 'computed', 'passed', 'server.tls', 'yes'),
    ...when("'true'", '', '[]', '[null]', 'ran.changed', 'root.stat.exists', 'ran and flag', 'ran | d() and flag'),
    ...when(
      'flag | d()',
      'missing | d(false)',
      'quoted | bool',
      'told | bool',
      'word is truthy',
      "word.startswith('a')",
    ),
    ...when(
      'ansible_check_mode',
      '"{{ test }}"',
      '"{{ quoted }}"',
      `"'{{ word }}' == 'abc'"`,
      `"word is match('{{ word }}')"`,
    ),
    ...when('(word and names) | length > 0', 'flag | ternary(true, false)', "ansible_facts['system'] != ''"),
    ...when('ansible_version is defined', 'ansible_local is defined', "word != 'ansible_system'", 'server.tls | d()'),
    '- {debug: {}, vars: {word: true}, when: word}',
    '- {debug: {}, loop: [true], when: item}',
    '- assert: {that: "{{ tests }}"}',
    '- debug: {var: "{{ word }}"}',
    '- debug: {msg: {when: word}}',
    '- debug: {msg: !unsafe "{{ ansible_system }}"}',
    '- debug: {msg: "{% for vars in names %}{{ vars }}{% endfor %}"}',
    '- debug: {msg: "{{ range(3) | random }} {{ names | replace(1, 2) }}"}',
    '- {command: echo a=b, args: {creates: /}}',
  ],
};

export function caseFiles(tasks: string) {
  return { 'defaults/main.yml': CASE_VARIABLES, 'tasks/setup.yml': CASE_SETUP, 'tasks/main.yml': `${tasks}\n` };
}
