/** The plugins that Jinja calls. Prose, comments and the contents of strings call nothing. */

import type { InlinePair } from './options.ts';

interface JinjaCall {
  type: 'lookup' | 'filter' | 'test';
  name: Piece;
  /** Keyword arguments, each with its value where that is a literal. */
  keywords: (InlinePair & { value: string | undefined })[];
}

interface Piece {
  text: string;
  /** Where it starts in the text that it was cut from. */
  offset: number;
}

const OPENING = /\{[{%#]/g;
const STRING_OR_BRACE = /"(?:[^"\\]|\\.){0,1000}"|'(?:[^'\\]|\\.){0,1000}'|[{}%]/gs;
const RAW = /^[-+]?\s*raw\s*[-+]?$/;
const TOKEN = /"[^"]*"|'[^']*'|[a-z_][\w.]*|[\d.]+|[=!<>]=|\S/gi;
const MAY_CALL = /\||\bis\b|\b(?:lookup|query|q)\s*\(/;
const STRING_OR_READ =
  /"[^"]*"|'[^']*'|(?<![\w.])([a-z_]\w*)((?:\.get\(['"]\w+['"]\)?|\.\w+|\[(?:['"]\w+['"]|-?\d+)\]){1,50})/gi;
const STEP = /['"](\w+)|\.(?!get\(['"])([a-z_]\w*)/gi;
const LOOKUPS = new Set(['lookup', 'query', 'q']);
/** Filters that call another plugin by name: its type, and which argument names it. */
const HIGHER_ORDER: ReadonlyMap<string, [JinjaCall['type'], number]> = new Map([
  ['map', ['filter', 0]],
  ['select', ['test', 0]],
  ['reject', ['test', 0]],
  ['selectattr', ['test', 1]],
  ['rejectattr', ['test', 1]],
]);
const MAX_ARGUMENT_TOKENS = 120;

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
    else if (opening[0] !== '{#') expressions.push({ text, offset });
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

export function callsIn(expression: string): JinjaCall[] {
  if (!MAY_CALL.test(expression)) return [];
  const tokens = Array.from(expression.matchAll(TOKEN), ({ 0: text, index }) => ({ text, offset: index }));
  const calls: JinjaCall[] = [];
  for (const [index, { text }] of tokens.entries()) {
    if (LOOKUPS.has(text) && tokens[index + 1]?.text === '(') {
      const [first, ...rest] = argumentsAt(tokens, index + 1);
      const name = first?.length === 1 ? stringIn(first[0]) : undefined;
      if (name) calls.push({ type: 'lookup', name, keywords: [...keywordsOf(rest), ...termKeywords(rest)] });
    } else if (text === '|' || text === 'is') {
      const at = index + (tokens[index + 1]?.text === 'not' ? 2 : 1);
      const name = tokens[at];
      if (!name || !/^[a-z_]/i.test(name.text)) continue;
      const given = argumentsAt(tokens, at + 1);
      calls.push({ type: text === '|' ? 'filter' : 'test', name, keywords: keywordsOf(given) });
      const [type, position = 0] = HIGHER_ORDER.get(name.text) ?? [];
      const inner = stringIn(given[position]?.[0]);
      if (type && inner) calls.push({ type, name: inner, keywords: [] });
    }
  }
  return calls;
}

/** The attributes that an expression reads from a variable: `a.b` for `result.a[0]['b']` or `result.a.get('b')`. */
export function attributesRead(expression: string): { variable: string; path: string; start: number; end: number }[] {
  const reads = [];
  for (const { 0: whole, 1: variable, 2: steps = '', index } of expression.matchAll(STRING_OR_READ)) {
    const path = Array.from(steps.matchAll(STEP), (step) => step[1] ?? step[2] ?? [])
      .flat()
      .join('.');
    if (variable && path) reads.push({ variable, path, start: index, end: index + whole.length });
  }
  return reads;
}

/** The tokens of each argument, where a bracket opens at `start`. */
function argumentsAt(tokens: Piece[], start: number): Piece[][] {
  if (tokens[start]?.text !== '(') return [];
  const all: Piece[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(start + 1, start + MAX_ARGUMENT_TOKENS)) {
    if ('([{'.includes(token.text)) depth++;
    else if (')]}'.includes(token.text) && --depth < 0) break;
    if (token.text === ',' && depth === 0) all.push([]);
    else all.at(-1)?.push(token);
  }
  return all;
}

function stringIn(token: Piece | undefined): Piece | undefined {
  return token && /^["']../s.test(token.text) ? { text: token.text.slice(1, -1), offset: token.offset + 1 } : undefined;
}

function keywordsOf(given: Piece[][]): JinjaCall['keywords'] {
  return given.flatMap(([name, sign, first, ...more]) => {
    if (!name || !first || sign?.text !== '=') return [];
    const literal = stringIn(first)?.text ?? /^(?:true|false|[\d.]+)$/i.exec(first.text)?.[0];
    const last = more.at(-1) ?? first;
    const value = more.length === 0 ? literal : undefined;
    return { key: name.text, value, start: name.offset, valueStart: first.offset, end: last.offset + last.text.length };
  });
}

/** Some lookups take options inside a term: `'site/admin create=true'`. */
function termKeywords(given: Piece[][]): JinjaCall['keywords'] {
  const terms = given
    .filter((tokens) => tokens[1]?.text !== '=')
    .flat()
    .flatMap((token) => stringIn(token) ?? []);
  return terms.flatMap(({ text, offset }) =>
    Array.from(text.matchAll(/(?<!\S)(\w+)=(\S*)/g), ({ 0: whole, 1: key = '', 2: value, index }) => {
      const start = offset + index;
      return { key, value: value || undefined, start, valueStart: start + key.length + 1, end: start + whole.length };
    }),
  );
}
