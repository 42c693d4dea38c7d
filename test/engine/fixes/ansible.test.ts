import { describe, expect, test } from 'vitest';
import { fixable, pondUpgrade } from '../../support/fixes.ts';
import { POND_REQUIREMENT } from '../../support/impact.ts';

const TASKS = 'tasks/main.yml';

async function fixed(tasks: string, upgrade = pondUpgrade(), files: object = POND_REQUIREMENT) {
  const project = fixable({ ...files, [TASKS]: tasks }, upgrade);
  const { advice } = await project.fixAll();
  expect((await project.propose()).fixes, 'a second run').toEqual([]);
  return { ...project, advice, text: project.read(TASKS) };
}

test.each([
  ['a redirect, to its final name', '- acme.pond.jet: # why\n', '- acme.pond.fountain: # why\n'],
  ['a quoted name', '- "acme.pond.jet": {}\n', '- "acme.pond.fountain": {}\n'],
  ['an action', '- local_action: acme.pond.jet note=a\n', '- local_action: acme.pond.fountain note=a\n'],
  ['a short name', '- collections: [acme.pond]\n  jet:\n', '- collections: [acme.pond]\n  acme.pond.fountain:\n'],
  ['an alias', "- acme.pond.pump:\n    'rate':   2 # rate\n", "- acme.pond.pump:\n    'flow':   2 # rate\n"],
  ['an alias in a string', '- acme.pond.pump: note=rate rate=2', '- acme.pond.pump: note=rate flow=2'],
  ['an alias that only a note deprecates', '- acme.pond.pump: {manner: calm}', '- acme.pond.pump: {mode: calm}'],
  ['an alias in args', '- acme.pond.pump:\n  args: {rate: 2}', '- acme.pond.pump:\n  args: {flow: 2}'],
  [
    'an alias in each item of a list',
    '- acme.pond.pump:\n    valves: [{bore: 1}, {size: 2}, {bore: 3}]',
    '- acme.pond.pump:\n    valves: [{size: 1}, {size: 2}, {size: 3}]',
  ],
  [
    'a default',
    '- acme.pond.filter:\n     note: a # b\n\n',
    '- acme.pond.filter:\n     note: a # b\n     mesh: fine\n\n',
  ],
  [
    'a default, with CRLF',
    '- acme.pond.filter:\r\n    note: a',
    '- acme.pond.filter:\r\n    note: a\r\n    mesh: fine',
  ],
  ['a default in braces', '- acme.pond.filter: { note: a }', '- acme.pond.filter: { note: a, mesh: fine }'],
  ['a default in a string', '- acme.pond.filter: "note=a"', '- acme.pond.filter: "note=a mesh=fine"'],
  ['a default where there is no option', '- acme.pond.filter: # a\n', '- acme.pond.filter: # a\n    mesh: fine\n'],
  [
    'a default before a block scalar, whose line breaks must stay',
    '- acme.pond.filter:\n    note: |+\n      a\n\n',
    '- acme.pond.filter:\n    mesh: fine\n    note: |+\n      a\n\n',
  ],
  [
    'a default in each item of a list',
    '- acme.pond.filter:\n    stages:\n    - note: a\n    - {note: b}\n    - note: c\n',
    '- acme.pond.filter:\n    stages:\n    - note: a\n      mesh: fine\n    - {note: b, mesh: fine}\n    - note: c\n      mesh: fine\n    mesh: fine\n',
  ],
])('fixes %s', async (_, before, after) => {
  expect((await fixed(before)).text).toBe(after);
});

