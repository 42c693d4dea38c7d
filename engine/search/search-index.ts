/** For the sources that are searched together: which entries have which word. */

import { groupBy } from '../../parsers/grouping.ts';
import { KINDS } from '../../parsers/kinds.ts';
import type { History } from '../history/history.ts';
import { checkpoint, type Progress, type Task } from '../task.ts';
import type { Item, ItemSource } from '../views/item.ts';
import { wordsOf, type SourceWords } from './source-words.ts';
import { runningTotals, vocabularyOf, type Vocabulary } from './vocabulary.ts';

export interface SearchIndex {
  /** Source by source. All else here refers to an item by its position. */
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

interface Indexing {
  histories: History[];
  steps: Generator<Progress, SearchIndex>;
  index?: SearchIndex;
}

/** The last of each, so that a search within one source does not cost the library its index. */
const kept: { one?: Indexing; several?: Indexing } = {};

/** The next keystroke cancels a search, so a build that was cut short is carried on by the next one. */
export async function indexOf(sources: readonly ItemSource[], task: Task): Promise<SearchIndex> {
  const indexing = indexingOf(sources);
  while (!indexing.index) {
    const step = indexing.steps.next();
    if (step.done) return (indexing.index = step.value);
    await checkpoint(task, step.value);
  }
  return indexing.index;
}

export function countOfUses({ useStarts }: SearchIndex, wordNumber: number): number {
  return (useStarts[wordNumber + 1] ?? 0) - (useStarts[wordNumber] ?? 0);
}

function indexingOf(sources: readonly ItemSource[]): Indexing {
  const histories = sources.map(({ history }) => history);
  const place = sources.length > 1 ? 'several' : 'one';
  const last = kept[place];
  const holds = last?.histories.length === histories.length && last.histories.every((old, at) => old === histories[at]);
  return holds ? last : (kept[place] = { histories, steps: buildIndex(sources) });
}

function* buildIndex(sources: readonly ItemSource[]): Generator<Progress, SearchIndex> {
  const parts: SourceWords[] = [];
  for (const [done, source] of sources.entries()) {
    parts.push(yield* wordsOf(source, { message: `Indexing ${source.name}`, done, total: sources.length }));
  }
  const joining = { message: 'Indexing', done: sources.length, total: sources.length };
  const words = yield* joinWords(parts, joining);
  const items = parts.flatMap((part) => part.items);
  yield joining;
  return {
    items,
    texts: parts.flatMap((part) => part.texts),
    kinds: new Uint8Array(items.map(({ entry }) => KINDS.indexOf(entry.kind))),
    bySubject: groupBy(items.keys(), (at) => items[at]?.entry.subjects.map((name) => name.toLowerCase()) ?? []),
    ...words,
  };
}

/** A counting sort of all uses by their word. */
function* joinWords(
  parts: readonly SourceWords[],
  progress: Progress,
): Generator<Progress, Pick<SearchIndex, 'vocabulary' | 'useStarts' | 'uses'>> {
  const words = [...new Set(parts.flatMap((part) => part.words))].sort();
  const numberOf = new Map(words.map((word, number) => [word, number]));
  const counts = new Uint32Array(words.length);
  const numbered: (SourceWords & { numbers: Uint32Array })[] = [];
  for (const part of parts) {
    yield progress;
    const numbers = new Uint32Array(part.words.map((word) => numberOf.get(word) ?? 0));
    countUses(part.uses, numbers, counts);
    numbered.push({ ...part, numbers });
  }

  const useStarts = runningTotals(counts);
  const uses = new Uint32Array(useStarts.at(-1) ?? 0);
  const nextPlaces = useStarts.slice();
  let firstPosition = 0;
  for (const part of numbered) {
    yield progress;
    placeUses(part, firstPosition, nextPlaces, uses);
    firstPosition += part.items.length;
  }
  return { vocabulary: vocabularyOf(words), useStarts, uses };
}

/** `numbers` gives a word's number in the index, by its number in the source. */
function countUses(uses: Uint32Array, numbers: Uint32Array, counts: Uint32Array): void {
  for (let at = 0; at < uses.length; at++) {
    const number = numbers[(uses[at] ?? 0) >> 1] ?? 0;
    counts[number] = (counts[number] ?? 0) + 1;
  }
}

function placeUses(
  { uses, useEnds, numbers }: SourceWords & { numbers: Uint32Array },
  firstPosition: number,
  nextPlaces: Uint32Array,
  placed: Uint32Array,
): void {
  for (let item = 0, at = 0; item < useEnds.length; item++) {
    for (const end = useEnds[item] ?? 0; at < end; at++) {
      const use = uses[at] ?? 0;
      const number = numbers[use >> 1] ?? 0;
      const place = nextPlaces[number] ?? 0;
      placed[place] = (firstPosition + item) * 2 + (use & 1);
      nextPlaces[number] = place + 1;
    }
  }
}
