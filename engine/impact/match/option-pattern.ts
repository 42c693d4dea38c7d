/** Looks in one use for the options that prose names. */

import { groupBy } from '../../../parsers/grouping.ts';
import type { Option, Use } from '../../../parsers/project/model.ts';
import { rememberingLast } from '../../../parsers/remember.ts';
import { isLoss, type Action, type Change, type Found, type OptionPattern, type OptionRef } from '../change.ts';
import { findOptions, lastStep, mayHide, parentOf, stepsOf, type Candidates } from './find-options.ts';

/** Any option can have a value by chance. A name or a label is the project's own choice. */
const FREE_TEXT = /(?:^|[._])(?:name|description|labels|tags|msg)(?:\.|$)/;

/** Many notes are matched with the same uses. Those that may have any option are under `*`. */
const byStep = rememberingLast((uses: Use[]) =>
  groupBy(uses.keys(), (index) => (uses[index]?.open ? ['*'] : [...stepsOf(uses[index]?.options ?? []).keys()])),
);

/** Leaves out only uses in which `findPattern` finds nothing, which is nearly every one. */
export function mayMatch<Each extends Use>(
  action: Action,
  { options, values, except }: OptionPattern,
  uses: Each[],
): Each[] {
  if (isAboutOmission(action) || except) return uses;
  if (options.length === 0) return values.length > 0 ? uses : [];
  const steps = options.flatMap(({ path, readAs = path }) => [path, readAs].map(lastStep));
  if (steps.some((step) => step.includes('*'))) return uses;
  const found = new Set([...steps, '*'].flatMap((step) => byStep(uses).get(step) ?? []));
  return found.size === 0 ? [] : uses.filter((_, index) => found.has(index));
}

export function findPattern({ action, replacements = [] }: Change, pattern: OptionPattern, whole: Use): Found[] {
  const { options, conditions, values, quantifier } = pattern;
  const side = pattern.readOnly ? 'input' : pattern.side;
  const isMeant = ({ read, form }: Option): boolean =>
    (!side || !read === (side === 'input')) && (!pattern.blocksOnly || form === 'block');
  const use = side || pattern.blocksOnly ? { ...whole, options: whole.options.filter(isMeant) } : whole;
  const moved = replacements.map(({ name }) => name);
  const find = (option: OptionRef): Candidates => findInContainers(option, pattern, use, moved);
  if (isClearOf(action, pattern, use)) return [];
  if (quantifier === 'all' && !options.every((option) => find(option).sure.length > 0)) return [];
  const met = conditions.map((condition) => holds(condition, use));
  if (met.length > 0 && met.every((each) => each === false)) return [];

  let found: Found[];
  if (isAboutOmission(action)) {
    found = pathsIn(pattern).flatMap((path) => omission(path, action, pattern, use) ?? []);
  } else if (pattern.except) {
    const others = use.options.filter(({ path }) => !pattern.except?.includes(path.replace(/\..*/, '')));
    found = others.map((option) => ({ path: option.path, sites: [option], because: doing([option]) }));
  } else if (options.length === 0) {
    const set = use.options.filter(({ read, path }) => !read && !FREE_TEXT.test(path));
    found = set.flatMap((option) => valueMatch(option, values.filter(isDistinctiveValue)) ?? []);
  } else {
    found = options.flatMap((option) => optionMatches(option, find(option), values, isLoss(action), use));
  }
  return met.length === 0 || met.includes(true) ? found : found.map((each) => ({ ...each, unsure: true }));
}

/** The change is about leaving an option out, and the use sets it, or lacks the block that would hold it.
 * Or it is about blocks, and the use has attributes. */
export function isClearOf(action: Action, pattern: OptionPattern, use: Use): boolean {
  const isSet = (path: string): boolean => settings(use, path).length > 0;
  if (pattern.absent.some(isSet)) return true;
  if (pattern.blocksOnly) {
    const written = pathsIn(pattern).flatMap((path) => settings(use, path));
    return written.length > 0 && written.every(({ form }) => form === 'attribute');
  }
  if (!isAboutOmission(action)) return false;
  const paths = pathsIn(pattern);
  if (pattern.quantifier === 'any' && paths.some(isSet)) return true;
  const lacksBlock = (path: string): boolean =>
    pattern.exactParents === true && path.includes('.') && !isSet(parentOf(path)) && !mayHide(use.options, path);
  return paths.length > 0 && paths.every((path) => isSet(path) || lacksBlock(path));
}

/** A note that does not name the subject says little of an option with a common name, or of one that no block lacks. */
export function isSpecificMatch(action: Action, { fewOptions, side }: OptionPattern, { path, unsure }: Found): boolean {
  if (unsure) return false;
  return isAboutOmission(action) ? /_.*\./.test(path) : fewOptions === true || side === 'input' || /[_.]/.test(path);
}

