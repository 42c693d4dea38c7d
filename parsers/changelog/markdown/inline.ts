/** Markdown within one paragraph, as plain text. One pass; it follows CommonMark for all that changelogs use. */

import { decodeHTMLStrict } from 'entities/decode';
import { endOfMatch, matchAt } from '../../patterns.ts';

/** A character that may be markup. An underscore inside a word never is. */
const MARK = /[\\`[\]<&*~]|_(?:(?<![a-z\d]_)|(?![a-z\d]))/g;
const ESCAPABLE = new Set('\n!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~');
const DESTINATION =
  /\(\s?(?:<[^<>]*>|[^()\s]*(?:\([^()\s]{0,200}\)[^()\s]*){0,3})(?:\s(?:"[^"]{0,200}"|'[^']{0,200}'))?\s?\)/y;
const REFERENCE = /\[([^[\]]{0,200})\]/y;
const AUTOLINK = /<([a-z][a-z\d+.-]{1,30}:[^\s<>]*|[^\s<>@]{1,100}@[^\s<>]+)>/iy;
/** Only real HTML is dropped: `<name>` and `Vec<u8>` are what the author meant to say. */
const TAG =
  /<\/?(?:(a|b|i|u|s|em|strong|code|tt|kbd|samp|sub|sup|small|span|font|del|ins|mark|abbr|img)|br|hr|p|div|pre|details|summary|blockquote|center|picture|ul|ol|li|dl|dt|dd|table|thead|tbody|tr|td|th|h[1-6])(?:\s+[\w-]+(?:=(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))?){0,20}\s*\/?>/y;
const ENTITY = /&#?[a-z\d]{1,31};/iy;
const WORD = /[\p{L}\d]/u;
const LONGEST_CODE_MARK = 8;

export interface InlineOptions {
  isDefined(label: string): boolean;
  /** What stands on both sides of code in the result. */
  codeMark: string;
}

interface Scan {
  source: string;
  options: InlineOptions;
  /** The source before this position is in `parts`. */
  copied: number;
  /** The text so far. An opening mark is a part of its own, which is emptied once its partner is found. */
  parts: string[];
  /** The last opening bracket that has no partner yet. */
  bracket: Opener | undefined;
  /** The same for each emphasis mark. */
  emphasis: Record<string, Opener | undefined> | undefined;
  /** Closing marks that are known not to come, so that nothing is looked for twice. */
  missing?: Set<string>;
}

interface Opener {
  position: number;
  part: number;
  previous: Opener | undefined;
}

/** Spaces and line breaks stay as they are. */
export function inlineText(source: string, options: InlineOptions): string {
  let afterMark = endOfMatch(MARK, source);
  if (afterMark === 0) return source;
  const scan: Scan = {
    source,
    options,
    copied: 0,
    parts: [],
    bracket: undefined,
    emphasis: undefined,
    missing: undefined,
  };
  while (afterMark > 0) afterMark = endOfMatch(MARK, source, readMark(scan, afterMark - 1));
  replace(scan, source.length, source.length);
  return scan.parts.join('');
}

/** Each reader returns the position after what starts at `start`. What it does not `replace` stays as it is written. */
function readMark(scan: Scan, start: number): number {
  switch (scan.source[start]) {
    case '`':
      return readCode(scan, start);
    case '[':
      scan.bracket = keepOpener(scan, start, start + 1, scan.bracket);
      return start + 1;
    case ']':
      return readLinkEnd(scan, start);
    case '\\':
      return readEscape(scan, start);
    case '<':
      return readAngle(scan, start);
    case '&':
      return readEntity(scan, start);
    default:
      return readEmphasis(scan, start);
  }
}

function replace(scan: Scan, start: number, end: number, text: string = ''): number {
  if (start > scan.copied) scan.parts.push(scan.source.slice(scan.copied, start));
  if (text) scan.parts.push(text);
  return (scan.copied = end);
}

function keepOpener(scan: Scan, start: number, end: number, previous: Opener | undefined): Opener {
  replace(scan, start, end, scan.source.slice(start, end));
  return { position: start, part: scan.parts.length - 1, previous };
}

function runEnd(source: string, start: number): number {
  let end = start + 1;
  while (source[end] === source[start]) end++;
  return end;
}

function readEscape(scan: Scan, start: number): number {
  const next = scan.source[start + 1];
  return next && ESCAPABLE.has(next) ? replace(scan, start, start + 1) + 1 : start + 1;
}

