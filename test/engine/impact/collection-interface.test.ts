/** What a collection's own documentation and routing add to its notes, and take away. */

import { describe, expect, test } from 'vitest';
import { effectsOf, impactOf, installCollections, pluginFile, POND_REQUIREMENT } from '../../support/impact.ts';

type Changes = Record<string, string[]>;

const OLD = {
  flow: { type: 'int', default: 1, aliases: ['rate'] },
  colour: { type: 'str' },
  state: { type: 'str', choices: ['on', 'idle', 'off'] },
  depth: { type: 'int' },
  prime: { type: 'bool', default: false },
  valve: { type: 'dict', suboptions: { size: { type: 'int', default: 1 } } },
};

function assess(tasks: string, options: object, changes?: Changes, earlier?: Record<string, Changes>) {
  const returns = { level: { type: 'int' } };
  const before = installCollections('1.0.0', {
    'acme.pond': { files: { 'plugins/modules/pump.py': pluginFile(OLD, {}, returns) } },
  });
  const files = {
    'plugins/modules/pump.py': pluginFile(JSON.parse(JSON.stringify({ ...OLD, ...options })), {}, returns),
  };
  const after = installCollections('2.0.0', { 'acme.pond': { changes, earlier, files } });
  const notes = { 'acme.pond': [before('acme.pond'), after('acme.pond')] };
  return impactOf({ ...POND_REQUIREMENT, 'tasks/main.yml': tasks }, { notes });
}

const task = (...lines: string[]) => ['- acme.pond.pump:', ...lines].join('\n    ');

describe('with no word in the notes', () => {
  test.each([
    ['a removed option', task('colour: red'), { colour: undefined }, ['fails 2']],
    ['a removed alias', task('rate: 2'), { flow: { ...OLD.flow, aliases: [] } }, ['fails 2']],
    ['an option that became an alias', task('colour: red'), { colour: undefined, hue: { aliases: ['colour'] } }, []],
    ['a removed choice', task('state: idle'), { state: { choices: ['on', 'off'] } }, ['fails 2']],
    [
      'a removed choice, behind an expression',
      task('state: "{{ item }}"'),
      { state: { choices: ['on', 'off'] } },
      ['unknown 2'],
    ],
    [
      'a removed choice, where all come from an expression',
      '- acme.pond.pump: "{{ all }}"',
      { state: { choices: ['on'] } },
      ['unknown 1'],
    ],
    [
      'a further choice, behind an expression',
      task('state: "{{ item }}"'),
      { state: { choices: ['on', 'idle', 'off', 'eco'] } },
      [],
    ],
    ['a choice that stays', task('state: "on"'), { state: { choices: ['on', 'off'] } }, []],
    ['a new requirement', task('colour: red'), { depth: { required: true } }, ['fails 1']],
    ['a new default', task('colour: red'), { flow: { ...OLD.flow, default: 2 } }, ['changes 1']],
    ['a new default of an option that is set by its alias', task('rate: 3'), { flow: { ...OLD.flow, default: 2 } }, []],
    [
      'a new default inside what is set',
      task('valve: {}'),
      { valve: { type: 'dict', suboptions: { size: { default: 2 } } } },
      ['changes 2'],
    ],
    [
      'a new default inside what is not set',
      task('colour: red'),
      { valve: { type: 'dict', suboptions: { size: { default: 2 } } } },
      [],
    ],
    ['a default that is no longer declared', task('colour: red'), { flow: { type: 'int' } }, ['unknown 1']],
    ['a flag that became a choice', task('colour: red'), { prime: { type: 'str', default: 'never' } }, ['unknown 1']],
    ['a deprecated option', task('colour: red'), { colour: { deprecated: { version: '3.0.0' } } }, ['warns 2']],
    [
      'a removed option, where all come from an expression',
      '- acme.pond.pump: "{{ all }}"',
      { colour: undefined },
      ['unknown 1'],
    ],
    [
      'a removed nested option, behind an expression',
      task('valve: "{{ valve }}"'),
      { valve: { type: 'dict', suboptions: { bore: {} } } },
      ['unknown 2'],
    ],
    [
      'a removed nested option that is not set',
      task('valve: {}'),
      { valve: { type: 'dict', suboptions: { bore: {} } } },
      [],
    ],
  ])('%s', async (_, tasks, options, expected) => {
    expect(effectsOf(await assess(tasks, options))).toEqual(expected);
  });

  test('a sure use of a removed choice keeps its id beside an unsure one', async () => {
    const idsOf = async (...values: string[]) => {
      const tasks = values.map((value) => task(`state: ${value}`)).join('\n');
      const { dependencies } = await assess(tasks, { state: { choices: ['on', 'off'] } });
      return dependencies[0]!.findings.map(({ id }) => id);
    };
    expect(await idsOf('idle', '"{{ item }}"')).toEqual([...(await idsOf('idle')), ...(await idsOf('"{{ item }}"'))]);
  });

  test('the finding says so, and the result is complete', async () => {
    const report = await assess(task('rate: 2'), { flow: { ...OLD.flow, aliases: [] } });
    expect(report).toMatchObject({ complete: true, dependencies: [{ interface: 'compared' }] });
    expect(report.dependencies[0]?.findings).toMatchObject([
      {
        unannounced: true,
        why: expect.stringContaining('not in the release notes'),
        replacement: 'flow',
        evidence: [{ type: 'interface' }],
      },
    ]);
  });
});

