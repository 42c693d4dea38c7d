import { splitAtHighlights } from '../../parsers/highlights.ts';

const MAX_UNCUT_LENGTH = 700;
const BEFORE = 100;
const LENGTH = 360;

/** The part around the first match, for a hit too long to show whole, such as a guide's topic. */
export function excerptOf(text: string, highlights: readonly string[]): string | undefined {
  if (text.length <= MAX_UNCUT_LENGTH) return undefined;
  const [beforeMatch = '', match] = splitAtHighlights(text, highlights);
  const at = match === undefined ? 0 : beforeMatch.length;
  const start = at <= BEFORE ? 0 : Math.min(at, text.indexOf(' ', at - BEFORE) + 1 || at);
  const end = start + LENGTH;
  const words = text.slice(start, end);
  return `${start > 0 ? '…' : ''}${end < text.length ? `${words.replace(/ \S{0,30}$/, '')}…` : words}`;
}
