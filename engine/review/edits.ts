/**
 * Whether one text is an edit of another. The rule is looser than a comparison's, since the marked entry is known to
 * be gone, and a mark that follows an edit is flagged.
 */

import { overlapOf, sharedCount, wordingOf, wordsOf } from '../compare/wording.ts';

const LINK = /https?:\/\/[^\s)>\]]*[^\s)>\].,;]/g;
/** In a lead such as "various modules - ", these name no subject. */
const VAGUE = new Set(['all', 'every', 'many', 'most', 'multiple', 'other', 'several', 'some', 'various']);
const MIN_OVERLAP = 0.5;
const MIN_OVERLAP_WITH_LINK = 0.25;
const MIN_OVERLAP_IF_OLD = 0.8;
const MIN_CONTAINED = 0.8;

/**
 * Zero for a text that is no edit of `before`, and higher for a likelier one. `isNew` says that the text is known
 * not to have stood beside `before`. Otherwise it may be a neighbour, and has to be very close.
 */
export function editScorer(before: string): (after: string, isNew: boolean) => number {
  const old = wordingOf(before);
  const oldLinks = linksOf(before, old.references);
  return (after, isNew) => {
    const next = wordingOf(after);
    const shared = sharedCount(old.words, next.words);
    const overlap = overlapOf(old.words, next.words);
    const sharesLink = sharedCount(oldLinks, linksOf(after, next.references)) > 0;
    const otherSubject = isSwapped(old.lead, next.lead);
    if (after.startsWith(before) || before.startsWith(after)) return 2 + overlap;
    if (!sharesLink && old.references.size > 0 && next.references.size > 0) return 0;
    if (!isNew)
      return overlap >= MIN_OVERLAP_IF_OLD && !otherSubject && !isSwapped(old.names, next.names) ? overlap : 0;
    if (sharesLink) return !otherSubject || overlap >= MIN_OVERLAP_WITH_LINK ? 1 + overlap : 0;
    const isContained = shared >= 3 && shared >= MIN_CONTAINED * Math.min(old.words.size, next.words.size);
    return !otherSubject && (isContained || overlap >= MIN_OVERLAP) ? overlap : 0;
  };
}

/** Those of `things` that share the most words with `text`. */
export function mostAlike<Thing extends { text: string }>(
  text: string,
  things: readonly Thing[],
  most: number,
): Thing[] {
  const words = wordsOf(text);
  return things
    .map((thing) => ({ thing, overlap: overlapOf(words, wordsOf(thing.text)) }))
    .sort((a, b) => b.overlap - a.overlap)
    .slice(0, most)
    .map(({ thing }) => thing);
}

function linksOf(text: string, references: ReadonlySet<string>): Set<string> {
  return new Set([...references, ...(text.match(LINK) ?? [])]);
}

/** Each has a word of substance that the other lacks. */
function isSwapped(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  const hasOwn = (one: typeof a, other: typeof a): boolean =>
    [...one].some((word) => !other.has(word) && !VAGUE.has(word));
  return hasOwn(a, b) && hasOwn(b, a);
}
