import { expect, test } from 'vitest';
import { markupOf } from '../../../parsers/changelog/markup.ts';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { entriesIn, read, summaryOf } from './reading.ts';

const CHANGELOG = `ancestor: 1.0.0
releases:
  1.10.0:
    release_date: '2024-03-02'
    changes:
      bugfixes:
      - pot - Stop \`\`drips\`\`
        for good.
      trivial: [Tidy up.]
      release_summary: A quiet release.
      brewing: [Steep., '*Stir*.']
    modules:
    - {name: lid, description: Fits a C(pot), namespace: ''}
    plugins:
      lookup:
      - {name: tea, description: Finds tea}
  1.2.0:
    changes:
      breaking_changes:
      - 'lid: gone'
`;

test('reads releases newest first, with sections in their usual order', () => {
  expect(parseChangelog(CHANGELOG)).toMatchObject({ format: 'yaml', ancestor: '1.0.0', warnings: [] });
  expect(read(CHANGELOG)).toEqual([
    '1.10.0 2024-03-02',
    'note: A quiet release.',
    'fixed: pot - Stop drips for good.',
    'changed: Steep.',
    'changed: Stir.',
    'added: tea - Finds tea',
    'added: lid - Fits a pot',
    '1.2.0',
    'breaking: lid: gone',
  ]);
});

test('gives each entry its lines, plugin type and markup', () => {
  const [, drips, , stir, tea] = entriesIn(CHANGELOG);
  expect(drips).toMatchObject({ line: 7, endLine: 8, subjects: ['pot'] });
  expect(tea).toMatchObject({ form: 'plugin', subjectType: 'lookup', subjects: ['tea'] });
  expect(markupOf(stir!, 'yaml')).toEqual({ format: 'rst', text: '*Stir*.' });
});

test("follows the collection's own sections, and a renamed section keeps its kind", () => {
  const config = 'use_fqcn: true\nsections:\n- [brewing, New Features]\n- [bugfixes, Mended]\n';
  expect(read(CHANGELOG, { config, name: 'acme.kettle' }).slice(2, 6)).toEqual([
    'added: Steep.',
    'added: Stir.',
    'fixed: pot - Stop drips for good.',
    'added: acme.kettle.tea - Finds tea',
  ]);
});

test('reads a fragment as Unreleased', () => {
  const fragment =
    '---\n# A comment\nremoved_features:\n  - The lid.\nadd plugin.filter:\n  - name: strain\n    description: Strains\n';
  expect(read(fragment)).toEqual(['Unreleased', 'removed: The lid.', 'added: strain - Strains']);
});

test('keeps the ancestor of an empty changelog', () => {
  expect(parseChangelog('ancestor: 3.0.0\nreleases: {}\n')).toMatchObject({ ancestor: '3.0.0', versions: [] });
});

test.each([
  ['- pot: Stop drips', 'pot: Stop drips'],
  ['- pot: Stop: drips', 'pot: Stop: drips'],
  ['- ``pot`` - Stop drips', 'pot - Stop drips'],
  ['- "Stop" drips', '"Stop" drips'],
  ['- "Stop drips', 'Stop drips'],
])('a badly quoted entry, %j, is kept with a warning', (entry, text) => {
  const changelog = parseChangelog(
    `releases:\n  1.0.0:\n    changes:\n      bugfixes:\n      ${entry}\n      - Pour.\n`,
  );
  expect(summaryOf(changelog)).toEqual(['1.0.0', `fixed: ${text}`, 'fixed: Pour.']);
  expect(changelog.warnings).toEqual([{ message: expect.any(String), line: expect.any(Number) }]);
});