function isAboutOmission(action: Action): boolean {
  return action === 'default' || action === 'required';
}

function pathsIn({ options, containers }: OptionPattern): string[] {
  return options.flatMap(({ path }) => inContainers(path, containers));
}

function inContainers(path: string, containers: string[]): string[] {
  if (containers.length === 0) return [path];
  return containers.map((container) => (path.startsWith(`${container}.`) ? path : `${container}.${path}`));
}

function findInContainers({ path, readAs }: OptionRef, pattern: OptionPattern, use: Use, moved: string[]): Candidates {
  const found = inContainers(path, pattern.containers).map((each) => findOptions(use.options, each, moved));
  const sure = found.flatMap((each) => each.sure);
  if (sure.length === 0 && readAs) return { sure: findOptions(use.options, readAs).sure.filter(isRead), maybe: [] };
  if (pattern.containers.length === 0 || sure.length > 0) return { sure, maybe: found.flatMap((each) => each.maybe) };
  // What was taken for a container may be something else, such as a misspelt subject.
  return { sure, maybe: path.includes('_') ? findOptions(use.options, path, moved).sure : [] };
}

function optionMatches(wanted: OptionRef, found: Candidates, values: string[], isLost: boolean, use: Use): Found[] {
  const { path, value } = wanted;
  const { sure, maybe } = found;
  if (value !== undefined || values.length > 0) {
    return sure.flatMap((option) => valueMatch(option, value === undefined ? values : [value]) ?? unknownValue(option));
  }
  if (sure.length > 0) return [{ path, sites: sure, because: doing(sure) }];
  const unsure = true;
  if (maybe.length > 0)
    return [{ unsure, path, sites: maybe, because: `${doing(maybe)}, which may not be the ${path} that is meant,` }];
  return isLost && use.open ? [{ unsure, path, sites: [use], because: `may set ${path} through an expression` }] : [];
}

function doing([first]: Option[]): string {
  return `${first?.read ? 'reads' : 'sets'} ${first?.path ?? ''}`;
}

function valueMatch(option: Option, values: string[]): Found | undefined {
  const { path } = option;
  const value = values.find((each) => hasValue(option, each));
  return value === undefined ? undefined : { path, sites: [option], because: `sets ${path} to ${value || '""'}` };
}

function unknownValue(option: Option): Found[] {
  const { path, computed } = option;
  return computed ? [{ unsure: true, path, sites: [option], because: `works out ${path} at run time` }] : [];
}

function isDistinctiveValue(value: string): boolean {
  return /[a-z]{2}|[<>]/i.test(value) && !/^(?:true|false|yes|no|null|none)$/i.test(value);
}

function hasValue({ values, computed }: Option, value: string): boolean {
  if (!values) return false;
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/^(?:yes|on)$/, 'true')
      .replace(/^(?:no|off)$/, 'false');
  return value === '[]' ? values.length === 0 && !computed : values.some((each) => plain(each) === plain(value));
}

function isRead({ read }: Option): boolean {
  return read === true;
}

function settings(use: Use, path: string): Option[] {
  const { sure, maybe } = findOptions(use.options, path);
  return [...sure, ...maybe].filter((option) => !isRead(option));
}

/** Undefined where it cannot be told. */
function holds({ path, value }: OptionRef, use: Use): boolean | undefined {
  const set = settings(use, path);
  if (set.some((option) => value === undefined || hasValue(option, value))) return true;
  // An option that is not set has its default, which may be the value in question.
  const isUnknown = value !== undefined && (set.length === 0 || set.some(({ computed }) => computed));
  return use.open || isUnknown ? undefined : false;
}

/** A changed default, or a new requirement, hits those who have the block and do not set the option. */
function omission(path: string, action: Action, { vague }: OptionPattern, use: Use): Found | undefined {
  const parent = parentOf(path);
  if (settings(use, path).length > 0 || path.includes('*')) return undefined;
  // The note may leave out a block between the two.
  if (parent !== '' && settings(use, lastStep(path)).some((option) => option.path.startsWith(`${parent}.`)))
    return undefined;
  const sites = parent === '' ? [use] : settings(use, parent);
  if (sites.length === 0) return undefined;
  // A bare `enabled` belongs to some block that the note does not name.
  if (use.open || vague || /^(?:enabled|disabled|key|value)$/.test(path) || mayHide(use.options, path))
    return { unsure: true, path, sites, because: `may leave ${path} unset` };
  return { path, sites, because: action === 'default' ? `relies on the default of ${path}` : `does not set ${path}` };
}
