/** Neither a range nor a way of wording hides a declared break, and no value of the project's gets into a report. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createEngine } from '../../../engine/engine.ts';
import { tempFolder, testSettings } from '../../support/folders.ts';
import {
  collectionNotes,
  effectsOf,
  impactOf,
  installCollections,
  levelsOf,
  POND_REQUIREMENT,
} from '../../support/impact.ts';

describe('a range', () => {
  const CHANGELOG = [
    '## 4.0.0\n- Newer.',
    '## 3.0.0\n### Removed\n- resource/pond_weir: This resource has been removed\n- resource/pond_pump: Remove `colour`',
    '## 2.1.0\nBREAKING CHANGES:\n\n* resource/pond_pump: The default of `flow` is now `2`',
    '## 2.0.0\n- Second.\n## 1.0.0\n- First.',
  ].join('\n');
  const assess = (constraint: string, to?: string) =>
    impactOf(
      {
        'main.tf': `resource "pond_weir" "a" {}\nresource "pond_pump" "a" {\n  colour = 1\n}\nprovider "pond" { ${constraint && `version = "${constraint}"`} }`,
      },
      { notes: { pond: tempFolder({ 'CHANGELOG.md': CHANGELOG }) }, to: to ? { pond: to } : {} },
    );

  test.each([
    ['3.0.0', '3.0.0'],
    ['3.0.0', '4.0.0'],
    ['4.0.0', undefined],
  ])('from the pin %s to %s, what went earlier is still affected', async (pin, to) => {
    expect(effectsOf(await assess(pin, to))).toEqual(['fails 1', 'fails 3']);
  });

  test.each([
    ['>= 2.0', '3.0.0', '2.0.0'],
    ['>= 2.0', undefined, '2.0.0'],
    ['', undefined, '1.0.0'],
  ])(
    'with the constraint "%s", the target %s and no lock file, starts at %s, and a changed default is to be checked',
    async (constraint, to, from) => {
      const report = await assess(constraint, to);
      expect(report.dependencies.slice(0, 1)).toMatchObject([
        { from, complete: true, fromBasis: expect.stringMatching(/lowest|oldest/) },
      ]);
      expect(effectsOf(report)).toEqual(['fails 1', 'fails 3', 'unknown 2']);
    },
  );

  test('an old removal does not count where later notes show that the option exists', async () => {
    const changelog = CHANGELOG.replace('- Newer.', '- resource/pond_pump: Fix a crash when `colour` is empty');
    const project = { 'main.tf': 'resource "pond_pump" "a" { colour = 1 }\nprovider "pond" { version = "4.0.0" }' };
    expect(effectsOf(await impactOf(project, { notes: { pond: tempFolder({ 'CHANGELOG.md': changelog }) } }))).toEqual(
      [],
    );
  });

  test('a downgrade that only notes can speak for is incomplete', async () => {
    expect((await assess('4.0.0', '2.0.0')).complete).toBe(false);
  });
});

describe('wording', () => {
  function assess(section: string, entries: string[]) {
    const text = collectionNotes({ '1.0.0': { bugfixes: ['First.'] }, '2.0.0': { [section]: entries } });
    const project = { ...POND_REQUIREMENT, 'tasks/main.yml': '- acme.pond.pump:\n    flow: 3\n    state: running' };
    return impactOf(project, { notes: { 'acme.pond': tempFolder({ 'changelogs/changelog.yaml': text }) } });
  }

  test.each([
    ['remove the deprecated ``flow`` option, which defaulted to ``3``.', ['affected 2']],
    ['removed ``flow`` (its default was ``3``).', ['affected 2']],
    ['the ``flow`` option, whose default was ``3``, has been removed.', ['affected 2']],
    ['``flow`` has been removed, so tasks without ``state`` fail.', ['affected 2']],
    ['``speed`` was removed. The ``flow`` option has not been removed.', ['check 1']],
  ])('"pump - %s" is %j', async (entry, expected) => {
    expect(levelsOf(await assess('removed_features', [`pump - ${entry}`]))).toEqual(expected);
  });

  test('a declared risky entry about a subject in use is always somewhere in the report', async () => {
    const words =
      '``flow`` ``state`` ``speed`` ``state=running`` ``acme.pond.weir`` the option module lookup plugin default of was is now not removed deprecated required renamed to without when use instead , . so which'.split(
        ' ',
      );
    const entry = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 12 }).map((some) => some.join(' '));
    const section = fc.constantFrom('removed_features', 'breaking_changes', 'deprecated_features', 'security_fixes');
    await fc.assert(
      fc.asyncProperty(section, fc.uniqueArray(entry, { minLength: 20, maxLength: 20 }), async (name, texts) => {
        const { dependencies } = await assess(
          name,
          texts.map((text, index) => `pump - ${text} (#${index})`),
        );
        const { findings, ruledOut, otherEntries } = dependencies[0]!;
        const evidence = [...findings.flatMap((each) => each.evidence), ...ruledOut.map((each) => each.evidence)];
        expect([new Set(evidence.map(({ entryId }) => entryId)).size, otherEntries]).toEqual([20, 0]);
      }),
      { seed: 14, numRuns: 25 },
    );
  });
});

test("refuses another package's notes, and says which are in use", async () => {
  const at = installCollections('2.0.0', { 'acme.lake': {}, 'acme.pond': {} });
  await expect(impactOf(POND_REQUIREMENT, { notes: { 'acme.pond': at('acme.lake') } })).rejects.toThrow(
    'notes of acme.lake',
  );
  const { dependencies } = await impactOf(POND_REQUIREMENT, { notes: { 'acme.pond': at('acme.pond') } });
  expect(dependencies[0]?.notes).toMatchObject([{ address: at('acme.pond') }]);
});

test('a mistyped collection is an error', async () => {
  await expect(impactOf(POND_REQUIREMENT, { to: { 'acme.pnod': '2.0.0' } })).rejects.toThrow(
    'no dependency named acme.pnod',
  );
});

test('no report holds a value from the project', async () => {
  const secrets = ['mysql -pS3CRET', 'curl -u a:S3CRET', 'password=abc,S3CRET', 'Authorization token S3CRET'];
  const tasks = [
    ...secrets.map((secret) => `- acme.pond.pump: { flow: "${secret}" } # S3CRET`),
    '- acme.pond.pump: bind_pw=S3CRET flow=S3CRET',
    '- acme.pond.pump: { flow: !unsafe S3CRET, state: S3CRET }',
    '- acme.pond.dredge: S3CRET',
  ];
  const project = tempFolder({
    ...POND_REQUIREMENT,
    'tasks/main.yml': tasks.join('\n'),
    'tasks/broken.yml': '- a: "S3CRET\n- b: [S3CRET',
  });
  const files = { 'plugins/modules/pump.py': "DOCUMENTATION = '''\noptions:\n  state: { choices: [a, b] }\n'''" };
  const at = installCollections('2.0.0', {
    'acme.pond': { files, changes: { removed_features: ['pump - ``flow`` was removed.'] } },
  });
  const engine = createEngine(testSettings());
  for (const format of ['markdown', 'checklist', 'json', 'html'] as const) {
    const { text } = await engine.call('export', {
      of: { project, notes: { 'acme.pond': [at('acme.pond')] } },
      format,
    });
    expect(text).toContain('tasks/main.yml');
    expect(text).not.toContain('S3CRET');
  }
});

test.each(['markdown', 'checklist', 'html', 'sarif'])(
  'the %s report says that an empty range was not compared',
  async (format) => {
    const folderOf = installCollections('1.0.0', { 'acme.pond': {} });
    const of = { project: tempFolder(POND_REQUIREMENT), notes: { 'acme.pond': folderOf('acme.pond') } };
    const { text } = await createEngine(testSettings()).call('export', { of, format });
    expect(text).toMatch(/No range was compared for acme\.pond.*--from.* or a git ref .*--base/);
  },
);
