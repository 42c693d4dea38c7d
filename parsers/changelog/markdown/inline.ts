/** Markdown within one paragraph, as plain text. One pass; it follows CommonMark for all that changelogs use. */

import { matchAt } from '../../patterns.ts';

const SPECIAL = /[\\`[\]<&*~]|_(?:(?![a-zA-Z\d])|(?<![a-zA-Z\d]_))/g;
const SIMPLE_LINK = /(?<!!)\[[^\\`[\]<&*~_]*\]\([^()\s]*\)/y;
const PUNCTUATION = /[!-/:-@[-`{-~]/;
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

type EmphasisMark = '*' | '_' | '~';

interface Scan {
  source: string;
  /** The text up to the last opening mark. Each such mark has a piece of its own, emptied when its partner is found. */
  pieces: string[];
  /** The text after it. */
  tail: string;
  brackets: { piece: number; position: number }[];
  /** The pieces that may yet open emphasis. */
  emphasis?: Record<EmphasisMark, number[]>;
  /** Closing marks that are known not to come, so that nothing is looked for twice. */
  missing?: Set<string>;
  isDefined(label: string): boolean;
}

export function inlineText(source: string, isDefined: (label: string) => boolean): string {
  const scan: Scan = { source, pieces: [], tail: '', brackets: [], isDefined };
  let position = 0;
  for (SPECIAL.lastIndex = 0; SPECIAL.test(source); SPECIAL.lastIndex = position) {
    const start = SPECIAL.lastIndex - 1;
    scan.tail += source.slice(position, start);
    position = readSpecial(scan, start);
  }
  let text = '';
  for (const piece of scan.pieces) text += piece;
  return text + scan.tail + source.slice(position);
}

/** Adds the text of what starts at `start`, and gives the position after it. */
function readSpecial(scan: Scan, start: number): number {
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
    default:
      return readEmphasis(scan, start);
  }
}

function emit(scan: Scan, text: string, end: number): number {
  scan.tail += text;
  return end;
}

/** Gives the index of the mark's piece. */
function emitOpening(scan: Scan, mark: string): number {
  scan.pieces.push(scan.tail, mark);
  scan.tail = '';
  return scan.pieces.length - 1;
}

function runEnd(source: string, start: number): number {
  let end = start + 1;
  while (source[end] === source[start]) end++;
  return end;
}

function readEscape(scan: Scan, start: number): number {
  const next = scan.source[start + 1] ?? '';
  return PUNCTUATION.test(next) || next === '\n' ? emit(scan, next, start + 2) : emit(scan, '\\', start + 1);
}

const LONGEST_CODE_MARK = 8;

function readCode(scan: Scan, start: number): number {
  const { source } = scan;
  const open = runEnd(source, start);
  const marks = source.slice(start, open);
  if (marks.length > LONGEST_CODE_MARK || scan.missing?.has(marks)) return emit(scan, marks, open);
  for (let close = source.indexOf(marks, open); close >= 0;) {
    const end = runEnd(source, close);
    if (end - close === marks.length) {
      const padding = source[open] === ' ' && source[close - 1] === ' ' ? 1 : 0;
      return emit(scan, source.slice(open + padding, close - padding), end);
    }
    close = source.indexOf(marks, end);
  }
  (scan.missing ??= new Set()).add(marks);
  return emit(scan, marks, open);
}

function readLinkStart(scan: Scan, start: number): number {
  const { source } = scan;
  SIMPLE_LINK.lastIndex = start;
  if (SIMPLE_LINK.test(source))
    return emit(scan, source.slice(start + 1, source.indexOf(']', start)), SIMPLE_LINK.lastIndex);
  scan.brackets.push({ piece: emitOpening(scan, '['), position: start });
  return start + 1;
}

function readLinkEnd(scan: Scan, start: number): number {
  const opener = scan.brackets.pop();
  const end = opener && linkEnd(scan, opener.position, start);
  if (!opener || !end) return emit(scan, ']', start + 1);
  scan.pieces[opener.piece] = '';
  const before = scan.pieces[opener.piece - 1];
  const isImage = before?.endsWith('!') && scan.source[opener.position - 2] !== '\\';
  if (before && isImage) scan.pieces[opener.piece - 1] = before.slice(0, -1);
  return end;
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

function readAngle(scan: Scan, start: number): number {
  const { source } = scan;
  if (source.startsWith('<!--', start) && !scan.missing?.has('-->')) {
    const close = source.indexOf('-->', start);
    if (close >= 0) return close + 3;
    (scan.missing ??= new Set()).add('-->');
  }
  const tag = matchAt(TAG, source, start);
  if (tag) return emit(scan, tag[1] ? '' : ' ', start + tag[0].length);
  const link = matchAt(AUTOLINK, source, start);
  return link ? emit(scan, link[1] ?? '', start + link[0].length) : emit(scan, '<', start + 1);
}

function readEntity(scan: Scan, start: number): number {
  const [whole = '', decimal, hex, name = ''] = matchAt(ENTITY, scan.source, start) ?? [];
  const code = hex ? parseInt(hex, 16) : Number(decimal);
  const text = code >= 32 && code <= 0x10ffff ? String.fromCodePoint(code) : ENTITIES.get(name);
  return text ? emit(scan, text.replace('\u200b', ''), start + whole.length) : emit(scan, '&', start + 1);
}

const WORD = /[\p{L}\d]/u;

function readEmphasis(scan: Scan, start: number): number {
  const { source, pieces } = scan;
  const end = runEnd(source, start);
  const mark = source[start] as EmphasisMark;
  let run = source.slice(start, end);
  if (mark === '~' && run.length !== 2) return emit(scan, run, end);
  const before = source[start - 1] ?? ' ';
  const after = source[end] ?? ' ';
  // `**Note:**text` is not bold by the letter of CommonMark, but it is meant to be.
  const isBold = mark === '*' && run.length > 1;
  const opens = after.trim() !== '' && !(WORD.test(before) && (mark === '_' || !WORD.test(after)));
  const closes = before.trim() !== '' && (isBold || !(WORD.test(after) && (mark === '_' || !WORD.test(before))));

  const openers = (scan.emphasis ??= { '*': [], _: [], '~': [] })[mark];
  for (let opener = openers.at(-1); closes && run && opener !== undefined; opener = openers.at(-1)) {
    const opening = pieces[opener] ?? '';
    pieces[opener] = opening.slice(run.length);
    run = run.slice(opening.length);
    if (!pieces[opener]) openers.pop();
  }
  if (!run || !opens) return emit(scan, run, end);
  openers.push(emitOpening(scan, run));
  return end;
}
