/** An interface outranks prose in both directions: it confirms a note, or shows that the note does not hit a use. */

import { resolvePath } from '../../../parsers/interface/check.ts';
import type { Field, Subject } from '../../../parsers/interface/model.ts';
import { isBlank, sameValue } from '../../../parsers/interface/values.ts';
import { isLoss, type Change, type OptionPattern, type Verdict } from '../change.ts';
import { lastStep } from '../match/find-options.ts';
import { optionKeys } from '../match/match.ts';
import type { Break, UseFacts } from './breaks.ts';

/** `path` is the option by which the note matched the use, if any. */
export function reviewNote(change: Change, path: string | undefined, facts: UseFacts): Verdict | undefined {
  const { pattern, found } = change;
  if (!pattern && !found) return reviewSubject(change, facts);
  if (path === undefined)
    return pattern && facts.after.certainty === 'exact' ? reviewUnmatched(change, pattern, facts) : undefined;
  const name = lastStep(path);
  const same = facts.breaks.filter(({ found, keys = [] }) => found && [lastStep(found.path), ...keys].includes(name));
  const broken = same.find(
    ({ action }) => action !== 'deprecated' && (action === 'default') === (change.action === 'default'),
  );
  if (broken?.found && change.subject)
    return confirmed(
      change,
      broken,
      facts,
      optionKeys(change.subject, broken.found.path, {
        ...broken,
        evidence: { ...change.evidence, version: facts.version },
      }),
    );
  if (change.action === 'default' || change.action === 'required') return reviewOmission(change, path, facts);
  // Such a match is by the project's own path, so a field of that name at another depth is something else.
  if (pattern?.except && resolvePath(facts.after, path, pattern.side).status !== 'found') return undefined;
  return reviewOption(change, name, facts);
}

/** The use calls a folder of the package that is gone. Only a note that says so is about it. */
export function reviewAbsent({ subject, action, text, evidence }: Change, folder: string, version: string): Verdict {
  const name = folder.slice(folder.lastIndexOf('/') + 1);
  return subject && name !== '' && isLoss(action) && text.includes(name)
    ? { effect: 'fails', keys: optionKeys(subject, folder, { action, evidence }) }
    : { effect: 'none', reason: `${folder || 'The root module'} is not in ${version} at all.` };
}

function confirmed(change: Change, { action, found }: Break, { use, version }: UseFacts, keys: string[]): Verdict {
  const reason = `The interface of ${version} confirms it.`;
  if (found?.unsure || (action === 'default' && use.assumed)) return { effect: 'unknown', keys };
  return {
    effect: action === 'default' ? 'changes' : change.action === 'other' && action === 'shape' ? 'changes' : 'fails',
    reason,
    keys,
  };
}

function reviewSubject({ action, onlyIfSure }: Change, { version, enforced, use }: UseFacts): Verdict {
  const reason = `${version} still has it.`;
  if (action === 'deprecated') return { effect: 'warns', reason };
  return { effect: enforced || onlyIfSure || use.assumed ? 'none' : 'unknown', reason };
}

/** The project seems to leave out an option whose default changed, or that is now required. */
function reviewOmission(change: Change, path: string, facts: UseFacts): Verdict | undefined {
  const { before, after, version } = facts;
  const name = lastStep(path);
  const [field] = fieldsNamed(after.options, name);
  if (after.certainty !== 'exact') return undefined;
  if (!field) {
    const isUnknown = resolvePath(after, path).status === 'unknown' && facts.isCurrent;
    return isUnknown ? { effect: 'none', reason: `It has no option ${name} in ${version}.` } : undefined;
  }
  if (isUsed(name, facts))
    return { effect: 'none', reason: `The project sets ${field.name}, by another of its names.` };
  if (isExplained([field.name], facts))
    return { effect: 'none', reason: `The project has no block that holds ${name}.` };
  if (change.action === 'required')
    return { effect: 'unknown', reason: `The interface of ${version} does not always require it.` };
  const [old] = fieldsNamed(before?.options ?? [], name);
  // A new option has no earlier default to rely on, though a note may say that its arrival changes something.
  if (before && !old && !/\b(?:add|new)/i.test(change.text)) return { effect: 'unknown', reason: `${name} is new.` };
  if (!old || !sameValue(old.default, field.default, field.type) || change.announced === 'pending') return undefined;
  // A default that neither version declares may be worked out in the code.
  if (field.default === undefined && !change.announced) return undefined;
  return { effect: 'none', reason: `The default of ${name} is the same in ${version}.` };
}

