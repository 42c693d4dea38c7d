import { expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { collectionNotes, impactOf, POND_REQUIREMENT } from '../support/impact.ts';
import { blocksOf, textOf } from '../support/manual.ts';

const PAGE = 'docs/impact.md';
const SECTIONS: Record<string, string> = {
  Removed: 'removed_features',
  Breaking: 'breaking_changes',
  Deprecated: 'deprecated_features',
  Bugfixes: 'bugfixes',
};

const table = /^\| The note on `water_pump` .*\n.*\n((?:\|.*\n)+)/m.exec(textOf(PAGE))![1]!;
const rows = table
  .trim()
  .split('\n')
  .map((row) => row.slice(2).split(' | '));

test.each(rows)('"%s", under %s, gives %s', async (note, section, result) => {
  const entry = `water_pump - ${note.replaceAll('`', '``')}.`;
  const changelog = collectionNotes({ '1.0.0': { bugfixes: ['First.'] }, '2.0.0': { [SECTIONS[section]!]: [entry] } });
  const { dependencies } = await impactOf(
    { ...POND_REQUIREMENT, 'tasks/main.yml': blocksOf(PAGE, 'yaml').join() },
    { notes: { 'acme.pond': tempFolder({ 'changelogs/changelog.yaml': changelog }) } },
  );
  const { findings, ruledOut } = dependencies.find(({ name }) => name === 'acme.pond')!;
  expect([...findings.map(({ level }) => `\`${level}\``), ...ruledOut.map(() => 'ruled out')]).toEqual([result]);
});
