/** Markdown within one paragraph, as plain text. One pass; it follows CommonMark for all that changelogs use. */

import { decodeHTMLStrict } from 'entities/decode';
import { endOfMatch, matchAt } from '../../patterns.ts';

/** A character that may be markup. An underscore inside a word never is. */
const MARK = /[\\`[\]<&*~]|_(?:(?<![a-z\d]_)|(?![a-z\d]))/g;
const ESCAPABLE = '\n!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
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
  /** The text so far. An opening mark is a part of its own, which is emptied once its partner is found. */
  parts: string[];
  /** Opening brackets and emphasis marks that have no partner yet, by their character. */
  openers: Record<string, { position: number; part: number }[]>;
  /** Closing marks that are known not to come, so that nothing is looked for twice. */
  missing?: Set<string>;
}

/** Spaces and line breaks stay as they are. */
export function inlineText(source: string, options: InlineOptions): string {
  let afterMark = endOfMatch(MARK, source);
  if (afterMark === 0) return source;
  const scan: Scan = { source, options, parts: [], openers: {} };
  let position = 0;
  for (; afterMark > 0; afterMark = endOfMatch(MARK, source, position)) {
    scan.parts.push(source.slice(position, afterMark - 1));
    position = readMark(scan, afterMark - 1);
  }
  scan.parts.push(source.slice(position));
  return scan.parts.join('');
}

/** Each reader adds the text of what starts at `start`, and returns the position after it. */
function readMark(scan: Scan, start: number): number {
  switch (scan.source[start]) {
    case '`':
      return readCode(scan, start);
    case '[':
      return keepOpener(scan, start, start + 1);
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

function add({ parts }: Scan, text: string, end: number): number {
  parts.push(text);
  return end;
}

function keep(scan: Scan, start: number, end: number = start + 1): number {
  return add(scan, scan.source.slice(start, end), end);
}

function keepOpener(scan: Scan, start: number, end: number): number {
  (scan.openers[scan.source.charAt(start)] ??= []).push({ position: start, part: scan.parts.length });
  return keep(scan, start, end);
}

function runEnd(source: string, start: number): number {
  let end = start + 1;
  while (source[end] === source[start]) end++;
  return end;
}

function readEscape(scan: Scan, start: number): number {
  const next = scan.source[start + 1];
  return next && ESCAPABLE.includes(next) ? add(scan, next, start + 2) : keep(scan, start);
}

function readCode(scan: Scan, start: number): number {
  const { source, options } = scan;
  const open = runEnd(source, start);
  const marks = source.slice(start, open);
  if (marks.length > LONGEST_CODE_MARK || scan.missing?.has(marks)) return keep(scan, start, open);
  for (let close = source.indexOf(marks, open); close >= 0;) {
    const end = runEnd(source, close);
    if (end - close === marks.length) {
      const padding = source[open] === ' ' && source[close - 1] === ' ' ? 1 : 0;
      return add(scan, options.codeMark + source.slice(open + padding, close - padding) + options.codeMark, end);
    }
    close = source.indexOf(marks, end);
  }
  (scan.missing ??= new Set()).add(marks);
  return keep(scan, start, open);
}

function readLinkEnd(scan: Scan, start: number): number {
  const { source, parts } = scan;
  const opener = scan.openers['[']?.pop();
  const end = opener ? linkEnd(scan, opener.position, start) : 0;
  if (!opener || end === 0) return keep(scan, start);
  const { position, part } = opener;
  parts[part] = '';
  const isImage = source[position - 1] === '!' && source[position - 2] !== '\\';
  if (isImage) parts[part - 1] = parts[part - 1]?.slice(0, -1) ?? '';
  return end;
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
    if (close >= 0) return close + '-->'.length;
    (scan.missing ??= new Set()).add('-->');
  }
  const tag = matchAt(TAG, source, start);
  if (tag?.[1] === 'code') return add(scan, options.codeMark, TAG.lastIndex);
  if (tag) return add(scan, tag[1] ? '' : ' ', TAG.lastIndex);
  const address = matchAt(AUTOLINK, source, start)?.[1];
  return address ? add(scan, address, AUTOLINK.lastIndex) : keep(scan, start);
}

function readEntity(scan: Scan, start: number): number {
  const entity = matchAt(ENTITY, scan.source, start)?.[0];
  const text = entity && decodeHTMLStrict(entity);
  // A control character, such as `&#27;`, stays as it is written.
  if (!entity || !text || /\p{Cc}/u.test(text)) return keep(scan, start);
  return add(scan, text.replace(/\s/, ' ').replace('\u200b', ''), start + entity.length);
}

function readEmphasis(scan: Scan, start: number): number {
  const { source, parts } = scan;
  const end = runEnd(source, start);
  const mark = source.charAt(start);
  const before = source[start - 1] ?? ' ';
  const after = source[end] ?? ' ';
  const followsWord = WORD.test(before);
  const leadsWord = WORD.test(after);
  if (mark === '~' ? end - start !== 2 : mark === '_' && followsWord && leadsWord) return keep(scan, start, end);
  // `**Note:**text` is not bold by the letter of CommonMark, but it is meant to be.
  const isBold = mark === '*' && end - start > 1;
  const opens = after.trim() !== '' && !(followsWord && (mark === '_' || !leadsWord));
  const closes = before.trim() !== '' && (isBold || !(leadsWord && (mark === '_' || !followsWord)));

  const openers = closes ? scan.openers[mark] : undefined;
  let position = start;
  for (let opener = openers?.at(-1); opener && position < end; opener = openers?.at(-1)) {
    const waiting = parts[opener.part] ?? '';
    const paired = Math.min(waiting.length, end - position);
    parts[opener.part] = waiting.slice(paired);
    position += paired;
    if (paired === waiting.length) openers?.pop();
  }
  return opens && position < end ? keepOpener(scan, position, end) : keep(scan, position, end);
}
