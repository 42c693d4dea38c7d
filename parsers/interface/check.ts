/** What one version of a subject makes of the options that a project sets and reads. */

import { cached } from '../remember.ts';
import type { Certainty, Field, InterfaceChange, Subject } from './model.ts';
import { sameValue } from './values.ts';

type Side = InterfaceChange['side'];

export interface ResolvedPath {
  /** `open` where the path goes on into keys that are not described, and `unknown` where a step is refused. */
  status: 'found' | 'open' | 'unknown';
  /** With aliases resolved, and without the keys of maps. Unless found, it ends with the first step that is no field. */
  path: string[];
  /** The fields that were passed, outermost first. */
  fields: Field[];
}

export interface GivenOption {
  /** Dotted, without indexes. */
  path: string;
  values?: string[];
  read?: true;
  computed?: true;
  shape?: Field['shape'];
}

export interface OptionProblem<Given> {
  problem: 'unknown' | 'missing' | 'choice' | 'shape' | 'deprecated';
  path: string[];
  side: Side;
  /** For a missing option, the one that should hold it. */
  given?: Given;
  /** The refused value, or the deprecated alias. */
  value?: string;
  /** The choices, or the shape. */
  expected?: string[];
  certainty: Certainty;
}

/** A name wins over another option's alias. */
export function fieldNamed(fields: Field[], name: string): Field | undefined {
  return fields.find((field) => field.name === name) ?? fields.find((field) => field.aliases?.includes(name));
}

const resolved = {
  input: new WeakMap<Subject, Map<string, ResolvedPath>>(),
  output: new WeakMap<Subject, Map<string, ResolvedPath>>(),
};

/** `path` is dotted. A subject's uses have much the same paths, so answers are kept, and must not be changed. */
export function resolvePath(subject: Subject, path: string, side: Side = 'input'): ResolvedPath {
  const known = cached(resolved[side], subject, () => new Map());
  return cached(known, path, () => resolveSteps(subject, path.split('.'), side));
}

function resolveSteps(subject: Subject, steps: string[], side: Side): ResolvedPath {
  const fields: Field[] = [];
  let holder: Pick<Field, 'fields' | 'open' | 'keyed'> =
    side === 'input'
      ? { fields: subject.options, open: subject.open }
      : { fields: subject.outputs, open: subject.openOutputs };
  for (const step of steps) {
    if (holder.keyed) {
      holder = { fields: holder.fields, open: holder.open };
      continue;
    }
    const field = fieldNamed(holder.fields ?? [], step);
    if (!field) {
      const status = holder.open || !holder.fields ? 'open' : 'unknown';
      return { status, path: [...fields.map(({ name }) => name), step], fields };
    }
    fields.push(field);
    holder = field;
  }
  return { status: 'found', path: fields.map(({ name }) => name), fields };
}

/** `open` says that more options may come from an expression, so that none is missing for sure. */
export function checkOptions<Given extends GivenOption>(
  subject: Subject,
  options: readonly Given[],
  open = false,
): OptionProblem<Given>[] {
  const problems = options.flatMap((given) => problemsOf(subject, given));
  const set = options.filter((given) => !given.read).map((given) => ({ given, steps: given.path.split('.') }));
  // A free-form line may hold any option.
  const all = open || subject.freeForm ? problems : [...problems, ...missing(subject, subject.options, set, [])];
  // The options that lead into an unknown one are refused once, at the outermost.
  const seen = new Set<string>();
  return all.filter(({ problem, path, side, value }) => {
    const key = JSON.stringify([problem, path, side, value]);
    return side === 'output' || (!seen.has(key) && seen.add(key));
  });
}

function problemsOf<Given extends GivenOption>(subject: Subject, given: Given): OptionProblem<Given>[] {
  const side = given.read ? 'output' : 'input';
  const { status, path, fields } = resolvePath(subject, given.path, side);
  const certainty = fields.some((field) => field.certainty) ? 'inferred' : subject.certainty;
  const base = { path, side, given, certainty } as const;
  const field = fields.at(-1);
  if (status === 'unknown') {
    return [{ ...base, problem: 'unknown', certainty: subject.actionPlugin ? 'inferred' : certainty }];
  }
  if (status === 'open' || !field) return [];

  const problems: OptionProblem<Given>[] = [];
  const alias = field.deprecatedAliases?.find((name) => name === given.path.split('.').at(-1));
  if (field.deprecated || alias) problems.push({ ...base, problem: 'deprecated', value: alias });
  if (given.read) return problems;
  if (given.shape && field.shape && !field.inferredShape && given.shape !== field.shape) {
    problems.push({ ...base, problem: 'shape', expected: [field.shape] });
  }
  const { choices, type } = field;
  if (!choices || given.computed) return problems;
  const values = given.values?.flatMap((value) => (type === 'list' ? value.split(',') : [value])) ?? [];
  for (const value of values) {
    if (choices.some((choice) => sameValue(choice, value, type))) continue;
    // PowerShell takes a choice in any case, and flags with commas between them.
    const known = new Set(choices.map((choice) => choice.toLowerCase()));
    const isNear = value.split(',').every((part) => known.has(part.trim().toLowerCase()));
    const isSure = !isNear && !field.inferredChoices;
    problems.push({ ...base, problem: 'choice', value, expected: choices, certainty: isSure ? certainty : 'inferred' });
  }
  return problems;
}

/** `set` are the options inside the holder of `fields`, each with the steps that are left of its path. */
function missing<Given extends GivenOption>(
  subject: Subject,
  fields: Field[],
  set: { given: Given; steps: string[] }[],
  path: string[],
  holder?: Given,
): OptionProblem<Given>[] {
  return fields.flatMap((field): OptionProblem<Given>[] => {
    const here = [...path, field.name];
    const inside = set.filter(({ steps: [step = ''] }) => step === field.name || field.aliases?.includes(step));
    if (inside.length === 0) {
      if (!field.required) return [];
      // An action plugin may supply it, and a role's variables come from anywhere.
      const certainty =
        subject.actionPlugin || subject.open || field.inferredRequired
          ? 'inferred'
          : (field.certainty ?? subject.certainty);
      return [{ problem: 'missing', path: here, side: 'input', given: holder, certainty }];
    }
    const depth = field.keyed ? 2 : 1;
    const deeper = inside.filter(({ steps }) => steps.length > depth);
    // With nothing seen inside, it may be an empty list, or null.
    const isSeen = deeper.length > 0 || inside.some(({ given }) => given.shape === 'block');
    if (!field.fields || !isSeen || inside.some(({ given, steps }) => given.computed && steps.length <= depth))
      return [];
    const rest = deeper.map(({ given, steps }) => ({ given, steps: steps.slice(depth) }));
    return missing(subject, field.fields, rest, here, inside[0]?.given);
  });
}
