/** Takes out what an editor, a browser, a terminal or a chat window adds to a text. Every line keeps its number. */

import { withLineFeeds } from './lines.ts';
import { checkLineCount } from './size-limits.ts';

export interface CleanText {
  /** The text, cut at some of its line breaks. */
  stretches: string[];
  /** Enough to tell what sort of document it is, at the same cost for any size. */
  opening: string;
}

const OPENING = 20_000;
const STRETCH = 8000;
const WIDE_CHARACTER = /[^\0-\xff]/;
const WIDE_SPACE = /[\u2007\u202f\u2028\u2029]/g;
const NO_WIDTH = /[\ufeff\u200b]/g;
// oxlint-disable-next-line no-control-regex
const COLOUR_CODE = /\u001b\[[\d;]{0,30}m/g;
const OUTER_FENCE = /^[\ufeff\u200b]*```(?:ya?ml|rst|md|markdown|te?xt)?\n/;

export function cleanText(raw: string): CleanText {
  const text = withoutFence(withLineFeeds(raw.includes('\u001b') ? raw.replace(COLOUR_CODE, '') : raw));
  checkLineCount(text);
  const stretches = (WIDE_CHARACTER.test(text) ? narrowStretches(text) : [text]).map(withPlainSpaces);
  const opening = stretches.slice(0, Math.ceil(OPENING / STRETCH)).join('\n');
  return { stretches, opening: opening.slice(0, OPENING) };
}

export function linesOf({ stretches }: CleanText): string[] {
  return ([] as string[]).concat(...stretches.map((stretch) => stretch.split('\n')));
}

/** The matches of a pattern that stays within a line. It is only run where `sign` is. */
export function matchesIn({ stretches }: CleanText, sign: string, pattern: RegExp): RegExpExecArray[] {
  return stretches.flatMap((stretch) => (stretch.includes(sign) ? [...stretch.matchAll(pattern)] : []));
}

function withoutFence(text: string): string {
  const fence = OUTER_FENCE.exec(text)?.[0];
  const close = fence ? text.indexOf('\n```') : -1;
  const isOuter = fence && close >= 0 && !/[^\s\u200b]/.test(text.slice(close + '\n```'.length));
  return isOuter ? text.slice(fence.length - 1, close) : text;
}

function withPlainSpaces(text: string): string {
  // Each of these searches is many times as fast as one pattern for them all.
  const plain = text.replaceAll('\u00a0', ' ').replaceAll('\f', ' ');
  return WIDE_CHARACTER.test(plain) ? plain.replace(WIDE_SPACE, ' ').replace(NO_WIDTH, '') : plain;
}

/**
 * For one dash or emoji, V8 keeps a whole text and all that is cut from it in two bytes a character, which makes every
 * later step slower. Decoding each stretch anew confines that to the stretches that need it.
 */
function narrowStretches(text: string): string[] {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
  const bytes = new Uint8Array(4 * STRETCH);
  const stretches: string[] = [];
  for (let start = 0; start <= text.length;) {
    const lineEnd = text.indexOf('\n', start + STRETCH);
    const stretch = text.slice(start, lineEnd === -1 ? text.length : lineEnd);
    const { read, written } = encoder.encodeInto(stretch, bytes);
    stretches.push(read === stretch.length ? decoder.decode(bytes.subarray(0, written)) : stretch);
    start += stretch.length + 1;
  }
  return stretches;
}
