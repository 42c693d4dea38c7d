/** The differences between two versions of a subject, in one walk. */

import { fieldNamed } from './check.ts';
import type { Field, InterfaceChange, Subject } from './model.ts';
import { isBlank, sameValue, showValue } from './values.ts';

/** A change, less what the walk knows. */
type Difference = Pick<InterfaceChange, 'path' | 'action' | 'old' | 'new' | 'breaking'> & { inferred?: boolean };

type Holder = Pick<Field, 'fields' | 'open'>;

export function compareSubjects(old: Subject, next: Subject): InterfaceChange[] {
  const inputs = [...compareFields({ ...old, fields: old.options }, { ...next, fields: next.options }, [])];
  if (next.deprecated && !old.deprecated) inputs.unshift({ path: [], action: 'deprecated', breaking: false });
  const outputs = [...compareFields({ fields: old.outputs }, { fields: next.outputs, open: next.openOutputs }, [])];
  const isExact = old.certainty === 'exact' && next.certainty === 'exact';
  const subject = { type: old.type, name: old.name };
  const changes = (side: InterfaceChange['side'], differences: Difference[]): InterfaceChange[] =>
    differences.map(({ inferred, ...difference }) => ({
      subject,
      side,
      ...difference,
      certainty: isExact && !inferred ? 'exact' : 'inferred',
    }));
  return [...changes('input', inputs), ...changes('output', outputs)];
}

function* compareFields(old: Holder, next: Holder, parent: string[]): Generator<Difference> {
  // Where keys are not described, nothing can be said to have come or gone.
  if (!old.fields || !next.fields) return;
  const matched = new Set<Field>();
  const byName = new Map(next.fields.map((field) => [field.name, field]));
  const find = (name: string): Field | undefined => byName.get(name) ?? fieldNamed(next.fields ?? [], name);

  for (const before of old.fields) {
    const path = [...parent, before.name];
    const names = [...new Set([before.name, ...(before.aliases ?? [])])];
    const after = names.map(find).find(Boolean);
    // What is no longer described, but still accepted, may or may not have its effect.
    const inferred = Boolean(next.open ?? before.certainty);
    for (const name of names.filter((each) => !find(each))) {
      if (!after && name !== before.name) continue;
      const alias = name === before.name ? undefined : name;
      yield { path: [...parent, name], action: 'removed', old: alias, new: after?.name, breaking: true, inferred };
    }
    if (!after) continue;
    matched.add(after);
    if (after.certainty && !before.certainty && !next.open) {
      // It has left the documentation, and the code only hints that it is still there.
      yield { path, action: 'removed', breaking: true, inferred: true };
      continue;
    }
    if (after.name !== before.name && find(before.name)) {
      yield { path, action: 'renamed', old: before.name, new: after.name, breaking: false };
    }
    for (const alias of after.deprecatedAliases ?? []) {
      if (!names.includes(alias) || before.deprecatedAliases?.includes(alias)) continue;
      yield { path: [...parent, alias], action: 'deprecated', old: alias, new: after.name, breaking: false };
    }
    for (const difference of compareField(before, after, path)) {
      yield before.certainty || after.certainty ? { ...difference, inferred: true } : difference;
    }
  }

  for (const field of next.fields) {
    if (matched.has(field)) continue;
    const action = field.required ? 'required' : 'added';
    yield {
      path: [...parent, field.name],
      action,
      breaking: action === 'required',
      inferred: Boolean(field.certainty ?? field.inferredRequired),
    };
  }
}

function* compareField(old: Field, next: Field, path: string[]): Generator<Difference> {
  const same = (a: Field['default'], b: Field['default']): boolean => sameValue(a, b, old.type, next.type);
  if (next.deprecated && !old.deprecated) yield { path, action: 'deprecated', breaking: false };
  if (next.required && !old.required)
    yield { path, action: 'required', old: showValue(old.default), breaking: true, inferred: next.inferredRequired };

  if (!old.required && !next.required && !same(old.default, next.default)) {
    const isDescribed = Boolean(old.inferredDefault ?? next.inferredDefault);
    const isOneSided = old.default === undefined || next.default === undefined;
    // A default that is only described comes and goes with the wording.
    if (!(isDescribed && isOneSided)) {
      // Where a switch has become a choice of words, one of them stands for the old default.
      const isRespelt = old.type === 'bool' && next.type !== 'bool' && next.choices !== undefined;
      const inferred = isDescribed || isRespelt || (isBlank(old.default) && isBlank(next.default));
      const values = { old: showValue(old.default), new: showValue(next.default) };
      yield { path, action: 'default', ...values, breaking: true, inferred };
    }
  }

  if (old.shape && next.shape && old.shape !== next.shape) {
    yield { path, action: 'shape', old: old.shape, new: next.shape, breaking: true, inferred: next.inferredShape };
  } else if (old.kind && next.kind && old.kind !== next.kind) {
    yield { path, action: 'shape', old: old.type, new: next.type, breaking: true };
  }

  const left = new Set(next.choices);
  for (const choice of next.choices ? (old.choices ?? []) : []) {
    if (left.has(choice) || next.choices?.some((each) => same(choice, each))) continue;
    yield {
      path,
      action: 'choice-removed',
      old: choice,
      new: next.choices?.join(', '),
      breaking: true,
      inferred: next.inferredChoices,
    };
  }
  yield* compareFields(old, next, path);
}
