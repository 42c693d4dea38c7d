/**
 * Writes one line of Markdown that reads back as the same words, and does nothing more on a code host. General
 * Markdown writers leave live what hosts act on, such as `@name`.
 */

import type { PhrasingContent } from 'mdast';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { printable, printableLine } from '../printable.ts';
import { linkWords } from './link-words.ts';

/** `written` is Markdown already. */
type Piece = { type: 'text' | 'code' | 'written'; value: string };

/**
 * What hosts make live, and backslashes do not stop: mentions, numbers that would link to the reader's own issues,
 * emoji codes, and bare addresses, which swallow the backslashes after them. Such a word is set as code.
 */
const LIVE = /@[\w/]|#\d|GH-\d|:\/\/|www\.|(?<![a-z\d]):[\w+-]+:/i;
const WORD_IN_PUNCTUATION = /^([(["']*)(.*?)([)\]"',;!?]{0,4}(?:(?<!www)\.)?)$/i;
const SPECIAL = /[\\`*[\]<|$]|(?<! )~|&(?=#|\w+;)|!$|(?<![a-z\d])_|_(?![a-z\d])/gi;
/** Ends just before the character that would make a line a list item, a heading or a quote. */
const BLOCK_START = /^(\d{1,9}(?=[.)](?: |$))|(?=[-+=:#>]))/;
const WRAPPERS: ReadonlyMap<string, string> = new Map([
  ['strong', '**'],
  ['emphasis', '*'],
  ['delete', '~~'],
]);

export function markdownLine(nodes: readonly PhrasingContent[]): string {
  const line = write(piecesOf(nodes, false)).trim().replace(BLOCK_START, '$1\\');
  // A heading drops the signs at its end.
  return line.endsWith('#') && !line.endsWith('\\#') ? `${line.slice(0, -1)}\\#` : line;
}

function piecesOf(nodes: readonly PhrasingContent[], wrapped: boolean): Piece[] {
  const pieces: Piece[] = [];
  for (const node of nodes) {
    if (node.type === 'inlineCode') addCode(pieces, printableLine(node.value));
    else if (node.type === 'link') add(pieces, 'written', writeLink(linkWords(node), node.url));
    else if ('children' in node)
      addWrapped(pieces, piecesOf(node.children, true), wrapped ? '' : WRAPPERS.get(node.type));
    else add(pieces, 'text', printableLine(textOf(node)));
  }
  return pieces;
}

/** Neighbours of one type are joined: two texts may spell something live, and two code spans would run together. */
function add(pieces: Piece[], type: Piece['type'], value: string): void {
  const last = pieces.at(-1);
  if (last?.type === type) last.value += value;
  else if (value !== '') pieces.push({ type, value });
}

/** In a table, a bar ends the cell even inside code. */
function addCode(pieces: Piece[], code: string): void {
  if (!code.includes('|')) return add(pieces, 'code', code);
  for (const part of code.split(/(\|)/)) add(pieces, part === '|' ? 'text' : 'code', part);
}

function addWrapped(pieces: Piece[], inner: Piece[], wrapper = ''): void {
  const written = wrapper && write(inner);
  if (written !== '' && written === written.trim()) add(pieces, 'written', wrapper + written + wrapper);
  else for (const { type, value } of inner) add(pieces, type, value);
}

function addLiveText(pieces: Piece[], text: string): void {
  for (const word of text.split(/( )/)) {
    const [, before = '', core = '', after = ''] = WORD_IN_PUNCTUATION.exec(word) ?? [];
    if (!LIVE.test(core)) {
      add(pieces, 'text', word);
      continue;
    }
    add(pieces, 'text', before);
    addCode(pieces, core);
    add(pieces, 'text', after);
  }
}

function write(pieces: readonly Piece[]): string {
  const inert: Piece[] = [];
  for (const { type, value } of pieces) {
    if (type === 'text' && LIVE.test(value)) addLiveText(inert, value);
    else add(inert, type, value);
  }
  return inert
    .map(({ type, value }) => (type === 'text' ? escaped(value) : type === 'code' ? codeSpan(value) : value))
    .join('');
}

function writeLink(words: readonly PhrasingContent[], url: string): string {
  const label = printableLine(words.map(textOf).join(''));
  const address = printable(url).replace(/[\s<>\\|`()]|&(?=#|\w+;)/g, percentEncoded);
  return label === address ? `<${address}>` : `[${escaped(label)}](${address})`;
}

function percentEncoded(character: string): string {
  return Array.from(Buffer.from(character), (byte) => `%${byte.toString(16).padStart(2, '0').toUpperCase()}`).join('');
}

function escaped(text: string): string {
  return text.replace(SPECIAL, '\\$&');
}

function codeSpan(code: string): string {
  const fence = code.includes('`') ? fenceFor(code, 1) : '`';
  const padding = /^[ `]|[ `]$/.test(code) && code.trim() !== '' ? ' ' : '';
  return fence + padding + code + padding + fence;
}

/** More backticks than any run of them in `code`. */
export function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
