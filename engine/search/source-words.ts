/** One source's entries, cut into words. This is the costly part of an index, and lives as long as the history. */

import { linksOf } from '../../parsers/facts/links.ts';
import type { Entry } from '../../parsers/model.ts';
import type { History } from '../history/history.ts';
import type { Progress } from '../task.ts';
import { guideItems, looseItems, timelineItems, type Item, type ItemSource } from '../views/item.ts';
import { forEachWord, isJoined } from './words.ts';

export interface SourceWords {
  /** Newest first, then guides, then text under no version. */
  items: Item[];
  /** Of each item: what is searched. */
  texts: string[];
  /** Each once, in lower case. A word's place here is its number. */
  words: string[];
  /** Item by item: a word's number times two, plus one where it stands alone and not in a longer identifier. */
  uses: Uint32Array;
  /** Of each item: where its uses end. */
  useEnds: Uint32Array;
}

const ITEMS_PER_STEP = 500;

const known = new WeakMap<History, SourceWords>();

/** Pauses between steps, with `progress`. */
export function* wordsOf(source: ItemSource, progress: Progress): Generator<Progress, SourceWords> {
  const words = known.get(source.history) ?? (yield* readWords(searchedItems(source), progress));
  known.set(source.history, words);
  return words;
}

function* readWords(items: Item[], progress: Progress): Generator<Progress, SourceWords> {
  const texts: string[] = [];
  const reading: Reading = { numbers: new Map(), uses: [], lastUsers: [] };
  const useEnds = new Uint32Array(items.length);
  for (const [position, { entry }] of items.entries()) {
    if (position % ITEMS_PER_STEP === 0) yield progress;
    const text = searchedText(entry).normalize('NFC');
    texts.push(text);
    addUses(reading, text.toLowerCase(), position);
    useEnds[position] = reading.uses.length;
  }
  return { items, texts, words: [...reading.numbers.keys()], uses: new Uint32Array(reading.uses), useEnds };
}

interface Reading {
  numbers: Map<string, number>;
  uses: number[];
  /** By use: the last item that had it, since an item lists each use once. */
  lastUsers: number[];
}

function addUses({ numbers, uses, lastUsers }: Reading, text: string, position: number): void {
  forEachWord(text, (start, end) => {
    const word = text.slice(start, end);
    let number = numbers.get(word);
    if (number === undefined) {
      numbers.set(word, (number = numbers.size));
      lastUsers.push(-1, -1);
    }
    const use = number * 2 + (isJoined(text, start, end) ? 0 : 1);
    if (lastUsers[use] !== position) uses.push(use);
    lastUsers[use] = position;
  });
}

function searchedItems(source: ItemSource): Item[] {
  const { guides } = source.history;
  const guideFiles = new Set(guides.map(({ file }) => file));
  return [
    // A source that has only guides has them as its timeline too.
    ...timelineItems(source).filter(({ file }) => !guideFiles.has(file)),
    ...guides.toReversed().flatMap((guide) => guideItems(source, guide)),
    ...looseItems(source),
  ];
}

/** A link is shown as `#123`, so it can be found as that. */
function searchedText(entry: Entry): string {
  const { text } = entry;
  const unwritten = (linksOf(entry) ?? []).map(({ label }) => label).filter((label) => !text.includes(label));
  return unwritten.length === 0 ? text : `${text}\n${unwritten.join(' ')}`;
}