describe('beside a note', () => {
  const removal = { removed_features: ['pump - the ``colour`` option has been removed.'] };

  test('one break is one finding, led by its note', async () => {
    const { dependencies } = await assess(task('colour: red'), { colour: undefined }, removal);
    expect(dependencies[0]?.findings).toMatchObject([
      {
        effect: 'fails',
        unannounced: undefined,
        version: '2.0.0',
        evidence: [{ type: 'entry' }, { type: 'interface' }],
      },
    ]);
  });

  test('an entry that is not declared as risky still explains the break', async () => {
    const { dependencies } = await assess(
      task('colour: red'),
      { colour: undefined },
      { bugfixes: ['pump - tidy up ``colour``.'] },
    );
    expect(dependencies[0]?.findings[0]?.evidence.map(({ type }) => type)).toEqual(['interface', 'entry']);
  });

  test.each([
    ['a removed option that the project does not set', task('depth: 1'), { colour: undefined }, removal],
    [
      'a new default, where the project sets an alias',
      task('rate: 3'),
      { flow: { ...OLD.flow, default: 2 } },
      { breaking_changes: ['pump - the default of ``flow`` changed from ``1`` to ``2``.'] },
    ],
    [
      'a new name that the project has already',
      task('hue: red'),
      { colour: undefined, hue: {} },
      { breaking_changes: ['pump - ``colour`` is now ``hue``.'] },
    ],
  ])('%s is ruled out, with the reason', async (_, tasks, options, changes) => {
    const [dependency] = (await assess(tasks, options, changes)).dependencies;
    expect(dependency).toMatchObject({
      findings: [],
      ruledOut: [{ subject: 'pump', reason: expect.stringMatching(/\w\.$/) }],
    });
  });

  test('a new default that was announced and never made is ruled out', async () => {
    const announced = {
      deprecated_features: ['pump - the default of ``flow`` will change to ``2`` in acme.pond 2.0.0.'],
    };
    const [dependency] = (await assess(task('depth: 1'), {}, undefined, { '1.1.0': announced })).dependencies;
    expect(dependency).toMatchObject({
      findings: [],
      ruledOut: [{ reason: 'The default of flow is the same in 2.0.0.' }],
    });
  });

  test('a declared removal of what is still documented is left for a person', async () => {
    expect(effectsOf(await assess(task('colour: red'), {}, removal))).toEqual(['unknown 2']);
  });

  test('a note on all other return values is found at the line that reads one', async () => {
    const tasks =
      '- acme.pond.pump:\n  register: r\n- debug: msg={{ r.level }}\n- debug: msg={{ r.old }}\n- debug: msg={{ r.failed }}';
    const changes = {
      removed_features: ['pump - all top level return values other than ``level`` have been removed.'],
    };
    expect(effectsOf(await assess(tasks, {}, changes))).toEqual(['fails 4']);
  });
});

test('a pin that is already bumped still fails', async () => {
  const at = installCollections('2.0.0', {
    'acme.pond': { files: { 'plugins/modules/pump.py': pluginFile({ flow: {} }) } },
  });
  const project = {
    'requirements.yml': 'collections: [{ name: acme.pond, version: 2.0.0 }]',
    'tasks/main.yml': task('colour: red'),
  };
  expect(effectsOf(await impactOf(project, { notes: { 'acme.pond': at('acme.pond') } }))).toEqual(['fails 2']);
});

