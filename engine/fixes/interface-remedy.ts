/** The remedy for a break that an interface shows. */

import { fieldNamed, resolvePath } from '../../parsers/interface/check.ts';
import type { Field } from '../../parsers/interface/model.ts';
import type { Break, UseFacts } from '../impact/interface/breaks.ts';
import { lastStep, parentOf } from '../impact/match/find-options.ts';
import type { Remedy } from './remedy.ts';

export function interfaceRemedy({ action, found, doubt }: Break, facts: UseFacts): Remedy | undefined {
  if (!found || doubt !== undefined) return undefined;
  if (action === 'default') return oldDefault(found.path, found.unsure === true, facts);
  if (found.sites.some((site) => 'read' in site)) return undefined;
  // Where the name is still known, what was removed is one of its choices.
  const isGone = action === 'removed' && resolvePath(facts.after, found.path).status === 'unknown';
  if (isGone || action === 'deprecated') return optionOfAlias(found.path, facts);
  const isBlock = found.sites.some((site) => 'form' in site && site.form === 'block');
  return action === 'shape' && isBlock ? { type: 'attribute', fields: facts.after.options } : undefined;
}

/** Only the package's own list of aliases says that two names are one option. */
export function optionOfAlias(path: string, { before, after }: UseFacts): Remedy | undefined {
  const [old, next] = [before, after].map((subject) => {
    const resolved = subject && resolvePath(subject, path);
    return resolved?.status === 'found' ? resolved.fields.at(-1) : undefined;
  });
  const parent = resolvePath(after, parentOf(path));
  const siblings =
    (path.includes('.') ? parent.status === 'found' && parent.fields.at(-1)?.fields : after.options) || [];
  const field = next ?? namesOf(old).flatMap((name) => fieldNamed(siblings, name) ?? [])[0];
  if (!field || field.name === lastStep(path) || field.deprecated || field.certainty) return undefined;
  if (old?.kind !== undefined && old.kind !== field.kind) return undefined;
  return { type: 'option', name: field.name, names: [...new Set([...namesOf(old), ...namesOf(field)])] };
}

function namesOf(field: Field | undefined): string[] {
  return field ? [field.name, ...(field.aliases ?? [])] : [];
}

function oldDefault(name: string, isHidden: boolean, { use, before, after }: UseFacts): Remedy | undefined {
  const byHand = (advice: string): Remedy => ({ type: 'by-hand', advice });
  const old = before && resolvePath(before, name).fields.at(-1);
  const value = old?.default;
  const { status, path, fields } = resolvePath(after, name);
  const field = fields.at(-1);
  if (status !== 'found' || !field) return undefined;
  if (value === undefined) return byHand(`${name} had no default. Set it, if the new one does not suit.`);
  if (use.assumed) return byHand(`Name the current version, or set ${name} yourself.`);
  if (isHidden) return byHand(`Options come from an expression here. See that it sets ${name}.`);
  if (old?.implicitDefault ?? field.implicitDefault)
    return byHand(`Set ${name} to its old default, unless the environment sets it or another option excludes it.`);
  if (field.deprecated) return byHand(`${name} is deprecated too. See whether the new default suits.`);
  if (field.choices && [value].flat().some((each) => typeof each !== 'string' || !field.choices?.includes(each)))
    return byHand(`The old default of ${name} is no longer among its choices. Choose one that is.`);
  return { type: 'default', path, value, field };
}
