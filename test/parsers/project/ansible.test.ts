import { expect, test } from 'vitest';
import { linkAnsible } from '../../../parsers/project/ansible/link.ts';
import { isAnsibleFile, scanAnsibleFile } from '../../../parsers/project/ansible/scan.ts';
import type { Use } from '../../../parsers/project/model.ts';

function link(files: Record<string, string>) {
  const scans = Object.entries(files)
    .filter(([file]) => isAnsibleFile(file))
    .map(([file, text]) => scanAnsibleFile(file, text));
  return linkAnsible(scans, { paths: Object.keys(files), route: () => undefined });
}

const describeUse = ({ type, name, line, options }: Use) =>
  [
    `${type}:${name}@${line}`,
    ...options.map(({ path, values, read }) => (read ? `<${path}` : [path, ...(values ?? [])].join('='))),
  ].join(' ');

const usesIn = (files: Record<string, string>) =>
  link(files).dependencies.flatMap(({ scopes }) => scopes.flatMap(({ uses }) => uses.map(describeUse)));

test.each([
  ['- acme.pond.pump:\n    flow: 3\n    valves: [{ size: big }]', ['modules:pump@1 flow=3 valves valves.size=big']],
  ['- acme.pond.pump: flow={{ a | int }} mode="very low"', ['modules:pump@1 flow mode=very low']],
  ['- acme.pond.pump:\n  args: { flow: 3 }\n  with_items: []', ['modules:pump@1 flow=3']],
  ['- action: acme.pond.pump flow=3', ['modules:pump@1 flow=3']],
  ['- local_action:\n    module: acme.pond.pump\n    flow: 3', ['modules:pump@2 flow=3']],
  ['- block: []\n  rescue:\n    - block:\n        - acme.pond.deep.pump:', ['modules:deep.pump@4']],
  [
    '- acme.pond.pump: &a { flow: 3 }\n- acme.pond.drain: { <<: *a }',
    ['modules:pump@1 flow=3', 'modules:drain@2 flow=3'],
  ],
  ['- acme.pond.pump:\n    key: !vault |\n      $ANSIBLE_VAULT;1.1\n    flow: "{{ omit }}"', ['modules:pump@1 key']],
  ['- acme.pond.pump:\n  register: out\n- debug: msg={{ out.level[0].high }}', ['modules:pump@1 <level.high']],
  ["- debug:\n    msg: >\n      Depth:\n      {{ q('acme.pond.depth', 'a', unit='m') }}", ['lookup:depth@4 unit=m']],
  ['- debug:\n  when: a | acme.pond.clean is not acme.pond.wet', ['filter:clean@2', 'test:wet@2']],
  [
    "- debug: msg={{ a | map('acme.pond.clean') | selectattr('b', 'acme.pond.wet') }}",
    ['filter:clean@1', 'test:wet@1'],
  ],
  ["- debug:\n  when: a == 'it\\'s' | acme.pond.clean('b')", ['filter:clean@2']],
  ["- debug:\n  when: a | replace('\\', '/') | acme.pond.clean('b'", ['filter:clean@2']],
  ['- debug:\n  with_acme.pond.depth: []\n  connection: acme.pond.hose', ['lookup:depth@2', 'connection:hose@3']],
  ['- include_role:\n    name: acme.pond.filters', ['role:filters@2']],
  ['# acme.pond.pump:\n- debug:\n    msg: a | acme.pond.clean {{ "| acme.pond.clean" }} {# a | acme.pond.clean #}', []],
  ['- debug:\n    msg: !unsafe "{{ a | acme.pond.clean }}"', []],
  ['- debug:\n    msg: "{% raw %}{{ a | acme.pond.clean }}{% endraw %}"', []],
])('reads the tasks %j', (text, expected) => {
  expect(usesIn({ 'roles/a/tasks/main.yml': text })).toEqual(expected);
});

test('gives a task the defaults of its module, and notes action groups', () => {
  const play =
    '- hosts: all\n  module_defaults:\n    acme.pond.pump: { flow: 3 }\n    group/acme.pond.all: { site: a }\n  tasks:\n    - acme.pond.pump: mode=low';
  expect(usesIn({ 'site.yml': play })).toEqual([
    'modules:pump@3 flow=3',
    'group:all@4 site=a',
    'modules:pump@6 mode=low flow=3 site=a',
  ]);
});

test.each([
  [
    'ansible.cfg',
    '[defaults]\ncallbacks_enabled = minimal, ; acme.pond.no\n  acme.pond.splash\n[callback_splash]\nloud = yes',
    'callback:splash@3 loud=yes',
  ],
  ['inventory/pond.yml', 'plugin: acme.pond.lilies\ndepth: 2', 'inventory:lilies@1 depth=2'],
  ['hosts', '[all]\nweb ansible_connection=acme.pond.hose', 'connection:hose@2'],
  ['group_vars/all', 'a: 1\nansible_become_method: acme.pond.frog', 'become:frog@2'],
  ['roles/a/templates/b.conf', 'a\n{% for b in c\n | acme.pond.clean %}', 'filter:clean@3'],
  ['setup/steps.yml', '- name: Pump\n  acme.pond.pump:', 'modules:pump@2'],
])('finds the plugin in %s', (file, text, expected) => {
  expect(usesIn({ [file]: text })).toEqual([expected]);
});

