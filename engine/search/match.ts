/** Grades one source's items against one term. Where no item matches, there are no grades. */

import { literalPattern } from '../../parsers/patterns.ts';
import type { IndexedSource } from './indexed-source.ts';
import { postingsFor } from './postings.ts';
import type { Term } from './query.ts';
import { groupAt, textAt, type SourceIndex } from './source-index.ts';
import { wordNumbered, wordsContaining, wordsStartingWith } from './vocabulary.ts';
import { forEachWord, GRADE, gradeAt } from './words.ts';

interface Matcher {
  text: string;
  /** The lowest grade that counts as a match. */
  least: number;
  /** An entry must have all of these. */
  words: WantedWord[];
  /** For a term that is more than one word: what the entry's text must then have too. */
  pattern?: Pattern;
}

interface WantedWord {
  letters: string;
  /** Whether a word of the entry must start, and end, where these letters do. */
  atStart: boolean;
  atEnd: boolean;
}

/** Finds a text in any case. */
export interface Pattern {
  expression: RegExp;
  length: number;
}

/** Shorter terms are inside most words, so they match only at the start of one. */
const MIN_INSIDE_LENGTH = 3;
const QUALIFIED_NAME = /^(\w+\.\w+)\.(\w+)$/;

export function matcherOf({ text, quoted }: Term): Matcher {
  const loosest = quoted || text.length < MIN_INSIDE_LENGTH ? GRADE.start : GRADE.inside;
  const least = quoted === 'closed' ? GRADE.part : loosest;
  const words: WantedWord[] = [];
  forEachWord(text, (start, end) => {
    const atStart = start > 0 || least >= GRADE.start;
    const atEnd = end < text.length || least >= GRADE.part;
    words.push({ letters: text.slice(start, end), atStart, atEnd });
  });
  // The word that needs a scan comes last, since another may rule out every item.
  words.reverse();
  return { text, least, words, pattern: words[0]?.letters === text ? undefined : patternOf(text) };
}

export function patternOf(text: string): Pattern {
  const source = literalPattern(text).replace(/['’]/g, "['’]");
  return { expression: new RegExp(source, 'gi'), length: text.length };
}

export function gradeItems(source: IndexedSource, { text, least, words, pattern }: Matcher): Uint8Array | undefined {
  const { index } = source;
  let grades = gradeWords(index, words);
  if (grades && pattern) grades = regradeTexts(grades, index, pattern, least);
  for (const position of itemsAbout(source, text)) {
    grades ??= new Uint8Array(index.size);
    grades[position] = GRADE.subject;
  }
  return grades;
}

/** The best grade of the places where `text` has the pattern. */
export function gradeText(text: string, { expression, length }: Pattern): number {
  let best: number = GRADE.none;
  expression.lastIndex = 0;
  while (best < GRADE.whole && expression.test(text)) {
    const start = expression.lastIndex - length;
    best = Math.max(best, gradeAt(text, start, start + length));
    expression.lastIndex = start + 1;
  }
  return best;
}

/** `acme.cloud.server`, as a playbook has it, is plain `server` in the notes of `acme.cloud`. */
export function shortName(text: string): string | undefined {
  return QUALIFIED_NAME.exec(text)?.[2];
}

function itemsAbout({ index, history }: IndexedSource, text: string): number[] {
  const [, collection, name] = QUALIFIED_NAME.exec(text) ?? [];
  const isOwn = (position: number): boolean =>
    [groupAt(index, position), history.name].some((owner) => owner?.toLowerCase() === collection);
  const own = name === undefined ? [] : [...postingsFor(index.subjects, name)].filter(isOwn);
  return [...own, ...postingsFor(index.subjects, text)];
}

/** An item that has all the words gets its grade for the last. */
function gradeWords(index: SourceIndex, words: readonly WantedWord[]): Uint8Array | undefined {
  let grades: Uint8Array | undefined;
  for (const word of words) {
    grades = gradeWord(index, word, grades);
    if (!grades) return undefined;
  }
  return grades ?? new Uint8Array(index.size).fill(GRADE.inside);
}

/** With `among`, only the items that have a grade there. */
function gradeWord(index: SourceIndex, word: WantedWord, among: Uint8Array | undefined): Uint8Array | undefined {
  const { vocabulary, starts, numbers: uses } = index.words;
  const { letters, atStart, atEnd } = word;
  let grades: Uint8Array | undefined;

  const raise = (fromWord: number, toWord: number, joined: number, alone: number): void => {
    for (let at = starts[fromWord] ?? 0, end = starts[toWord] ?? 0; at < end; at++) {
      const use = uses[at] ?? 0;
      if (among?.[use >> 1] === GRADE.none) continue;
      grades ??= new Uint8Array(index.size);
      grades[use >> 1] = Math.max(grades[use >> 1] ?? 0, use & 1 ? alone : joined);
    }
  };

  const [first, afterLast] = wordsStartingWith(vocabulary, letters);
  const firstLonger = wordNumbered(vocabulary, first) === letters ? first + 1 : first;
  raise(first, firstLonger, GRADE.part, GRADE.whole);
  if (!atEnd) raise(firstLonger, afterLast, GRADE.start, GRADE.start);
  for (const number of atStart ? [] : wordsContaining(vocabulary, atEnd ? `${letters} ` : letters)) {
    if (number !== first || firstLonger === first) raise(number, number + 1, GRADE.inside, GRADE.inside);
  }
  return grades;
}

function regradeTexts(grades: Uint8Array, index: SourceIndex, pattern: Pattern, least: number): Uint8Array | undefined {
  let found = false;
  for (let position = 0; position < grades.length; position++) {
    if (grades[position] === GRADE.none) continue;
    const grade = gradeText(textAt(index, position), pattern);
    grades[position] = grade >= least ? grade : GRADE.none;
    found ||= grade >= least;
  }
  return found ? grades : undefined;
}
