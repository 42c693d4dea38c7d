/**
 * A module's argument spec, as far as it is written out in the module's own file. Ansible enforces the spec, not the
 * documentation, so where the two differ the spec wins: documentation that is merely corrected then changes nothing.
 */

import { LIMITS } from '../../limits.ts';
import { itemsOf, pairsOf, type Term } from '../brackets.ts';
import { fieldNamed } from '../check.ts';
import type { Field, Value } from '../model.ts';
import { sameValue } from '../values.ts';
import { assignmentsOf, COMPUTED, listOf, stringOf } from './python.ts';

/** What is said of one argument: `type`, `required` and so on. */
interface Argument {
  settings: Map<string, Term[]>;
  /** Absent where there is no `options`, or they are made elsewhere. */
  inner?: Spec;
}

/** A name with several arguments is from several specs, and tells nothing sure. */
type Spec = Map<string, Argument[]>;

const SETTINGS = new Set(
  `type elements required default aliases choices options no_log fallback apply_defaults deprecated_aliases
  removed_in_version removed_at_date removed_from_collection mutually_exclusive required_together required_one_of
  required_if required_by`.split(/\s+/),
);
const TYPE = /^["'](?:str|bool|int|float|list|dict|path|raw|json|jsonarg|bytes|bits)["']$/;

export interface ArgumentSpec {
  arguments: Spec;
  exclusive: ReadonlySet<string>;
}

export function readArgumentSpec(code: Term[]): ArgumentSpec {
  return { arguments: readSpec(code), exclusive: new Set(exclusiveNames(code)) };
}

export function withArgumentSpec(options: Field[], spec: ArgumentSpec): Field[] {
  return markExclusive(corrected(options, spec.arguments), spec.exclusive);
}

/** The names in any `mutually_exclusive`, at whatever depth. */
function exclusiveNames(terms: Term[], isInside = false, names: string[] = []): string[] {
  terms.forEach(({ kind, text, terms: inner }, index) => {
    if (kind === 'string' && isInside) names.push(text.slice(1, -1));
    if (kind === 'group')
      exclusiveNames(inner, isInside || /mutually_exclusive/i.test(terms[index - 2]?.text ?? ''), names);
  });
  return names;
}

function markExclusive(fields: Field[], names: ReadonlySet<string>): Field[] {
  if (names.size === 0) return fields;
  return fields.map((field) => ({
    ...field,
    ...(field.default !== undefined && names.has(field.name) && { implicitDefault: true }),
    ...(field.fields && { fields: markExclusive(field.fields, names) }),
  }));
}

function readSpec(code: Term[]): Spec {
  const variables = new Map(assignmentsOf(code).map(({ name, value }) => [name, value]));
  const specs = new Map<Term, Spec>();
  const nested = new Set<Term>();

  function specOf(group: Term, depth = 0): Spec {
    const spec = specs.get(group) ?? new Map<string, Argument[]>();
    if (specs.has(group)) return spec;
    specs.set(group, spec);
    for (const [name, value] of pairsIn(group)) {
      const said = dictionaryOf(value);
      const settings = said && pairsIn(said);
      if (!said || !settings || !isArgument(said, settings)) continue;
      nested.add(said);
      const options = settings.get('options') ?? [];
      const inner = dictionaryOf(options) ?? dictionaryOf(variables.get(options[0]?.text ?? '') ?? []);
      if (inner) nested.add(inner);
      spec.set(name, [{ settings, inner: inner && depth < LIMITS.nesting ? specOf(inner, depth + 1) : undefined }]);
    }
    // `name=dict()` is an argument only where real ones stand beside it.
    for (const [name, value] of spec.size > 0 ? pairsIn(group) : [])
      if (dictionaryOf(value)?.terms.length === 0) spec.set(name, [{ settings: new Map() }]);
    return spec;
  }

  function visit(terms: Term[]): void {
    for (const term of terms) {
      if (term.kind !== 'group' || nested.has(term)) continue;
      if (term.text !== '[' && term.terms.some(({ text }) => text === 'dict' || text === '{')) specOf(term);
      visit(term.terms);
    }
  }

  visit(code);
  const whole: Spec = new Map();
  for (const [group, spec] of specs) {
    if (nested.has(group)) continue;
    for (const [name, found] of spec) whole.set(name, [...(whole.get(name) ?? []).slice(0, 1), ...found]);
  }
  return whole;
}

function corrected(fields: Field[], spec: Spec): Field[] {
  const known = fields.map((field) => {
    const [argument, other] = spec.get(field.name) ?? [];
    return argument && !other ? correctedField(field, argument) : field;
  });
  // It may be from another spec than the module's own.
  const undocumented = [...spec]
    .filter(([name]) => !fieldNamed(known, name))
    .map(([name, [argument]]): Field => ({
      name,
      aliases: textsOf(argument?.settings.get('aliases')),
      certainty: 'inferred',
    }));
  return [...known, ...undocumented];
}

function correctedField(documented: Field, { settings, inner }: Argument): Field {
  const field = { ...documented };
  const required = settings.has('required') ? literalOf(settings.get('required')) : 'False';
  if (required === 'False') delete field.required;
  if (required === 'True') field.required = true;
  if (required === 'True') delete field.inferredRequired;
  if (field.required && settings.has('fallback')) field.inferredRequired = true;

  const fallback = settings.has('default') ? literalOf(settings.get('default')) : null;
  if (fallback === null && field.default !== undefined) field.inferredDefault = true;
  if (
    fallback != null &&
    !JSON.stringify(fallback).includes(COMPUTED) &&
    !sameValue(fallback, field.default, field.type)
  )
    field.default = fallback;

  if (field.default !== undefined && settings.has('fallback')) field.implicitDefault = true;

  const aliases = textsOf(settings.get('aliases'));
  if (aliases?.length) field.aliases = aliases;
  const choices = textsOf(settings.get('choices'));
  if (choices?.length && field.type !== 'bool') field.choices = choices;
  if (field.choices && !settings.has('choices')) field.inferredChoices = true;

  const removal = settings.get('removed_in_version') ?? settings.get('removed_at_date');
  if (removal) field.deprecated ??= { removedIn: stringOf(removal) };
  const deprecatedAliases = listOf(settings.get('deprecated_aliases'))?.flatMap((item) => {
    const said = dictionaryOf(item);
    return (said && stringOf(pairsIn(said).get('name') ?? [])) ?? [];
  });
  if (deprecatedAliases?.length) field.deprecatedAliases = deprecatedAliases;

  if (field.fields && inner) field.fields = corrected(field.fields, inner);
  if (field.fields && !settings.has('options')) return { ...field, open: true, fields: field.fields.map(unenforced) };
  return field;
}

/** The keys of a free-form dictionary are described, but nothing checks them. */
function unenforced(field: Field): Field {
  return { ...field, certainty: 'inferred', ...(field.fields && { open: true, fields: field.fields.map(unenforced) }) };
}

/** The brackets of `{…}` or `dict(…)`. */
function dictionaryOf([first, second, third]: Term[]): Term | undefined {
  if (first?.text === '{' && !second) return first;
  return first?.text === 'dict' && second?.text === '(' && !third ? second : undefined;
}

function pairsIn(group: Term): Map<string, Term[]> {
  return pairsOf(itemsOf(group.terms));
}

/** Collections add settings of their own, so a real type is enough. One with `**more` is not all there to see. */
function isArgument(group: Term, settings: Map<string, Term[]>): boolean {
  if (settings.size !== itemsOf(group.terms).length) return false;
  const type = settings.get('type');
  if (type) return TYPE.test(type[0]?.text ?? '');
  return settings.size > 0 && [...settings].every(([key, value]) => SETTINGS.has(key) && !dictionaryOf(value));
}

/** Undefined for a name or an expression. */
function literalOf(terms: Term[] = []): Value | undefined {
  const word = terms.length === 1 ? (terms[0]?.text ?? '') : '';
  if (word === 'None') return null;
  if (/^(?:True|False|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/.test(word)) return word;
  return stringOf(terms) ?? textsOf(terms);
}

function textsOf(terms: Term[] | undefined): string[] | undefined {
  const items = listOf(terms)?.map((item) => literalOf(item));
  return items?.includes(undefined) ? undefined : items?.filter((item) => typeof item === 'string');
}