test("leaves other tools' YAML alone, broken or not, but not a broken playbook", () => {
  const others = {
    'people.yml': '- name: a\n  shoe_size: 4',
    'chart/values.yaml': 'a: {{ .b }}: [',
    'compose.yml': 'services: {}',
  };
  expect(link(others)).toEqual({
    dependencies: [],
    builtIn: [],
    language: [],
    requires: [],
    unread: [],
    shortNames: [],
    found: false,
  });
  expect(link({ 'web.yml': '- hosts: all\n  tasks: [' }).unread).toMatchObject([{ file: 'web.yml' }]);
});

test("a role searches its own collections and not the play's, and filters search none", () => {
  const { shortNames } = link({
    'site.yml': '- hosts: all\n  collections: [acme.pond]\n  tasks:\n    - pump: a={{ b | clean }}',
    'roles/a/meta/main.yml': 'collections: [acme.lake]',
    'roles/a/tasks/main.yml': '- boat:',
    'roles/b/tasks/main.yml': '- oar:\n- own:\n- copy:',
    'library/own.py': '',
  });
  expect(shortNames.map(({ name, collections }) => [name, ...collections!].join(' '))).toEqual([
    'pump acme.pond',
    'boat acme.lake',
  ]);
});

test('reads each way of declaring a dependency', () => {
  const { dependencies, requires } = link({
    'requirements.yml': [
      'collections:',
      '  - acme.any',
      '  - { name: acme.pond, version: 1.10 }',
      '  - name: git+https://ops:secret@example.org/acme/acme.lake.git,v2.0.0',
      '  - name: https://example.org/acme-sea-3.1.0.tar.gz',
      'roles:',
      '  - { src: acme.fence, version: 4.0.0 }',
    ].join('\n'),
    'old/requirements.yml': '- git@example.org:acme/gate.git,v5.0.0,gate',
    'galaxy.yml': 'namespace: own\nname: kit\ndependencies:\n  acme.well: ">=6.0.0"',
    'playbooks/a.yml': '- hosts: all\n  tasks:\n    - own.kit.tool:',
    'execution-environment.yml':
      'dependencies:\n  ansible_core:\n    package_pip: ansible-core==2.16.1\n  galaxy: |\n    collections:\n      - acme.spring\n',
    'collections/ansible_collections/acme/pond/MANIFEST.json':
      '{"collection_info": {"namespace": "acme", "name": "pond", "version": "1.10.0"}}',
  });
  const described = dependencies.map(({ name, address, declaredAt, scopes: [scope] }) =>
    [name, address, declaredAt[0]?.line, ...scope!.constraints, scope!.ref, scope!.installed?.version]
      .filter(Boolean)
      .join(' '),
  );
  expect(described).toEqual([
    'acme.any galaxy:acme.any 2',
    'acme.pond galaxy:acme.pond 3 1.10 1.10.0',
    'acme.lake https://example.org/acme/acme.lake 4 v2.0.0',
    'acme.sea galaxy:acme.sea 5 3.1.0',
    'acme.fence 7 4.0.0',
    'gate https://example.org/acme/gate 1 v5.0.0',
    'acme.well galaxy:acme.well 4 >=6.0.0',
    'acme.spring galaxy:acme.spring 6',
  ]);
  expect(requires).toMatchObject([{ name: 'ansible-core', constraint: '==2.16.1', line: 3 }]);
});

test.each([
  ['roles/lake/tasks/main', '- acme.pond.pump:', 'modules:pump@1'],
  ['roles/lake/tasks/main.json', '[{ "acme.pond.pump": null }]', 'modules:pump@1'],
  ['group_vars/all.json', `{ "depth": "{{ q('acme.pond.gauge') }}" }`, 'lookup:gauge@1'],
  ['tasks/main.yml', "- debug:\n    var: q('acme.pond.gauge')", 'lookup:gauge@2'],
  ['production', 'north ansible_connection=acme.pond.canal', 'connection:canal@1'],
  ['lakes.ini', '[all:vars]\nansible_connection=acme.pond.canal', 'connection:canal@2'],
])('reads %s as Ansible does', (file, text, expected) => {
  expect(usesIn({ [file]: text })).toEqual([expected]);
});

test.each([
  ['hub', 'galaxy:acme.pond@hub'],
  ['https://keeper:secret@hub.example/api/galaxy?token=secret', 'galaxy:acme.pond@https://hub.example/api/galaxy/'],
  ['{{ hub }}', 'galaxy:acme.pond'],
])('a collection with the source %s has the address %s', (source, address) => {
  const requirements = `collections:\n  - name: acme.pond\n    source: '${source}'`;
  expect(link({ 'requirements.yml': requirements }).dependencies).toMatchObject([{ address }]);
});

test('a setting that goes on for 50,000 lines is read to its end', () => {
  const text = `[defaults]\ncallbacks_enabled = minimal\n${' timer\n'.repeat(50_000)} acme.pond.splash`;
  expect(usesIn({ 'ansible.cfg': text })).toEqual(['callback:splash@50003']);
});
