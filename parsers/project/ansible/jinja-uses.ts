/**
 * The plugins that a Jinja expression calls, and what it reads from variables. This goes by tokens and not by a tree,
 * so that nothing is lost where an expression does not parse.
 */

import { matchAt } from '../../patterns.ts';
import type { Span } from '../model.ts';
import { tokensOf, type Piece } from './jinja.ts';
import type { InlinePair } from './options.ts';

interface JinjaCall {
  type: 'lookup' | 'filter' | 'test';
  name: Piece;
  /** Keyword arguments, each with its value where that is a literal. */
  keywords: (InlinePair & { value: string | undefined })[];
}

interface AttributeRead extends Span {
  variable: string;
  /** `a.b` for `result.a[0]['b']` or `result.a.get('b')`. */
  path: string;
}

const MAY_USE = /[|.[(]|\bis\b/;
const PLUGIN_NAME = /[a-z_][\w.]*/iy;
const STEPS = /(?:\.get\(['"]\w+['"]\)?|\.\w+|\[(?:['"]\w+['"]|-?\d+)\]){1,50}/y;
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
const MAX_ARGUMENT_TOKENS = 200;

export function usesIn(expression: string): { calls: JinjaCall[]; reads: AttributeRead[] } {
  if (!MAY_USE.test(expression)) return { calls: [], reads: [] };
  let tokens = tokensOf(expression);
  // In `replace('\', '/')`, the string runs on over what its author meant as code.
  if (tokens.some(({ text }) => text === '"' || text === "'")) tokens = tokensOf(expression.replaceAll('\\', '/'));
  return { calls: callsIn(expression, tokens), reads: readsIn(expression, tokens) };
}

function callsIn(expression: string, tokens: Piece[]): JinjaCall[] {
  const calls: JinjaCall[] = [];
  for (const [index, { text, start }] of tokens.entries()) {
    if (LOOKUPS.has(text) && expression[start - 1] !== '.') {
      const [first, ...rest] = argumentsAt(tokens, index + 1);
      const name = first?.length === 1 ? stringIn(first[0]) : undefined;
      if (name) calls.push({ type: 'lookup', name, keywords: [...keywordsOf(rest), ...termKeywords(rest)] });
    } else if (text === '|' || (text === 'is' && expression[start - 1] !== '.')) {
      let at = index + (tokens[index + 1]?.text === 'not' ? 2 : 1);
      const match = matchAt(PLUGIN_NAME, expression, tokens[at]?.start ?? expression.length);
      if (!match) continue;
      const name = { text: match[0], start: match.index, end: PLUGIN_NAME.lastIndex };
      while ((tokens[at]?.start ?? Infinity) < name.end) at++;
      const given = argumentsAt(tokens, at);
      calls.push({ type: text === '|' ? 'filter' : 'test', name, keywords: keywordsOf(given) });
      const [type, position = 0] = HIGHER_ORDER.get(name.text) ?? [];
      const inner = stringIn(given[position]?.[0]);
      if (type && inner) calls.push({ type, name: inner, keywords: [] });
    }
  }
  return calls;
}

function readsIn(expression: string, tokens: Piece[]): AttributeRead[] {
  const reads: AttributeRead[] = [];
  for (const { text: variable, start, end } of tokens) {
    const steps = matchAt(STEPS, expression, end)?.[0];
    if (!steps || !/^[a-z_]/i.test(variable) || expression[start - 1] === '.') continue;
    const path = Array.from(steps.matchAll(STEP), (step) => step[1] ?? step[2]).join('.');
    if (path) reads.push({ variable, path, start, end: end + steps.length });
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
  if (!token || !/^["']../s.test(token.text)) return undefined;
  return { text: token.text.slice(1, -1), start: token.start + 1, end: token.end - 1 };
}

function keywordsOf(given: Piece[][]): JinjaCall['keywords'] {
  return given.flatMap(([name, sign, first, ...more]) => {
    if (!name || !first || sign?.text !== '=') return [];
    const literal = stringIn(first)?.text ?? /^(?:true|false|[\d.]+)$/i.exec(first.text)?.[0];
    const last = more.at(-1) ?? first;
    const value = more.length === 0 ? literal : undefined;
    return { key: name.text, value, start: name.start, valueStart: first.start, end: last.end };
  });
}

/** Some lookups take options inside a term: `'site/admin create=true'`. */
function termKeywords(given: Piece[][]): JinjaCall['keywords'] {
  const terms = given
    .filter((tokens) => tokens[1]?.text !== '=')
    .flat()
    .flatMap((token) => stringIn(token) ?? []);
  return terms.flatMap((term) =>
    Array.from(term.text.matchAll(/(?<!\S)(\w+)=(\S*)/g), ({ 0: whole, 1: key = '', 2: value, index }) => {
      const start = term.start + index;
      return { key, value: value || undefined, start, valueStart: start + key.length + 1, end: start + whole.length };
    }),
  );
}
