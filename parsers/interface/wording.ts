/** The words that the page, the terminal and the reports use for interface changes. */

import { formatNumber, plural } from '../wording.ts';

interface Flagged {
  unannounced: boolean;
  inMinor: boolean;
  certainty: string;
}

const LONGEST_EXCERPT = 160;

export const CHANGE_FLAGS = {
  unannounced: 'Unannounced',
  inMinor: 'Breaks in a minor release',
  inferred: 'Inferred',
} as const;

export function changeFlags({ unannounced, inMinor, certainty }: Flagged): (keyof typeof CHANGE_FLAGS)[] {
  const set = { unannounced, inMinor, inferred: certainty === 'inferred' };
  return (['unannounced', 'inMinor', 'inferred'] as const).filter((flag) => set[flag]);
}

/** "12 changes, 5 breaking: 2 unannounced, 1 in a minor release". */
export function interfaceWords(
  counts: Record<`${'change' | 'breaking' | 'unannounced' | 'inMinor'}Count`, number>,
): string {
  const { changeCount, breakingCount, unannouncedCount, inMinorCount } = counts;
  const all = plural(changeCount, 'change');
  if (breakingCount === 0) return changeCount === 0 ? all : `${all}, none breaking`;
  const inMinor = inMinorCount > 0 ? `, ${formatNumber(inMinorCount)} in a minor release` : '';
  return `${all}, ${formatNumber(breakingCount)} breaking: ${formatNumber(unannouncedCount)} unannounced${inMinor}`;
}

/** Enough of an announcing entry to know it by. A guide's topic may run to pages. */
export function excerpt(text: string): string {
  const words = text.replace(/ ?\(https?:[^)]*\)/g, '');
  return words.length > LONGEST_EXCERPT ? `${words.slice(0, LONGEST_EXCERPT).replace(/\S*$/, '')}…` : words;
}
