/** Markdown within one paragraph, as plain text. One pass; it follows CommonMark for all that changelogs use. */

import { endOfMatch, literalPattern, matchAt } from '../../patterns.ts';
import { oneLine } from '../lines.ts';
import { Cutter, MARKS } from './cutter.ts';
import { Openers } from './openers.ts';

const ANY_MARK = new RegExp(`[${literalPattern(MARKS)}]`);
/** Titles are shorter than this, and seldom have a mark. */
const SHORT = 60;
const ESCAPABLE = new Set(new TextEncoder().encode('\n!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~'));
const DESTINATION =
  /\(\s?(?:<[^<>]*>|[^()\s]*(?:\([^()\s]{0,200}\)[^()\s]*){0,3})(?:\s(?:"[^"]{0,200}"|'[^']{0,200}'))?\s?\)/y;
const REFERENCE = /\[([^[\]]{0,200})\]/y;
const AUTOLINK = /<([a-z][a-z\d+.-]{1,30}:[^\s<>]*|[^\s<>@]{1,100}@[^\s<>]+)>/iy;
/** Only real HTML is dropped: `<name>` and `Vec<u8>` are what the author meant to say. */
const TAG =
  /<\/?(?:(a|b|i|u|s|em|strong|code|tt|kbd|samp|sub|sup|small|span|font|del|ins|mark|abbr|img)|br|hr|p|div|pre|details|summary|blockquote|center|picture|ul|ol|li|dl|dt|dd|table|thead|tbody|tr|td|th|h[1-6])(?:\s+[\w-]+(?:=(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))?){0,20}\s*\/?>/y;
const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z]{2,8}));/iy;
const ENTITIES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: ' ',
    ensp: ' ',
    emsp: ' ',
    ndash: '–',
    mdash: '—',
    hellip: '…',
    rarr: '→',
    larr: '←',
    copy: '©',
    lsquo: '‘',
    rsquo: '’',
    ldquo: '“',
    rdquo: '”',
  }),
);

interface Scan {
  source: string;
  cutter: Cutter;
  brackets: Openers;
  stars: Openers;
  underscores: Openers;
  tildes: Openers;
  /** Closing marks that are known not to come, so that nothing is looked for twice. */
  missing?: Set<string>;
  isDefined(label: string): boolean;
}

export interface InlineReader {
  /** With its spaces and line breaks as they are. */
  text(source: string): string;
  line(source: string): string;
}

/** For the paragraphs of one document. */
export function inlineReader(isDefined: (label: string) => boolean): InlineReader {
  const scan: Scan = {
    source: '',
    cutter: new Cutter(),
    brackets: new Openers(),
    stars: new Openers(),
    underscores: new Openers(),
    tildes: new Openers(),
    missing: undefined,
    isDefined,
  };
  return {
    text: (source) => cutMarks(scan, source).text(),
    line: (source) =>
      source.length < SHORT && !ANY_MARK.test(source) ? oneLine(source) : cutMarks(scan, source).line(),
  };
}

function cutMarks(scan: Scan, source: string): Cutter {
  const { cutter } = scan;
  scan.source = source;
  scan.missing = undefined;
  scan.brackets.clear();
  scan.stars.clear();
  scan.underscores.clear();
  scan.tildes.clear();
  cutter.open(source);
  for (let mark = cutter.keepPlain(); cutter.position < source.length; mark = cutter.keepPlain())
    readMark(scan, mark, cutter.position);
  return cutter;
}

/** Moves the cutter past what starts at `start`. */
function readMark(scan: Scan, mark: number, start: number): void {
  switch (mark) {
    case 0x60: // `
      return readCode(scan, start);
    case 0x5b: // [
      return keepOpener(scan.cutter, scan.brackets, start + 1);
    case 0x5d: // ]
      return readLinkEnd(scan, start);
    case 0x5c: // \
      return readEscape(scan, start);
    case 0x3c: // <
      return readAngle(scan, start);
    case 0x26: // &
      return readEntity(scan, start);
    case 0x2a: // *
      return readEmphasis(scan, scan.stars, start);
    case 0x5f: // _
      return readEmphasis(scan, scan.underscores, start);
    case 0x7e: // ~
      return readEmphasis(scan, scan.tildes, start);
    default:
      return scan.cutter.keepTo(start + 1);
  }
}

/** Keeps only the inner part of what ends at `end`. */
function unwrap(cutter: Cutter, from: number, to: number, end: number): void {
  cutter.skipTo(from);
  cutter.keepTo(to);
  cutter.skipTo(end);
}

function keepOpener(cutter: Cutter, openers: Openers, end: number): void {
  openers.add(cutter.position, cutter.kept, end - cutter.position);
  cutter.keepTo(end);
}

