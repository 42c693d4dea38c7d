import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { factReader } from '../../parsers/facts/facts.ts';
import { HINT_RULES } from '../../parsers/facts/hint-rules.ts';
import { keywordsIn } from '../../parsers/facts/keywords.ts';
import { sentencesOf } from '../../parsers/facts/sentences.ts';
import type { Entry, Kind } from '../../parsers/model.ts';
import { changelogFiles, readEntries } from './corpus-entries.ts';

/** Model-labelled. docs/accuracy.md says how they were drawn and judged. */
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

test.each(['tuning', 'held-out', 'later'])('the %s hints reach a precision of 0.85', (part) => {
  const labels = LABELS.filter((label) => label.part === part);
  const given = labels.filter(({ file, line, hint }) => entryAt(file, line)?.hints.includes(hint));
  const right = given.filter((label) => label.right).length;
  console.log(`${part}: ${right} of ${given.length} hints are right`);
  expect(right / given.length).toBeGreaterThanOrEqual(0.85);
  // Precision is not to be had by giving fewer hints.
  expect(right / labels.filter((label) => label.right).length).toBeGreaterThanOrEqual(0.9);
});

/** For each file that has labels, the lines that have each hint. The labels are a sample of these. */
const KNOWN_HINTS: Record<string, Record<string, string>> = JSON.parse(
  readFileSync(new URL('hint-lines.json', import.meta.url), 'utf8'),
);

test('gives no hint that it did not give when the labels were drawn, until that is judged in hint-labels.tsv', () => {
  const isKnown = (file: string, { line, endLine }: Entry, hint: Kind) =>
    KNOWN_HINTS[file]?.[hint]?.split(' ').includes(String(line)) ||
    LABELS.some((label) => label.file === file && label.hint === hint && line <= label.line && label.line <= endLine);
  const unjudged = [...new Set(LABELS.map(({ file }) => file))].flatMap((file) =>
    entriesOf(file).flatMap((entry) =>
      entry.hints
        .filter((hint) => !isKnown(file, entry, hint))
        .map((hint) => `${file}:${entry.line} ${hint}: ${entry.text}`),
    ),
  );
  expect(unjudged).toEqual([]);
});

test('no keyword list keeps a pattern from a sentence that it matches', () => {
  const entries = changelogFiles()
    .filter((file) => file.startsWith('wild/'))
    .flatMap(entriesOf);
  const sentences = [...new Set(entries.flatMap(sentencesOf).map(({ lower }) => lower))];
  const skipped = HINT_RULES.flatMap(({ keywords, patterns }) =>
    sentences.filter(
      (sentence) => !(keywords & keywordsIn(sentence)) && patterns.some((pattern) => pattern.test(sentence)),
    ),
  );
  expect(skipped).toEqual([]);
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
