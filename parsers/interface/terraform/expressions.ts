/** The type constraints and constant values of a module's variables. Neither can hold anything that is computed. */

import { itemsOf, pairsOf, readTerms, type Term } from '../brackets.ts';
import type { Field, Value } from '../model.ts';

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?`;
/** It ends at a line that holds its marker, or else with the text. */
const HEREDOC = String.raw`<<-?(?<marker>\w+)(?=\r?\n)[^]*?(?:\n[ \t]*\k<marker>(?=\r?\n|$)|$)`;
const COMMENT = String.raw`#.*|//.*|/\*[^]*?(?:\*/|$)`;
const TOKEN = new RegExp(String.raw`${COMMENT}|(-?\w[\w.-]*)|(?!"|<<-?\w+\r?\n)(\n|\S)|(${STRING}|${HEREDOC})`, 'g');

const KINDS: ReadonlyMap<string, Field['kind']> = new Map([
  ...['string', 'number', 'bool'].map((type) => [type, 'scalar'] as const),
  ...['list', 'set', 'tuple'].map((type) => [type, 'list'] as const),
  ...['map', 'object'].map((type) => [type, 'map'] as const),
]);

export function kindOf(type: string | undefined): Field['kind'] {
  return KINDS.get(type ?? '');
}

export function constantOf(expression: string): Value {
  return expression.startsWith('<<') ? heredoc(expression) : valueOf(readTerms(expression, TOKEN));
}

/** Terraform 0.11 and the JSON syntax put the type in quotes. */
export function typeOf(expression: string): Partial<Field> {
  const quoted = expression.startsWith('"') ? constantOf(expression) : undefined;
  return described(readTerms(typeof quoted === 'string' ? quoted : expression, TOKEN));
}

/** The values that a validation allows, where its whole condition is `contains([…], var.name)`. */
export function choicesOf(condition: string, variable: string): string[] | undefined {
  const [call, list, more] = itemsOf(readTerms(condition, TOKEN)).flat();
  const [allowed = [], tested = []] = itemsOf(list?.terms ?? []);
  if (call?.text !== 'contains' || more || tested.length !== 1 || tested[0]?.text !== `var.${variable}`)
    return undefined;
  const items = allowed.length === 1 && allowed[0]?.text === '[' ? itemsOf(allowed[0].terms) : [];
  const isPlain = items.every(([first, second]) => !second && /^(?:"[^$]*"|-?[\d.]+)$/.test(first?.text ?? ''));
  return isPlain && items.length > 0 ? items.map((item) => String(valueOf(item))) : undefined;
}

function described([name, call]: Term[]): Partial<Field> {
  const type = name?.text;
  const kind = kindOf(type);
  const [argument = []] = itemsOf(call?.terms ?? []);
  if (!call || type === 'tuple') return { type, kind };
  if (type === 'object') {
    const attributes = pairsOf(itemsOf(argument[0]?.terms ?? [], true));
    // Terraform drops the attributes that a type does not name, without a word.
    return { type, kind, open: true, fields: [...attributes].map(([key, terms]) => attributeOf(key, terms)) };
  }
  const element = described(argument);
  const whole = { type: `${type}(${element.type})`, kind };
  // A path has one step for a map's key, so it cannot lead through a map of maps.
  if (!element.fields || (type === 'map' && element.keyed)) return whole;
  return { ...element, ...whole, ...(type === 'map' && { keyed: true }) };
}

function attributeOf(name: string, terms: Term[]): Field {
  if (terms[0]?.text !== 'optional') return { name, ...described(terms), required: true };
  const [type = [], fallback] = itemsOf(terms[1]?.terms ?? []);
  return { name, ...described(type), default: (fallback && valueOf(fallback)) ?? undefined };
}

function valueOf(terms: Term[]): Value {
  const [term, more] = terms;
  if (!term || term.text === 'null') return null;
  if (more) return terms.map(({ text }) => text).join('');
  if (term.text === '(') return valueOf(itemsOf(term.terms).flat());
  if (term.text === '[') return itemsOf(term.terms).map(valueOf);
  if (term.text === '{') {
    return Object.fromEntries([...pairsOf(itemsOf(term.terms, true))].map(([key, value]) => [key, valueOf(value)]));
  }
  if (term.text.startsWith('<<')) return heredoc(term.text);
  if (term.kind !== 'string') return term.text;
  return term.text.slice(1, -1).replace(/\\(["\\n])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped));
}

function heredoc(text: string): string {
  const lines = text.trimEnd().split(/\r?\n/).slice(1, -1);
  const indents = text.startsWith('<<-') ? lines.filter((line) => line.trim()).map((line) => line.search(/\S/)) : [];
  const indent = indents.reduce((least, each) => Math.min(least, each), indents[0] ?? 0);
  return lines.map((line) => `${line.slice(indent)}\n`).join('');
}
