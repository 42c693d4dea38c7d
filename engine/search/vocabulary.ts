/** Words, in order and in one string: a start is found by bisection, and any other part by one scan. */

export interface Vocabulary {
  /** Each word is followed by a space. */
  text: string;
  /** Where each word starts in `text`, and last where the text ends. A word's place here is its number. */
  starts: Uint32Array;
}

/** Sorts after every character of a word. */
const LAST_CHARACTER = '\uffff';

export function vocabularyOf(sortedWords: readonly string[]): Vocabulary {
  return { text: [...sortedWords, ''].join(' '), starts: runningTotals(sortedWords.map(({ length }) => length + 1)) };
}

/** `[0, 2, 5]` for `[2, 3]`. */
export function runningTotals(lengths: readonly number[]): Uint32Array {
  const totals = new Uint32Array(lengths.length + 1);
  lengths.forEach((length, at) => (totals[at + 1] = (totals[at] ?? 0) + length));
  return totals;
}

export function wordNumbered({ text, starts }: Vocabulary, number: number): string {
  return text.slice(starts[number] ?? text.length, (starts[number + 1] ?? 0) - 1);
}

export function wordsOf(vocabulary: Vocabulary): string[] {
  return Array.from({ length: vocabulary.starts.length - 1 }, (_, number) => wordNumbered(vocabulary, number));
}

/** -1 for a word that it does not have. */
export function numberOfWord(vocabulary: Vocabulary, word: string): number {
  const number = firstNotBefore(vocabulary, word);
  return wordNumbered(vocabulary, number) === word ? number : -1;
}

/** The first number of those words, and the one after their last. */
export function wordsStartingWith(vocabulary: Vocabulary, start: string): [number, number] {
  return [firstNotBefore(vocabulary, start), firstNotBefore(vocabulary, start + LAST_CHARACTER)];
}

/** `part` may end in a space, to find the ends of words. */
export function wordsContaining({ text, starts }: Vocabulary, part: string): number[] {
  const numbers: number[] = [];
  let next = 0;
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, starts[next])) {
    while ((starts[next] ?? Infinity) <= at) next++;
    numbers.push(next - 1);
  }
  return numbers;
}

function firstNotBefore(vocabulary: Vocabulary, word: string): number {
  let low = 0;
  let high = vocabulary.starts.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (wordNumbered(vocabulary, middle) < word) low = middle + 1;
    else high = middle;
  }
  return low;
}
