/** Follows the recipes in docs/architecture.md: an ecosystem and an evidence provider that the engine has never seen. */

import { expect, test } from 'vitest';
import { assessImpact } from '../../../engine/impact/assess.ts';
import type { EvidenceProvider } from '../../../engine/impact/change.ts';
import type { Ecosystem } from '../../../engine/impact/ecosystem.ts';
import { notesEvidence } from '../../../engine/impact/notes/notes-evidence.ts';
import { wholePackageVocabulary } from '../../../engine/impact/notes/vocabulary.ts';
import { openLibrary } from '../../../engine/library/library.ts';
import { versioningOf } from '../../../parsers/constraints/constraint.ts';
import type { Dependency } from '../../../parsers/project/model.ts';
import { tempFolder, testSettings } from '../../support/folders.ts';
import { levelsOf } from '../../support/impact.ts';

/** A `.recipe` file is "TYPE NAME VERSION" and then one setting on each line. */
function scanRecipe(file: string, text: string): Dependency {
  const [head = '', ...settings] = text.split('\n');
  const [type = '', name = '', version = ''] = head.split(' ');
  const options = settings.map((path, index) => ({ file, line: index + 2, path }));
  const uses = [{ file, line: 1, type, name, options }];
  return { name, type, declaredAt: [{ file, line: 1 }], scopes: [{ constraints: [version], uses }] };
}

const recalls: EvidenceProvider = async ({ diff, subjects }) => {
  const text = `${diff.to} was recalled.`;
  const evidence = { type: 'routing' as const, version: diff.to, text };
  return {
    changes: subjects.map((subject) => ({ subject, action: 'deprecated', kind: 'deprecated', text, evidence })),
  };
};

const kitchen: Ecosystem = {
  async scan(files) {
    const recipes = (await files.list()).files.filter((file) => file.endsWith('.recipe'));
    const scanned = await Promise.all(recipes.map((file) => files.parse(file, scanRecipe)));
    return { dependencies: scanned.filter((each) => each !== undefined), requires: [], unread: [] };
  },
  types: {
    appliance: {
      versioning: { ...versioningOf('collection'), notLocked: 'nothing is plugged in' },
      subjectOf: ({ name }) => ({ key: 'package', description: `the ${name}` }),
      evidence: [notesEvidence(wholePackageVocabulary), recalls],
    },
  },
};

function assess(recipe: string) {
  const notes = tempFolder({
    'CHANGELOG.md': '## 2.0.0\n### Removed\n- Removed the `whistle` option.\n## 1.0.0\n- First.',
  });
  const request = { project: tempFolder({ 'tea.recipe': recipe }), notes: { kettle: notes } };
  return assessImpact(request, [kitchen], openLibrary(testSettings()));
}

test('a new ecosystem gets versions, notes and levels from the generic code', async () => {
  const report = await assess('appliance kettle 1.0.0\nvolume\nwhistle');
  expect(report.dependencies).toMatchObject([{ name: 'kettle', from: '1.0.0', to: '2.0.0', complete: true }]);
  expect(levelsOf(report)).toEqual(['affected 3', 'check 1']);
  expect(report.dependencies[0]?.findings[0]?.why).toBe('The project sets whistle in the kettle.');
});

test("a type of dependency that its ecosystem does not describe never gets another's behaviour", async () => {
  await expect(assess('utensil kettle 1.0.0')).rejects.toThrow('the type utensil');
});
