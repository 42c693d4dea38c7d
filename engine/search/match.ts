/** Grades the entries of one source against one term. */

import type { Term } from './query.ts';
import type { SourceIndex } from './source-index.ts';
import { forEachWord, GRADE, gradeAt } from './words.ts';

/** Shorter terms are inside most words, so they match only at the start of one. */
const MIN_INSIDE_LENGTH = 3;
const QUALIFIED_NAME = /^(\w+\.\w+)\.(\w+)$/;

export interface Matcher {
  text: string;
  /** The lowest grade that counts as a match. */
  least: number;
  /** What to find in a vocabulary for each of its words: with a space on each side where the word must end there. */
  needles: string[];
  /** For a term that is more than one word: what an entry that has all the words must also have. */
  pattern?: RegExp;
}

export function matcherOf({ text, quoted }: Term): Matcher {
  const loosest = quoted || text.length < MIN_INSIDE_LENGTH ? GRADE.start : GRADE.inside;
  const least = quoted === 'closed' ? GRADE.part : loosest;
  const needles: string[] = [];
  let isOneWord = false;
  forEachWord(text, (start, end) => {
    const before = start > 0 || least >= GRADE.start ? ' ' : '';
    const after = end < text.length || least >= GRADE.part ? ' ' : '';
    needles.push(before + text.slice(start, end) + after);
    isOneWord = end - start === text.length;
  });
  return { text, least, needles, pattern: isOneWord ? undefined : patternOf(text) };
}

export function patternOf(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/['’]/g, "['’]"), 'gi');
}

/** A grade for each item, or undefined where none matches. */
export function gradeItems(index: SourceIndex, matcher: Matcher): Uint8Array | undefined {
  let grades = matcher.pattern ? gradePattern(index, matcher, matcher.pattern) : gradeWord(index, matcher.needles[0]);
  for (const position of itemsAbout(index, matcher.text)) {
    grades ??= new Uint8Array(index.items.length);
    grades[position] = GRADE.subject;
  }
  return grades;
}

/** `acme.cloud.server`, as a playbook has it, is plain `server` in the notes of `acme.cloud`. */
export function shortName(text: string): string | undefined {
  return QUALIFIED_NAME.exec(text)?.[2];
}

function itemsAbout({ bySubject, items }: SourceIndex, text: string): number[] {
  const [, collection, name = ''] = QUALIFIED_NAME.exec(text) ?? [];
  const own = (bySubject.get(name) ?? []).filter((position) => {
    const item = items[position];
    return [item?.entry.group, item?.source.name].some((owner) => owner?.toLowerCase() === collection);
  });
  return own.concat(bySubject.get(text) ?? []);
}

function gradeWord(index: SourceIndex, needle = ''): Uint8Array | undefined {
  const { vocabulary, wordStarts, useStarts, uses } = index;
  const lead = needle.startsWith(' ') ? 1 : 0;
  const length = needle.trim().length;
  let grades: Uint8Array | undefined;
  let word = 0;
  for (let at = vocabulary.indexOf(needle); at !== -1; at = vocabulary.indexOf(needle, at + 1)) {
    const start = at + lead;
    word = wordAt(wordStarts, start, word);
    const isWhole = start === wordStarts[word] && vocabulary[start + length] === ' ';
    const partial = start === wordStarts[word] ? GRADE.start : GRADE.inside;
    const [joined, alone] = isWhole ? [GRADE.part, GRADE.whole] : [partial, partial];
    grades ??= new Uint8Array(index.items.length);
    for (let next = useStarts[word] ?? 0, end = useStarts[word + 1] ?? 0; next < end; next++) {
      const use = uses[next] ?? 0;
      const grade = use & 1 ? alone : joined;
      if (grade > (grades[use >> 1] ?? 0)) grades[use >> 1] = grade;
    }
  }
  return grades;
}

/** The word that holds an offset of the vocabulary. It is not before the word `low`. */
function wordAt(wordStarts: Uint32Array, offset: number, low: number): number {
  let high = wordStarts.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((wordStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

function gradePattern(index: SourceIndex, { needles, least }: Matcher, pattern: RegExp): Uint8Array | undefined {
  const wordGrades: Uint8Array[] = [];
  for (const needle of needles.toSorted((a, b) => b.length - a.length)) {
    const grades = gradeWord(index, needle);
    if (!grades) return undefined;
    wordGrades.push(grades);
  }
  const [grades = new Uint8Array(index.items.length).fill(GRADE.inside), ...others] = wordGrades;
  let found = false;
  for (let position = 0; position < grades.length; position++) {
    if (grades[position] === GRADE.none) continue;
    const hasWords = others.every((other) => other[position] !== GRADE.none);
    const grade = hasWords ? gradeText(index.texts[position] ?? '', pattern) : GRADE.none;
    grades[position] = grade >= least ? grade : GRADE.none;
    found ||= grade >= least;
  }
  return found ? grades : undefined;
}

export function gradeText(text: string, pattern: RegExp): number {
  let best: number = GRADE.none;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    best = Math.max(best, gradeAt(text, match.index, pattern.lastIndex));
    if (best === GRADE.whole) break;
    pattern.lastIndex = match.index + 1;
  }
  return best;
}
