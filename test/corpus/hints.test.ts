import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { factReader } from '../../parsers/facts/facts.ts';
import type { Entry, Kind } from '../../parsers/model.ts';
import { changelogFiles, readEntries } from './corpus-entries.ts';

/** Model-labelled. docs/hints.md says how they were drawn and judged. */
const LABELS = readFileSync(new URL('hint-labels.tsv', import.meta.url), 'utf8')
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((row) => {
    const [part, file, line, hint, verdict] = row.split('\t');
    return { part, file, line: Number(line), hint: hint as Kind, right: verdict === 'right' };
  });

const entriesByFile = new Map<string, Entry[]>();

function entriesOf(file: string) {
  if (!entriesByFile.has(file)) entriesByFile.set(file, readEntries(file).entries);
  return entriesByFile.get(file)!;
}

function entryAt(file: string, line: number) {
  return entriesOf(file).findLast((entry) => entry.line <= line && line <= entry.endLine);
}

test.each(['tuning', 'held-out'])('the %s hints reach a precision of 0.85', (part) => {
  const labels = LABELS.filter((label) => label.part === part);
  const given = labels.filter(({ file, line, hint }) => entryAt(file, line)?.hints.includes(hint));
  const right = given.filter((label) => label.right).length;
  console.log(`${part}: ${right} of ${given.length} hints are right`);
  expect(right / given.length).toBeGreaterThanOrEqual(0.85);
  // Precision is not to be had by giving fewer hints.
  expect(right / labels.filter((label) => label.right).length).toBeGreaterThanOrEqual(0.9);
});

test.each([
  ['deprecated', 0.75],
  ['removed', 0.55],
] as const)('wording alone finds most of what collections declare as %s', (kind, share) => {
  const declared = changelogFiles()
    .filter((file) => /^collections\/.*CHANGELOG\.rst$/.test(file))
    .flatMap(entriesOf)
    .filter((entry) => entry.kind === kind);
  const found = declared.filter((entry) => {
    const undeclared: Entry = { ...entry, kind: 'changed', hints: [], guesses: undefined };
    factReader(undefined)(undeclared);
    return undeclared.hints.length > 0;
  });
  console.log(`${kind}: ${found.length} of ${declared.length} get a hint`);
  expect(found.length / declared.length).toBeGreaterThanOrEqual(share);
});

test('every phrase is words of its entry', () => {
  const entries = changelogFiles().flatMap((file) => readEntries(file).entries.filter(({ guesses }) => guesses));
  expect(entries.length).toBeGreaterThan(1000);
  expect(
    entries.filter(({ text, guesses }) => guesses!.some(({ phrase }) => !phrase || !text.includes(phrase))),
  ).toEqual([]);
});

test('the guide to version 3 of the google provider requires Terraform 0.12', () => {
  const entries = entriesOf('terraform-provider-google/website/docs/guides/version_3_upgrade.html.markdown');
  expect(entries.flatMap(({ requirements = [] }) => requirements)).toEqual([{ name: 'terraform', minimum: '0.12' }]);
});