function readCode(scan: Scan, start: number): number {
  const { source, options } = scan;
  const open = runEnd(source, start);
  const marks = source.slice(start, open);
  if (marks.length > LONGEST_CODE_MARK || scan.missing?.has(marks)) return open;
  for (let close = source.indexOf(marks, open); close >= 0;) {
    const end = runEnd(source, close);
    if (end - close === marks.length) {
      const padding = source[open] === ' ' && source[close - 1] === ' ' ? 1 : 0;
      return replace(
        scan,
        start,
        end,
        options.codeMark + source.slice(open + padding, close - padding) + options.codeMark,
      );
    }
    close = source.indexOf(marks, end);
  }
  (scan.missing ??= new Set()).add(marks);
  return open;
}

function readLinkEnd(scan: Scan, start: number): number {
  const { source, parts } = scan;
  const opener = scan.bracket;
  scan.bracket = opener?.previous;
  const end = opener ? linkEnd(scan, opener.position, start) : 0;
  if (!opener || end === 0) return start + 1;
  const { position, part } = opener;
  parts[part] = '';
  const isImage = source[position - 1] === '!' && source[position - 2] !== '\\';
  if (isImage) parts[part - 1] = parts[part - 1]?.slice(0, -1) ?? '';
  return replace(scan, start, end);
}

/** The position after the link whose text lies between two brackets, or 0 if it is no link. */
function linkEnd({ source, options }: Scan, open: number, close: number): number {
  const after = close + 1;
  const end = endOfMatch(DESTINATION, source, after);
  if (end > 0) return end;
  const text = close - open < 200 ? source.slice(open + 1, close) : '';
  const reference = matchAt(REFERENCE, source, after);
  if (reference && options.isDefined(reference[1] || text)) return after + reference[0].length;
  return options.isDefined(text) ? after : 0;
}

function readAngle(scan: Scan, start: number): number {
  const { source, options } = scan;
  if (source.startsWith('<!--', start) && !scan.missing?.has('-->')) {
    const close = source.indexOf('-->', start);
    if (close >= 0) return replace(scan, start, close + '-->'.length);
    (scan.missing ??= new Set()).add('-->');
  }
  const tag = matchAt(TAG, source, start);
  if (tag?.[1] === 'code') return replace(scan, start, TAG.lastIndex, options.codeMark);
  if (tag) return replace(scan, start, TAG.lastIndex, tag[1] ? '' : ' ');
  const address = matchAt(AUTOLINK, source, start)?.[1];
  return address ? replace(scan, start, AUTOLINK.lastIndex, address) : start + 1;
}

function readEntity(scan: Scan, start: number): number {
  const entity = matchAt(ENTITY, scan.source, start)?.[0];
  const text = entity && decodeHTMLStrict(entity);
  // A control character, such as `&#27;`, stays as it is written.
  if (!entity || !text || /\p{Cc}/u.test(text)) return start + 1;
  return replace(scan, start, start + entity.length, text.replace(/\s/, ' ').replace('\u200b', ''));
}

function readEmphasis(scan: Scan, start: number): number {
  const { source, parts } = scan;
  const end = runEnd(source, start);
  const mark = source.charAt(start);
  const before = source[start - 1] ?? ' ';
  const after = source[end] ?? ' ';
  const followsWord = WORD.test(before);
  const leadsWord = WORD.test(after);
  if (mark === '~' ? end - start !== 2 : mark === '_' && followsWord && leadsWord) return end;
  // `**Note:**text` is not bold by the letter of CommonMark, but it is meant to be.
  const isBold = mark === '*' && end - start > 1;
  const opens = after.trim() !== '' && !(followsWord && (mark === '_' || !leadsWord));
  const closes = before.trim() !== '' && (isBold || !(leadsWord && (mark === '_' || !followsWord)));

  const openers = (scan.emphasis ??= {});
  let position = start;
  for (let opener = openers[mark]; closes && opener && position < end; opener = openers[mark]) {
    const waiting = parts[opener.part] ?? '';
    const paired = Math.min(waiting.length, end - position);
    parts[opener.part] = waiting.slice(paired);
    position = replace(scan, position, position + paired);
    if (paired === waiting.length) openers[mark] = opener.previous;
  }
  if (opens && position < end) openers[mark] = keepOpener(scan, position, end, openers[mark]);
  return end;
}