test.each([
  ['an option with no successor', '- acme.pond.pump: {colour: red}', 'choose what to use'],
  ['a removed choice of an alias that stays', '- acme.pond.pump: {style: wild}', 'choose what to use'],
  ['an alias beside its option', '- acme.pond.pump: {rate: 1, flow: 2}', 'both are set'],
  ['an alias beside another', '- acme.pond.pump: rate=1 speed=2', 'both are set'],
  ['an alias beside an omitted option', '- acme.pond.pump: {rate: 1, flow: "{{ omit }}"}', 'both are set'],
  ['an alias beside an expression', '- acme.pond.pump: {rate: 1}\n  args: "{{ more }}"', 'not set elsewhere'],
  ['an alias that an anchor shares', '- acme.pond.pump: &a {rate: 1}\n- other.pond.pump: *a', 'anchor'],
  ['an alias that is merged in', '- debug:\n  vars: &a {rate: 1}\n- acme.pond.pump: {<<: *a}', 'anchor'],
  ['a name that an anchor shares', '- &a {acme.pond.jet: {}}\n- *a', 'anchor'],
  ['a default that an anchor shares', '- acme.pond.filter: &a {note: a}\n- acme.pond.pump: *a', 'shared'],
  ['a default beside an expression', '- acme.pond.filter: "{{ options }}"', 'expression'],
  ['a default of an omitted option', '- acme.pond.filter: {mesh: "{{ omit }}"}', 'old default'],
  ['a facts module that became an info module', '- acme.pond.fish_facts:', 'sets no facts'],
])('leaves %s, and says what to do', async (_, tasks, words) => {
  const { text, advice } = await fixed(tasks);
  expect(text).toBe(tasks);
  expect(advice).toContain(words);
});

describe('an old default', () => {
  const TASK = '- acme.pond.filter:\n    note: a\n';

  test.each([
    [{ type: 'bool', default: 'no' }, true, 'false'],
    [{ type: 'int', default: 5 }, 6, '5'],
    [{ type: 'str', default: '0644' }, 'x', '"0644"'],
    [{ type: 'str', default: 'a: b #c' }, 'x', '"a: b #c"'],
    [{ type: 'list', default: ['a', 'b c'] }, ['x'], '[a, "b c"]'],
    [{ type: 'str', default: "{{ lookup('env', 'HOME') }}" }, 'x', undefined],
    [{ type: 'raw', default: '1' }, 'x', undefined],
    [{ type: 'bool', default: false, description: 'Or set E(POND_MESH).' }, true, undefined],
    [{ type: 'str' }, 'x', undefined],
  ])('%j is written so that it means the same, or not at all', async (field, now, written) => {
    const { text } = await fixed(TASK, pondUpgrade(field, now));
    expect(text).toBe(written ? `${TASK}    mesh: ${written}\n` : TASK);
  });

  test('is not written where the current version is only assumed', async () => {
    const files = { 'requirements.yml': 'collections:\n  - name: acme.pond\n    version: ">=1.0.0"\n' };
    expect((await fixed(TASK, pondUpgrade(), files)).text).toBe(TASK);
  });
});

describe("a redirect's collection", () => {
  const BOATS = '- acme.pond.boat:\n- acme.pond.boat:\n';

  test.each([
    [
      'collections:\n- name: "acme.pond" # ours\n  version: \'1.0.0\'\nroles: []\n',
      'collections:\n- name: "acme.pond" # ours\n  version: \'1.0.0\'\n- name: "acme.lake"\n  version: \'2.0.0\'\nroles: []\n',
    ],
    ['collections:\r\n    - acme.pond', 'collections:\r\n    - acme.pond\r\n    - acme.lake'],
    ['collections: [acme.pond]', 'collections: [acme.pond, acme.lake]'],
    [
      'collections:\n  - { name: acme.pond, version: ">=1.0.0" }\n',
      'collections:\n  - { name: acme.pond, version: ">=1.0.0" }\n  - { name: acme.lake, version: ">=2.0.0" }\n',
    ],
    ['collections: [acme.lake, acme.pond]', 'collections: [acme.lake, acme.pond]'],
  ])('is added once to %j, in that style', async (before, after) => {
    const { text, read } = await fixed(BOATS, pondUpgrade(), { 'requirements.yml': before });
    expect(read('requirements.yml')).toBe(after);
    expect(text).toBe(BOATS.replaceAll('pond', 'lake'));
  });

  test("is added to a collection's dependencies", async () => {
    const galaxy = 'namespace: my\nname: own\nversion: 1.0.0\ndependencies:\n  "acme.pond": "1.0.0"\n';
    const { read } = await fixed(BOATS, pondUpgrade(), { 'galaxy.yml': galaxy });
    expect(read('galaxy.yml')).toBe(`${galaxy}  "acme.lake": "2.0.0"\n`);
  });
});