test('documentation that cannot be read makes that plugin unchecked, and nothing else', async () => {
  const files = {
    'plugins/modules/pump.py': pluginFile({}),
    'plugins/modules/weir.py': "DOCUMENTATION = '''\noptions: [\n'''",
  };
  const at = installCollections('2.0.0', { 'acme.pond': { files } });
  const project = { ...POND_REQUIREMENT, 'tasks/main.yml': `${task('colour: red')}\n- acme.pond.weir:` };
  const report = await impactOf(project, { notes: { 'acme.pond': at('acme.pond') } });
  expect(report).toMatchObject({
    complete: false,
    dependencies: [{ unchecked: [expect.stringContaining('the weir module')] }],
  });
  expect(effectsOf(report)).toEqual(['fails 2']);
});

describe('across collections', () => {
  const fragment = (options: string) =>
    `class ModuleDocFragment:\n    DOCUMENTATION = r'''\noptions:\n  ${options}\n'''\n`;

  function assessMoved(tasks: string, requirement = POND_REQUIREMENT) {
    const pump = {
      'plugins/modules/pump.py': pluginFile({}, { extends_documentation_fragment: ['acme.lake.common'] }),
    };
    const before = installCollections('1.0.0', {
      'acme.pond': {
        dependencies: { 'acme.lake': '>=1.0.0' },
        files: {
          ...pump,
          'plugins/modules/boat.py': pluginFile({ oars: { default: 2 } }),
          'plugins/modules/raft.py': '',
          'plugins/modules/ship.py': '',
        },
      },
      'acme.lake': {
        files: {
          'plugins/doc_fragments/common.py': fragment('region: { aliases: [shore] }'),
          'plugins/modules/a.py': '',
        },
      },
    });
    const after = installCollections('2.0.0', {
      'acme.pond': {
        dependencies: { 'acme.lake': '>=2.0.0' },
        routing: {
          boat: { redirect: 'acme.lake.boat' },
          raft: { redirect: 'acme.lake.raft' },
          ship: { redirect: 'acme.sea.ship' },
        },
        changes: {
          removed_features: [
            'boat - the module has been moved to acme.lake.',
            'pump - ``hum`` was removed. Use ``acme.pond.raft`` instead.',
          ],
        },
        files: pump,
      },
      'acme.lake': {
        routing: { raft: { tombstone: { removal_version: '2.0.0' } } },
        changes: { breaking_changes: ['boat - the default of ``oars`` is now ``4``.'] },
        files: {
          'plugins/doc_fragments/common.py': fragment('region: {}'),
          'plugins/modules/boat.py': pluginFile({ oars: { default: 4 } }),
        },
      },
    });
    return impactOf(
      { ...requirement, 'tasks/main.yml': tasks },
      { notes: { 'acme.pond': [before('acme.pond'), after('acme.pond')] } },
    );
  }

  test("an alias from another collection's fragment is gone", async () => {
    const report = await assessMoved(task('shore: north'));
    expect(effectsOf(report)).toContain('fails 2');
    expect(
      report.dependencies.flatMap(({ findings }) => findings.flatMap(({ replacement }) => replacement ?? [])),
    ).toEqual(['region']);
  });

  test("a redirect that resolves warns, and is followed into the other collection's notes and interface", async () => {
    const report = await assessMoved('- acme.pond.boat:');
    expect(report).toMatchObject({ complete: true, dependencies: [{ name: 'acme.pond' }] });
    expect(report.dependencies[0]?.findings).toMatchObject([
      { effect: 'changes', evidence: [{ type: 'entry', package: 'acme.lake' }, { type: 'interface' }] },
      { effect: 'warns', replacement: 'acme.lake.boat' },
    ]);
  });

  test('a redirect to a tombstone fails, and its name is not recommended', async () => {
    expect((await assessMoved('- acme.pond.raft:')).dependencies[0]?.findings).toMatchObject([
      { effect: 'fails', replacement: undefined },
    ]);
  });

  test('a redirect fails where the project lacks the collection, and is not checked where that cannot be read', async () => {
    expect(effectsOf(await assessMoved('- acme.pond.ship:'))).toEqual(['fails 1']);
    const report = await assessMoved('- acme.pond.ship:', {
      'requirements.yml': `${POND_REQUIREMENT['requirements.yml']}  - acme.sea\n`,
    });
    expect(effectsOf(report)).toEqual(['warns 1']);
    expect(report.dependencies[0]).toMatchObject({ complete: false, unchecked: [expect.stringContaining('acme.sea')] });
  });
});
