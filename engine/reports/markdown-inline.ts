/**
 * Writes one line of Markdown that reads back as the same words, and does nothing more on a code host. General
 * Markdown writers leave live what hosts act on, such as `@name`.
 */

import type { PhrasingContent } from 'mdast';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { linkWords } from './link-words.ts';
import { printable } from './printable.ts';

/** `written` is Markdown already. */
type Piece = { type: 'text' | 'code' | 'written'; value: string };

/**
 * What hosts make live, and backslashes do not stop: mentions, numbers that would link to the reader's own issues,
 * emoji codes, and bare addresses, which swallow the backslashes after them. Such a word is set as code.
 */
const LIVE = /@[\w/]|#\d|GH-\d|:\/\/|www\.|(?<![a-z\d]):[\w+-]+:/i;
const WORD_IN_PUNCTUATION = /^([(["']*)(.*?)([)\]"'.,;!?]{0,4})$/;
const SPECIAL = /[\\`*[\]<|$]|(?<! )~|&(?=#|\w+;)|!$|(?<![a-z\d])_|_(?![a-z\d])/gi;
/** Ends just before the character that would make a line a list item, a heading or a quote. */
const BLOCK_START = /^(\d{1,9}(?=[.)](?: |$))|(?=[-+=:#>]))/;
const WRAPPERS: ReadonlyMap<string, string> = new Map([
  ['strong', '**'],
  ['emphasis', '*'],
  ['delete', '~~'],
]);

export function markdownLine(nodes: readonly PhrasingContent[]): string {
  return write(nodes.flatMap((node) => piecesOf(node, false)))
    .trim()
    .replace(/(?<!\\)#$/, '\\#')
    .replace(BLOCK_START, '$1\\');
}

function piecesOf(node: PhrasingContent, wrapped: boolean): Piece[] {
  if (node.type === 'inlineCode') return codePieces(oneLine(node.value));
  if (node.type === 'link') return [{ type: 'written', value: writeLink(linkWords(node), node.url) }];
  if (!('children' in node)) return [{ type: 'text', value: oneLine(textOf(node)) }];

  const pieces = node.children.flatMap((child) => piecesOf(child, true));
  const wrapper = WRAPPERS.get(node.type);
  const inner = write(pieces);
  if (wrapped || !wrapper || inner === '' || inner !== inner.trim()) return pieces;
  return [{ type: 'written', value: wrapper + inner + wrapper }];
}

function write(pieces: readonly Piece[]): string {
  return joined(joined(pieces).flatMap(withoutLiveWords))
    .map(({ type, value }) => (type === 'text' ? escaped(value) : type === 'code' ? codeSpan(value) : value))
    .join('');
}

/** Two texts may spell something live together, and the backticks of two code spans would run into each other. */
function joined(pieces: readonly Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const { type, value } of pieces) {
    const last = result.at(-1);
    if (last?.type === type) last.value += value;
    else if (value !== '') result.push({ type, value });
  }
  return result;
}

function withoutLiveWords(piece: Piece): Piece[] {
  if (piece.type !== 'text' || !LIVE.test(piece.value)) return [piece];
  return piece.value.split(/( )/).flatMap((word): Piece[] => {
    if (!LIVE.test(word)) return [{ type: 'text', value: word }];
    const [, before = '', core = '', after = ''] = WORD_IN_PUNCTUATION.exec(word) ?? [];
    const [opening, code, closing] = LIVE.test(core) ? [before, core, after] : ['', word, ''];
    return [{ type: 'text', value: opening }, ...codePieces(code), { type: 'text', value: closing }];
  });
}

/** In a table, a bar ends the cell even inside code. */
function codePieces(value: string): Piece[] {
  return value.split(/(\|)/).map((part) => ({ type: part === '|' ? 'text' : 'code', value: part }));
}

function writeLink(words: readonly PhrasingContent[], url: string): string {
  const label = oneLine(words.map(textOf).join(''));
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
  const fence = fenceFor(code, 1);
  const padding = /^[ `]|[ `]$/.test(code) && code.trim() !== '' ? ' ' : '';
  return fence + padding + code + padding + fence;
}

/** More backticks than any run of them in `code`. */
export function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function oneLine(text: string): string {
  return printable(text).replace(/[\n\t]+/g, ' ');
}