function runEnd(source: string, start: number): number {
  const mark = source.charCodeAt(start);
  let end = start + 1;
  while (end < source.length && source.charCodeAt(end) === mark) end++;
  return end;
}

function readEscape({ source, cutter }: Scan, start: number): void {
  if (start + 1 < source.length && ESCAPABLE.has(source.charCodeAt(start + 1))) cutter.skipTo(start + 1);
  cutter.keepTo(cutter.position + 1);
}

const LONGEST_CODE_MARK = 8;

function readCode(scan: Scan, start: number): void {
  const { source, cutter } = scan;
  const open = runEnd(source, start);
  const marks = source.slice(start, open);
  if (marks.length > LONGEST_CODE_MARK || scan.missing?.has(marks)) return cutter.keepTo(open);
  for (let close = source.indexOf(marks, open); close >= 0;) {
    const end = runEnd(source, close);
    if (end - close === marks.length) {
      const padding = source[open] === ' ' && source[close - 1] === ' ' ? 1 : 0;
      return unwrap(cutter, open + padding, close - padding, end);
    }
    close = source.indexOf(marks, end);
  }
  (scan.missing ??= new Set()).add(marks);
  cutter.keepTo(open);
}

function readLinkEnd(scan: Scan, start: number): void {
  const { source, cutter, brackets } = scan;
  const { position, kept, length } = brackets;
  if (length === 0) return cutter.keepTo(start + 1);
  brackets.take(1);
  const end = linkEnd(scan, position, start);
  if (end === 0) return cutter.keepTo(start + 1);
  const isImage = position > 0 && source[position - 1] === '!' && source[position - 2] !== '\\';
  cutter.erase(isImage ? kept - 1 : kept, isImage ? 2 : 1);
  cutter.skipTo(end);
}

/** The position after the link whose text lies between two brackets, or 0 if it is no link. */
function linkEnd({ source, isDefined }: Scan, open: number, close: number): number {
  const after = close + 1;
  const end = endOfMatch(DESTINATION, source, after);
  if (end > 0) return end;
  const text = close - open < 200 ? source.slice(open + 1, close) : '';
  const reference = matchAt(REFERENCE, source, after);
  if (reference && isDefined(reference[1] || text)) return after + reference[0].length;
  return isDefined(text) ? after : 0;
}

function readAngle(scan: Scan, start: number): void {
  const { source, cutter } = scan;
  if (source.startsWith('<!--', start) && !scan.missing?.has('-->')) {
    const close = source.indexOf('-->', start);
    if (close >= 0) return cutter.skipTo(close + 3);
    (scan.missing ??= new Set()).add('-->');
  }
  const tag = matchAt(TAG, source, start);
  if (tag) return tag[1] ? cutter.skipTo(TAG.lastIndex) : cutter.replaceTo(TAG.lastIndex, ' ');
  if (matchAt(AUTOLINK, source, start)) unwrap(cutter, start + 1, AUTOLINK.lastIndex - 1, AUTOLINK.lastIndex);
  else cutter.keepTo(start + 1);
}

function readEntity({ source, cutter }: Scan, start: number): void {
  const [whole = '', decimal, hex, name = ''] = matchAt(ENTITY, source, start) ?? [];
  const code = hex ? parseInt(hex, 16) : Number(decimal);
  const text = code >= 32 && code <= 0x10ffff ? String.fromCodePoint(code) : ENTITIES.get(name);
  if (text) cutter.replaceTo(start + whole.length, text.replace('\u200b', ''));
  else cutter.keepTo(start + 1);
}

const WORD = /[\p{L}\d]/u;

function readEmphasis({ source, cutter }: Scan, openers: Openers, start: number): void {
  const end = runEnd(source, start);
  const mark = source[start];
  const before = start > 0 ? source.charAt(start - 1) : ' ';
  const after = end < source.length ? source.charAt(end) : ' ';
  const followsWord = WORD.test(before);
  const leadsWord = WORD.test(after);
  if (mark === '~' ? end - start !== 2 : mark === '_' && followsWord && leadsWord) return cutter.keepTo(end);
  // `**Note:**text` is not bold by the letter of CommonMark, but it is meant to be.
  const isBold = mark === '*' && end - start > 1;
  const opens = after.trim() !== '' && !(followsWord && (mark === '_' || !leadsWord));
  const closes = before.trim() !== '' && (isBold || !(leadsWord && (mark === '_' || !followsWord)));

  while (closes && cutter.position < end && openers.length > 0) {
    const paired = Math.min(openers.length, end - cutter.position);
    cutter.erase(openers.kept + openers.length - paired, paired);
    cutter.skipTo(cutter.position + paired);
    openers.take(paired);
  }
  if (opens && cutter.position < end) keepOpener(cutter, openers, end);
  else cutter.keepTo(end);
}
