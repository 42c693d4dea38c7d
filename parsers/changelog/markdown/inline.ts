/** Markdown within one paragraph, as plain text. One pass; it follows CommonMark for all that changelogs use. */

import { matchAt } from '../../patterns.ts';
import { oneLine } from '../lines.ts';
import { Cutter, stopsAt } from './cutter.ts';

const MARKS = stopsAt('\\`[]<&*~_');
const ANY_MARK = /[\\`[<&*~_]/;
/** Titles are shorter than this, and seldom have a mark. */
const SHORT = 60;
/** Nearly every link is of this sort, which need not be read mark by mark. */
const SIMPLE_LINK = /(?<!!)\[[^\\`[\]<&*~_]*\]\([*-~!-']*\)/y;
const ESCAPABLE = new Set(new TextEncoder().encode('\n!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~'));
const DESTINATION =
  /\(\s?(?:<[^<>]{0,2000}>|[^()\s]{0,2000}(?:\([^()\s]{0,200}\)[^()\s]{0,200}){0,3})(?:\s(?:"[^"]{0,200}"|'[^']{0,200}'))?\s?\)/y;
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

type OpeningMark = '[' | '*' | '_' | '~';

/** A bracket or a run of emphasis marks. It is kept, and erased once its partner is found. */
interface Opener {
  /** Its place in the source, and in the text. */
  position: number;
  kept: number;
  length: number;
  earlier: Opener | undefined;
}

interface Scan {
  source: string;
  cutter: Cutter;
  /** The latest of each mark that still waits for its partner. */
  openers?: Record<OpeningMark, Opener | undefined>;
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
  const scan: Scan = { source: '', cutter: new Cutter(), openers: undefined, missing: undefined, isDefined };
  return {
    text: (source) => cutMarks(scan, source).text(),
    line: (source) =>
      source.length < SHORT && !ANY_MARK.test(source) ? oneLine(source) : cutMarks(scan, source).line(),
  };
}

function cutMarks(scan: Scan, source: string): Cutter {
  const { cutter } = scan;
  scan.source = source;
  scan.openers = scan.missing = undefined;
  cutter.open(source);
  for (cutter.keepUntil(MARKS); cutter.position < source.length; cutter.keepUntil(MARKS))
    readMark(scan, cutter.position);
  return cutter;
}

/** Moves the cutter past what starts at `start`. */
function readMark(scan: Scan, start: number): void {
  switch (scan.source[start]) {
    case '`':
      return readCode(scan, start);
    case '[':
      return readLinkStart(scan, start);
    case ']':
      return readLinkEnd(scan, start);
    case '\\':
      return readEscape(scan, start);
    case '<':
      return readAngle(scan, start);
    case '&':
      return readEntity(scan, start);
    case '*':
    case '_':
    case '~':
      return readEmphasis(scan, start);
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

function keepOpener(scan: Scan, mark: OpeningMark, end: number): void {
  const { position, kept } = scan.cutter;
  const openers = (scan.openers ??= { '[': undefined, '*': undefined, _: undefined, '~': undefined });
  openers[mark] = { position, kept, length: end - position, earlier: openers[mark] };
  scan.cutter.keepTo(end);
}

function takeOpener({ openers }: Scan, mark: OpeningMark): Opener | undefined {
  const opener = openers?.[mark];
  if (opener) openers[mark] = opener.earlier;
  return opener;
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

function readLinkStart(scan: Scan, start: number): void {
  const { source, cutter } = scan;
  SIMPLE_LINK.lastIndex = start;
  if (SIMPLE_LINK.test(source)) unwrap(cutter, start + 1, source.indexOf(']', start), SIMPLE_LINK.lastIndex);
  else keepOpener(scan, '[', start + 1);
}

function readLinkEnd(scan: Scan, start: number): void {
  const { source, cutter } = scan;
  const opener = takeOpener(scan, '[');
  const end = opener && linkEnd(scan, opener.position, start);
  if (!opener || !end) return cutter.keepTo(start + 1);
  const isImage = source[opener.position - 1] === '!' && source[opener.position - 2] !== '\\';
  cutter.erase(isImage ? opener.kept - 1 : opener.kept, isImage ? 2 : 1);
  cutter.skipTo(end);
}

/** The position after the link whose text lies between two brackets, if it is a link. */
function linkEnd({ source, isDefined }: Scan, open: number, close: number): number | undefined {
  const after = close + 1;
  const destination = matchAt(DESTINATION, source, after);
  if (destination) return after + destination[0].length;
  const text = close - open < 200 ? source.slice(open + 1, close) : '';
  const reference = matchAt(REFERENCE, source, after);
  if (reference && isDefined(reference[1] || text)) return after + reference[0].length;
  return isDefined(text) ? after : undefined;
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

function readEmphasis(scan: Scan, start: number): void {
  const { source, cutter } = scan;
  const end = runEnd(source, start);
  const mark = source[start] as OpeningMark;
  const before = start > 0 ? source.charAt(start - 1) : ' ';
  const after = end < source.length ? source.charAt(end) : ' ';
  const [followsWord, leadsWord] = [WORD.test(before), WORD.test(after)];
  if (mark === '~' ? end - start !== 2 : mark === '_' && followsWord && leadsWord) return cutter.keepTo(end);
  // `**Note:**text` is not bold by the letter of CommonMark, but it is meant to be.
  const isBold = mark === '*' && end - start > 1;
  const opens = after.trim() !== '' && !(followsWord && (mark === '_' || !leadsWord));
  const closes = before.trim() !== '' && (isBold || !(leadsWord && (mark === '_' || !followsWord)));

  for (let opener; closes && cutter.position < end && (opener = scan.openers?.[mark]);) {
    const paired = Math.min(opener.length, end - cutter.position);
    opener.length -= paired;
    cutter.erase(opener.kept + opener.length, paired);
    cutter.skipTo(cutter.position + paired);
    if (opener.length === 0) takeOpener(scan, mark);
  }
  if (opens && cutter.position < end) keepOpener(scan, mark, end);
  else cutter.keepTo(end);
}
