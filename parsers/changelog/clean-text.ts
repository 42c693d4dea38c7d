/** Takes out what an editor, a browser, a terminal or a chat window adds to a text. Every line keeps its number. */

import { withLineFeeds } from './lines.ts';
import { checkLineCount } from './size-limits.ts';

const OPENING = 20_000;
const ODD_SPACE = /[\u2007\u202f\u2028\u2029]/g;
const NO_WIDTH = /[\ufeff\u200b]/g;
// oxlint-disable-next-line no-control-regex
const COLOUR_CODE = /\u001b\[[\d;]{0,30}m/g;
const OUTER_FENCE = /^[\ufeff\u200b]*```(?:ya?ml|rst|md|markdown|te?xt)?\n/;

export function cleanText(raw: string): string {
  const text = withoutFence(withLineFeeds(raw.includes('\u001b') ? raw.replace(COLOUR_CODE, '') : raw));
  checkLineCount(text);
  return text
    .replace(/\f/g, ' ')
    .replace(/\u00a0/g, ' ')
    .replace(ODD_SPACE, ' ')
    .replace(NO_WIDTH, '');
}

/** Enough to tell what sort of document it is, at the same cost for any size. */
export function openingOf(text: string): string {
  return text.slice(0, OPENING);
}

function withoutFence(text: string): string {
  const fence = OUTER_FENCE.exec(text)?.[0];
  const close = fence ? text.indexOf('\n```') : -1;
  const isOuter = fence && close >= 0 && !/[^\s\u200b]/.test(text.slice(close + '\n```'.length));
  return isOuter ? text.slice(fence.length - 1, close) : text;
}
