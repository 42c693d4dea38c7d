import { describe, expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import { guidesInRange } from '../../../engine/history/guides.ts';
import type { History } from '../../../engine/history/history.ts';
import { parseAnsibleDeps } from '../../../parsers/ansible-deps.ts';
import { tempFolder } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { changelogOf, manifestOf, openLocal } from '../../support/local-sources.ts';
import { historyOf, notes } from './histories.ts';

function minimums(history: History, from: string, to?: string) {
  return diffHistory(history, from, to).requirements.map(
    ({ name, minimum, subjects, version }) =>
      `${name} ${minimum}${subjects ? ` for ${subjects.join()}` : ''} @${version}`,
  );
}

describe('minimums', () => {
  test.each([
    ['On the controller, Python 3.10+ is required.', ['python on the controller 3.10']],
    ['Removed Python 3.9 on the controller. Python 3.10 or newer is required.', ['python on the controller 3.10']],
    ['Python 3.10 is required on the controller and on targets.', ['python 3.10']],
    [
      'Python 3.10 is required on the controller, and Python 3.7 is required on targets.',
      ['python on the controller 3.10', 'python on targets 3.7'],
    ],
    ['Dropped support for leaf3core<1.4.0 and leaf3<1.2.0.', ['leaf3core 1.4.0', 'leaf3 1.2.0']],
    ['Support for Python less than 3.8 was deprecated in 1.0.0 and is removed in this release.', ['python 3.8']],
    ['Support for Python less than 3.8 was deprecated in 1.0.0 and will be removed in 3.0.0.', []],
    ['Remove support for Kettle SDK for Python version 1.x.', []],
    ['The minimum leaf version is now 6.1, as it is the oldest version to support Python 3.12.', ['leaf 6.1']],
  ])('of %j', async (text, expected) => {
    const history = await historyOf(notes({ '2.0.0': [text], '1.0.0': [] }));
    expect(minimums(history, '1.0.0')).toEqual(expected.map((each) => `${each} @2.0.0`));
  });

  test('of one collection in a combined changelog name it, unless the .deps file asks for more', async () => {
    const entries = '- Removed support for ansible-core < 2.19.0.\n- Drop support for Python 3.9.';
    const folder = tempFolder({
      'CHANGELOG.md': `## 13.0.0\n\n### Breaking Changes\n\n#### acme.tea\n\n${entries}\n\n${changelogOf('12.0.0')}`,
      'ansible-12.0.0.deps': '_ansible_version: 12.0.0\n_ansible_core_version: 2.19.1\n_python: >=3.11\n',
      'ansible-13.0.0.deps': '_ansible_version: 13.0.0\n_ansible_core_version: 2.20.0\n_python: >=3.11\n',
    });
    expect(minimums((await openLocal(folder)).history, '12.0.0')).toEqual([
      'ansible-core 2.20.0 @13.0.0',
      'python 3.10 for acme.tea @13.0.0',
    ]);
  });

  test("come from each tag's requires_ansible before the notes", async () => {
    const repository = tempRepository();
    const entries = { '2.1.0': ['Now requires ansible-core 2.18.'], '2.0.0': ['A lid.'], '1.0.0': ['First.'] };
    for (const [tag, core] of Object.entries({ '1.0.0': '2.14', '2.0.0': '2.16', '2.1.0': '2.16' })) {
      const runtime = `---\nrequires_ansible: '>=${core}.0,<2.20' # Tested.\nplugin_routing: {}\n`;
      const files = { 'galaxy.yml': '{ namespace: acme, name: tea }', 'meta/runtime.yml': runtime };
      repository.commit({ ...files, 'CHANGELOG.md': notes(entries) }, { tag });
    }
    const { history } = await openLocal(repository.folder);
    expect(minimums(history, '1.0.0')).toEqual(['ansible-core 2.16.0 @2.0.0']);
    expect(minimums(history, '2.0.0')).toEqual([]);
  });

  test("of an installed collection are not said to be raised on its own files' word alone", async () => {
    const folder = tempFolder({
      'MANIFEST.json': manifestOf('acme.tea', '1.1.0'),
      'meta/runtime.yml': 'requires_ansible: ">=2.16"\n',
      'CHANGELOG.md': changelogOf('1.1.0', '1.0.0'),
    });
    expect(minimums((await openLocal(folder)).history, '1.0.0')).toEqual([]);
  });
});

test('a .deps file is read as it is saved on Windows', () => {
  expect(
    parseAnsibleDeps('\uFEFF_ansible_version: 3.0.0\r\n_ansible_base_version: 2.10.5\r\nacme.tea: 1.2.0\r\n'),
  ).toEqual({
    version: '3.0.0',
    coreVersion: '2.10.5',
    collections: new Map([['acme.tea', '1.2.0']]),
  });
  expect(parseAnsibleDeps('acme.tea: 1.2.0\n')).toBeUndefined();
});

test.each([
  ['2.1.0', '2.2.0', ['2.2.0']],
  ['2.2.0', '2.0.0', ['2.2.0', '2.1.0']],
  ['1.0.0', '2.1.0', ['2.1.0', '2.0.0']],
  ['2.2.0', '2.3.0', []],
])('the range %s to %s has the guide parts %j', async (from, to, parts) => {
  const part = (version: string) => `## Porting Guide for v${version}\n\n- Act on ${version}.\n\n`;
  const history = await historyOf({
    'CHANGELOG.md': changelogOf('2.3.0', '2.2.0', '2.1.0', '2.0.0', '1.0.0'),
    'upgrade-2.md': `# Kettle 2 Porting Guide\n\n## Lids\n\nLids are round.\n\n${part('2.2.0')}${part('2.1.0')}`,
  });
  const diff = diffHistory(history, from, to);
  expect(diff.guides).toHaveLength(Math.min(parts.length, 1));
  const guides = guidesInRange(history, diff);
  expect(guides.flatMap(({ changelog }) => changelog.versions.map(({ version }) => version))).toEqual(parts);
});
