/** For one source: which entries have which word. It is built at the first search, and lives as long as the history. */

import { linksOf } from '../../parsers/facts/links.ts';
import { KINDS } from '../../parsers/kinds.ts';
import type { Entry } from '../../parsers/model.ts';
import type { History } from '../history/history.ts';
import { checkpoint, type Progress, type Task } from '../task.ts';
import { groupBy } from '../../parsers/grouping.ts';
import { guideItems, looseItems, timelineItems, type Item, type ItemSource } from '../views/item.ts';
import { runningTotals, vocabularyOf, type Vocabulary } from './vocabulary.ts';
import { forEachWord, isJoined } from './words.ts';

export interface SourceIndex {
  /** Newest first, then guides, then text under no version. All else here refers to an item by its position. */
  items: Item[];
  /** Of each item: what is searched, and the position of its kind in `KINDS`. */
  texts: string[];
  kinds: Uint8Array;
  /** By subject, in lower case. */
  bySubject: ReadonlyMap<string, number[]>;
  /** In lower case. */
  vocabulary: Vocabulary;
  /** By word number, and for the end: where the word's uses start in `uses`. */
  useStarts: Uint32Array;
  /** An item's position times two, plus one where the word stands alone and not in a longer identifier. */
  uses: Uint32Array;
}

const ITEMS_PER_STEP = 500;

const indexes = new WeakMap<History, SourceIndex>();
const unfinished = new WeakMap<History, Generator<void, SourceIndex>>();

/** The next keystroke cancels a search, so a build that was cut short is carried on by the next one. */
export async function indexOf(source: ItemSource, task: Task, progress: Progress): Promise<SourceIndex> {
  const { history } = source;
  for (;;) {
    const index = indexes.get(history);
    if (index) return index;
    const build = unfinished.get(history) ?? buildIndex(source);
    unfinished.delete(history);
    const step = build.next();
    if (step.done) {
      indexes.set(history, step.value);
    } else {
      unfinished.set(history, build);
      await checkpoint(task, progress);
    }
  }
}

function* buildIndex(source: ItemSource): Generator<void, SourceIndex> {
  const items = searchedItems(source);
  const texts: string[] = [];
  const usesByWord = new Map<string, number[]>();
  for (const [position, { entry }] of items.entries()) {
    if (position % ITEMS_PER_STEP === 0) yield;
    const text = searchedText(entry).normalize('NFC');
    texts.push(text);
    addUses(usesByWord, text.toLowerCase(), position);
  }
  return {
    items,
    texts,
    kinds: Uint8Array.from(items.map(({ entry }) => KINDS.indexOf(entry.kind))),
    bySubject: groupBy(items.keys(), (at) => items[at]?.entry.subjects.map((name) => name.toLowerCase()) ?? []),
    ...pack(usesByWord),
  };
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

function addUses(usesByWord: Map<string, number[]>, text: string, position: number): void {
  forEachWord(text, (start, end) => {
    const word = text.slice(start, end);
    const use = position * 2 + (isJoined(text, start, end) ? 0 : 1);
    const uses = usesByWord.get(word);
    if (!uses) usesByWord.set(word, [use]);
    else if (uses[uses.length - 1] !== use) uses.push(use);
  });
}

function pack(usesByWord: Map<string, number[]>): Pick<SourceIndex, 'vocabulary' | 'useStarts' | 'uses'> {
  const words = [...usesByWord.keys()].sort();
  const lists = words.map((word) => usesByWord.get(word) ?? []);
  const useStarts = runningTotals(lists.map(({ length }) => length));
  const uses = new Uint32Array(useStarts.at(-1) ?? 0);
  lists.forEach((list, number) => uses.set(list, useStarts[number]));
  return { vocabulary: vocabularyOf(words), useStarts, uses };
}
