/** All that a search needs of one source to find, filter and rank its hits. It is plain data, for the cache. */

import { groupBy } from '../../parsers/grouping.ts';
import { linksOf } from '../../parsers/facts/links.ts';
import { KINDS } from '../../parsers/kinds.ts';
import type { Entry } from '../../parsers/model.ts';
import { checkpoint } from '../task.ts';
import { guideItems, looseItems, timelineItems, type Item, type ItemSource } from '../views/item.ts';
import { postingsOf, type Postings } from './postings.ts';
import { runningTotals, wordsOf } from './vocabulary.ts';
import { forEachWord, isJoined, letterSet } from './words.ts';

/** It knows an item by its position in `searchedItems`. */
export interface SourceIndex {
  size: number;
  /** What is searched of each item, in UTF-8, and where each starts. */
  texts: Buffer;
  textStarts: Uint32Array;
  /** The entries' ids, one to a line. */
  ids: string;
  /** Of each item: the position of its kind in `KINDS`. */
  kinds: Uint8Array;
  labels: Column<Labels>;
  versions: Column<string>;
  /** In lower case. An item's position times two, plus one where the word stands alone and not in a longer identifier. */
  words: Postings;
  /** By word number. */
  letterSets: Int32Array;
  /** In lower case. Items' positions. */
  subjects: Postings;
}

export type Labels = Pick<Entry, 'kind' | 'hints' | 'group'>;

/** Thousands of items share a few values. */
export interface Column<Value> {
  values: Value[];
  /** Of each item: the position of its value. */
  numbers: Uint32Array;
}

const ITEMS_PER_STEP = 500;

/** Newest first, then guides, then text under no version. */
export function searchedItems(source: ItemSource): Item[] {
  const { guides } = source.history;
  const guideFiles = new Set(guides.map(({ file }) => file));
  return [
    // A source that has only guides has them as its timeline too.
    ...timelineItems(source).filter(({ file }) => !guideFiles.has(file)),
    ...guides.toReversed().flatMap((guide) => guideItems(source, guide)),
    ...looseItems(source),
  ];
}

export async function buildIndex(items: readonly Item[]): Promise<SourceIndex> {
  const entries = items.map(({ entry }) => entry);
  const texts: string[] = [];
  const uses = new Map<string, number[]>();
  for (const [position, entry] of entries.entries()) {
    if (position % ITEMS_PER_STEP === 0) await checkpoint({});
    const text = searchedText(entry).normalize('NFC');
    texts.push(text);
    addUses(uses, text.toLowerCase(), position);
  }
  const words = postingsOf(uses);
  await checkpoint({});
  return {
    size: items.length,
    // The line break keeps half a surrogate pair from joining the next text's.
    texts: Buffer.from(texts.join('\n')),
    textStarts: runningTotals(texts.map((text) => Buffer.byteLength(text) + 1)),
    ids: entries.map(({ id }) => id).join('\n'),
    kinds: new Uint8Array(entries.map(({ kind }) => KINDS.indexOf(kind))),
    labels: columnOf(
      entries.map(({ kind, hints, group }) => ({ kind, hints, group })),
      ({ kind, hints, group = '' }) => `${kind} ${hints.join()} ${group}`,
    ),
    versions: columnOf(
      items.map(({ version }) => version),
      (version) => version,
    ),
    words,
    letterSets: new Int32Array(wordsOf(words.vocabulary).map(letterSet)),
    subjects: postingsOf(
      groupBy(entries.keys(), (at) => entries[at]?.subjects.map((name) => name.toLowerCase()) ?? []),
    ),
  };
}

export function textAt({ texts, textStarts }: SourceIndex, position: number): string {
  return texts.toString('utf8', textStarts[position], (textStarts[position + 1] ?? 0) - 1);
}

export function groupAt({ labels: { values, numbers } }: SourceIndex, position: number): string | undefined {
  return values[numbers[position] ?? 0]?.group;
}

/** Asks `test` once for each value, and gives its answer by an item's position. */
export function columnTest<Value>(
  { values, numbers }: Column<Value>,
  test: (value: Value) => boolean,
): (position: number) => boolean {
  const answers = values.map(test);
  return (position) => answers[numbers[position] ?? 0] === true;
}

function columnOf<Value>(all: readonly Value[], keyOf: (value: Value) => string): Column<Value> {
  const known = new Map<string, number>();
  const values: Value[] = [];
  const numbers = all.map((value) => {
    const key = keyOf(value);
    if (!known.has(key)) known.set(key, values.push(value) - 1);
    return known.get(key) ?? 0;
  });
  return { values, numbers: new Uint32Array(numbers) };
}

function addUses(uses: Map<string, number[]>, text: string, position: number): void {
  forEachWord(text, (start, end) => {
    const word = text.slice(start, end);
    const use = position * 2 + (isJoined(text, start, end) ? 0 : 1);
    const known = uses.get(word);
    if (!known) uses.set(word, [use]);
    // An item has at most two uses of a word, and they are the last.
    else if (known.at(-1) !== use && known.at(-2) !== use) known.push(use);
  });
}

/** A link is shown as `#123`, so it can be found as that. */
function searchedText(entry: Entry): string {
  const { text } = entry;
  const unwritten = (linksOf(entry) ?? []).map(({ label }) => label).filter((label) => !text.includes(label));
  return unwritten.length === 0 ? text : `${text}\n${unwritten.join(' ')}`;
}
