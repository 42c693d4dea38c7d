/** Cuts a Jinja template into its tags, and an expression into its tokens. Any text can be cut, valid or not. */

import { matchAt } from '../../patterns.ts';
import type { Span } from '../model.ts';

/** The span counts in the text that it was cut from. */
export interface Piece extends Span {
  text: string;
}

const OPENING = /\{[{%#]/g;
const STRING_OR_BRACE = /"(?:[^"\\]|\\.){0,1000}"|'(?:[^'\\]|\\.){0,1000}'|[{}%]/gs;
const RAW = /^[-+]?\s*raw\s*[-+]?$/;
/** A quote after a backslash opens no string, so that text with many of them is not searched again from each. */
const STRING = String.raw`(?<!\\)(?:"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*')`;
const TOKEN = new RegExp(
  String.raw`${STRING}|[\p{L}_][\p{L}\d_]*|(?<!\.)\d[\d_]*\.\d+|\d\w*|[=!<>]=|//|\*\*|\S`,
  'gsu',
);

/** What stands in `{{ }}` and `{% %}`, outside comments and raw blocks. */
export function expressionsIn(template: string): Piece[] {
  const expressions: Piece[] = [];
  let raw = false;
  OPENING.lastIndex = 0;
  for (let opening = OPENING.exec(template); opening; opening = OPENING.exec(template)) {
    if (raw && opening[0] !== '{%') continue;
    const offset = opening.index + 2;
    const closing = opening[0] === '{{' ? '}}' : `${opening[0][1]}}`;
    const found = raw || closing === '#}' ? template.indexOf(closing, offset) : endOfTag(template, offset, closing);
    const end = found === -1 ? template.length : found;
    const text = template.slice(offset, end);
    if (raw) raw = !text.includes('endraw');
    else if (opening[0] === '{%' && RAW.test(text)) raw = true;
    else if (opening[0] !== '{#') expressions.push({ text, start: offset, end });
    OPENING.lastIndex = end;
  }
  return expressions;
}

/** Braces in a string or of a dictionary do not end a tag: `{{ {'a': {'b': '}}'}} }}`. -1 where nothing does. */
function endOfTag(template: string, offset: number, closing: string): number {
  let depth = 0;
  STRING_OR_BRACE.lastIndex = offset;
  for (let match = STRING_OR_BRACE.exec(template); match; match = STRING_OR_BRACE.exec(template)) {
    if (depth <= 0 && template.startsWith(closing, match.index)) return match.index;
    if (match[0] === '{') depth++;
    else if (match[0] === '}') depth--;
  }
  return -1;
}

/** A quote that is never closed is a token by itself. `offset` is added to each span. */
export function tokensOf(expression: string, offset: number = 0): Piece[] {
  const tokens: Piece[] = [];
  for (let match = matchAt(TOKEN, expression, 0); match; match = TOKEN.exec(expression)) {
    tokens.push({ text: match[0], start: offset + match.index, end: offset + TOKEN.lastIndex });
  }
  return tokens;
}