/** The project has the option, and the target accepts it. */
function reviewOption(change: Change, name: string, facts: UseFacts): Verdict | undefined {
  const { after, version, before } = facts;
  const { action, pattern, announced, onlyIfSure } = change;
  const [field] = fieldsNamed([...after.options, ...(after.outputs ?? [])], name);
  if (!field) return undefined;
  // The project writes a block, which the note says is refused. Pages go out of date, and a schema may be the old one.
  if (action === 'shape' && !(facts.enforced && (change.guessed || field.shape !== 'block'))) return undefined;
  const reason = `${version} still has ${name}.`;
  const isOfValue = (pattern?.values.length ?? 0) > 0 || pattern?.options.some(({ value }) => value !== undefined);
  const isOld = onlyIfSure || (facts.use.assumed && (action === 'removed' || action === 'renamed'));
  if (isOld && !(isOfValue && !field.choices)) return { effect: 'none', reason };
  if (action === 'deprecated')
    return isOfValue && announced === 'due' && !field.choices
      ? undefined
      : { effect: 'warns', reason: `It still works in ${version}.` };
  if (after.certainty !== 'exact') return undefined;

  const others = pattern?.options.map(({ path }) => lastStep(path)).filter((each) => each !== name) ?? [];
  if (!isLoss(action)) {
    // "`a_hint` is now `a`" names both, and only the first has changed.
    const isAboutOthers = others.some(
      (other) => fieldsNamed(before?.options ?? [], other).length > 0 && fieldsNamed(after.options, other).length === 0,
    );
    if (isAboutOthers || action === 'shape') return { effect: 'none', reason };
    return { effect: 'unknown', reason: `The interface of ${version} accepts it.` };
  }
  if (isOfValue && !field.choices) return undefined;
  const isSettled = action === 'renamed' || change.guessed || isExplained([name, ...others], facts);
  return { effect: isSettled ? 'none' : 'unknown', reason };
}

/** The note is about the subject, and names options that the project does not seem to have. */
function reviewUnmatched(
  { action, subject, guessed, evidence }: Change,
  { options, values }: OptionPattern,
  facts: UseFacts,
): Verdict | undefined {
  const { use, before, after, breaks } = facts;
  const names = options.map(({ path }) => lastStep(path));
  const all = [before, after].flatMap((each) => [...(each?.options ?? []), ...(each?.outputs ?? [])]);
  const isBorneOut = breaks.some(
    (each) => each.found && names.includes(lastStep(each.found.path)) && !(isLoss(action) && each.action === 'default'),
  );
  if (use.open || isBorneOut) return undefined;
  // A guide also explains and advises. What it says of a default or a requirement concerns those who leave it out.
  const isAdvice = guessed && evidence.type === 'guide' && action !== 'default' && action !== 'required';
  if (
    isAdvice &&
    names.length + values.length > 0 &&
    !names.some((name) => isUsed(name, facts)) &&
    !use.options.some((option) => option.values?.some((value) => names.includes(value)))
  )
    return { effect: 'none', reason: 'The project has no such use.' };
  if (names.length === 0) {
    const isChoice = (value: string): boolean =>
      facts.differences.some((each) => each.action === 'choice-removed' && each.old === value);
    return values.length > 0 && values.every(isChoice)
      ? { effect: 'none', reason: 'The project does not use that value.' }
      : undefined;
  }
  const isOfValue = values.length > 0 || options.some(({ value }) => value !== undefined);
  const isSettled = (name: string): boolean => {
    const fields = fieldsNamed(all, name);
    if (fields.length === 0) {
      if (use.options.some(({ values }) => values?.includes(name))) return false;
      // A package's notes also tell of its other parts. Without the older interface, what the target lacks has gone.
      return subject?.name === undefined || (before === undefined && (isLoss(action) || name.includes('_')));
    }
    if (isUsed(name, facts)) return action === 'shape' || (isOfValue && isExplained([name], facts));
    // An option that is left out still acts through its default.
    return isLoss(action)
      ? !isOfValue || isExplained([name], facts) || fields.every(hasNoDefault)
      : fields.every(hasNoDefault);
  };
  return names.every(isSettled)
    ? { effect: 'none', reason: `The interface shows that the project has no such use of ${names.join(' or ')}.` }
    : undefined;
}

function hasNoDefault(field: Field): boolean {
  return isBlank(field.default);
}

/** Whether the two interfaces differ in one of these options, which is then what the note tells of. */
function isExplained(names: string[], { differences }: UseFacts): boolean {
  return differences.some(
    ({ breaking, certainty, path }) => breaking && certainty === 'exact' && names.includes(path.at(-1) ?? ''),
  );
}

/** By any of its names, or possibly inside a value that is computed. */
function isUsed(name: string, { use, before, after }: UseFacts): boolean {
  const isAt = (subject: Subject | undefined, path: string, read?: true, computed?: true): boolean => {
    const { fields } = subject ? resolvePath(subject, path, read ? 'output' : 'input') : { fields: [] };
    const inside = computed ? (fields.at(-1)?.fields ?? []) : [];
    return fields.some((field) => isNamed(field, name)) || fieldsNamed(inside, name).length > 0;
  };
  return use.options.some(
    ({ path, read, computed }) => isAt(after, path, read, computed) || isAt(before, path, read, computed),
  );
}

/** At any depth, outermost first. */
function fieldsNamed(fields: Field[], name: string): Field[] {
  const inner = fields.flatMap((field) => field.fields ?? []);
  return [...fields.filter((field) => isNamed(field, name)), ...(inner.length > 0 ? fieldsNamed(inner, name) : [])];
}

function isNamed(field: Field, name: string): boolean {
  return field.name === name || field.aliases?.includes(name) === true;
}
