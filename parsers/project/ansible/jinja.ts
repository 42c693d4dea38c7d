/** The plugins that Jinja calls. Prose, comments and the contents of strings call nothing. */

interface JinjaCall {
  type: 'lookup' | 'filter' | 'test';
  name: string;
  /** Keyword arguments, each with its value where that is a literal. */
  keywords: [string, string | undefined][];
}

interface Expression {
  text: string;
  /** Where it starts in the template. */
  offset: number;
}

const OPENING = /\{[{%#]/g;
const RAW = /^[-+]?\s*raw\s*[-+]?$/;
const TOKEN = /"[^"]*"|'[^']*'|[a-z_][\w.]*|[\d.]+|[=!<>]=|\S/gi;
const MAY_CALL = /\||\bis\b|\b(?:lookup|query|q)\s*\(/;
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
export function expressionsIn(template: string): Expression[] {
  const expressions: Expression[] = [];
  let raw = false;
  OPENING.lastIndex = 0;
  for (let opening = OPENING.exec(template); opening; opening = OPENING.exec(template)) {
    if (raw && opening[0] !== '{%') continue;
    const offset = opening.index + 2;
    const found = template.indexOf(opening[0] === '{{' ? '}}' : `${opening[0][1]}}`, offset);
    const end = found === -1 ? template.length : found;
    const text = template.slice(offset, end);
    if (raw) raw = !text.includes('endraw');
    else if (opening[0] === '{%' && RAW.test(text)) raw = true;
    else if (opening[0] !== '{#') expressions.push({ text, offset });
    OPENING.lastIndex = end;
  }
  return expressions;
}

export function callsIn(expression: string): JinjaCall[] {
  if (!MAY_CALL.test(expression)) return [];
  const tokens = expression.match(TOKEN) ?? [];
  const calls: JinjaCall[] = [];
  for (const [index, token] of tokens.entries()) {
    if (LOOKUPS.has(token) && tokens[index + 1] === '(') {
      const [first, ...rest] = argumentsAt(tokens, index + 1);
      const name = first?.length === 1 ? stringIn(first[0]) : undefined;
      if (name) calls.push({ type: 'lookup', name, keywords: [...keywordsOf(rest), ...termKeywords(rest)] });
    } else if (token === '|' || token === 'is') {
      const at = index + (tokens[index + 1] === 'not' ? 2 : 1);
      const name = tokens[at] ?? '';
      if (!/^[a-z_]/i.test(name)) continue;
      const given = argumentsAt(tokens, at + 1);
      calls.push({ type: token === '|' ? 'filter' : 'test', name, keywords: keywordsOf(given) });
      const [type, position = 0] = HIGHER_ORDER.get(name) ?? [];
      const inner = stringIn(given[position]?.[0]);
      if (type && inner) calls.push({ type, name: inner, keywords: [] });
    }
  }
  return calls;
}

/** The attributes that an expression reads from a variable: `a.b` for `result.a[0]['b']`. */
export function attributesRead(expression: string): { variable: string; path: string }[] {
  const dotted = expression.replace(/\[['"](\w+)['"]\]/g, '.$1').replace(/\[\d+\]|\.\d+|"[^"]*"|'[^']*'/g, '');
  return Array.from(dotted.matchAll(/(?<![\w.])(\w+)\.(\w[\w.]*)/g), ([, variable = '', path = '']) => ({
    variable,
    path,
  }));
}

/** The tokens of each argument, where a bracket opens at `start`. */
function argumentsAt(tokens: string[], start: number): string[][] {
  if (tokens[start] !== '(') return [];
  const all: string[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(start + 1, start + MAX_ARGUMENT_TOKENS)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token) && --depth < 0) break;
    if (token === ',' && depth === 0) all.push([]);
    else all.at(-1)?.push(token);
  }
  return all;
}

function stringIn(token: string | undefined): string | undefined {
  return token && /^["']./.test(token) ? token.slice(1, -1) : undefined;
}

function keywordsOf(given: string[][]): JinjaCall['keywords'] {
  return given.flatMap(([name = '', sign, value = '', more]) => {
    const literal = stringIn(value) ?? (/^(?:true|false|[\d.]+)$/i.test(value) ? value : undefined);
    return sign === '=' ? [[name, more === undefined ? literal : undefined]] : [];
  });
}

/** Some lookups take options inside a term: `'site/admin create=true'`. */
function termKeywords(given: string[][]): JinjaCall['keywords'] {
  const terms = given.filter((tokens) => tokens[1] !== '=').flatMap((tokens) => tokens.map(stringIn));
  return Array.from(terms.join(' ').matchAll(/(?<!\S)(\w+)=(\S*)/g), ([, name = '', value]) => [
    name,
    value || undefined,
  ]);
}
