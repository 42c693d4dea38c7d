/** Whether one claim of a note hits one use. */

import type { Option, Site, Use } from '../../../parsers/project/model.ts';
import { isLoss } from '../reading/actions.ts';
import type { Claim } from '../reading/claims.ts';
import type { Name } from '../reading/names.ts';
import { findOptions, lastStep, mayHide, parentOf, type Found } from './options.ts';

export interface Verdict {
  /** `unsure` is a match that the project's text cannot settle. */
  outcome: 'hit' | 'unsure';
  /** The option that it turns on. */
  path: string;
  sites: Site[];
  /** What the project does, to follow "The project": "sets pool". */
  because: string;
}

/** None where the use has nothing that the claim names. */
export function verdictsOf(claim: Claim, whole: Use): Verdict[] {
  const use = sideFor(claim, whole);
  if (isClearOf(claim, use)) return [];
  if (claim.together && !claim.options.every((name) => find(name, claim, use).sure.length > 0)) return [];
  const conditions = claim.conditions.map((condition) => holds(condition, use));
  if (conditions.length > 0 && conditions.every((each) => each === false)) return [];
  const verdicts = unconditional(claim, use);
  return conditions.length === 0 || conditions.includes(true)
    ? verdicts
    : verdicts.map((each) => ({ ...each, outcome: 'unsure' }));
}

/** The claim is about leaving an option out, and the use sets it, or lacks the block that would hold it. */
export function isClearOf(claim: Claim, use: Use): boolean {
  const isSet = (path: string): boolean => settings(use, path).length > 0;
  if (claim.absent.some(isSet)) return true;
  if (claim.action !== 'default' && claim.action !== 'required') return false;
  const paths = claim.options.flatMap((name) => pathsOf(name, claim));
  if (claim.action === 'required' && /\bone of\b|` or `/i.test(claim.text) && paths.some(isSet)) return true;
  // In a collection's notes, what reads as a block is too often something else.
  const lacksBlock = (path: string): boolean =>
    use.type === 'resource' && path.includes('.') && !isSet(parentOf(path)) && !mayHide(use.options, path);
  return paths.length > 0 && paths.every((path) => isSet(path) || lacksBlock(path));
}

/** A resource's arguments can be read back as attributes. Elsewhere, an input and an output only share a name. */
function sideFor({ side, text }: Claim, use: Use): Use {
  if (/\b(?:now|to be|made \S+) (?:an? )?(?:output|read)[- ]only\b/i.test(text))
    return { ...use, options: use.options.filter(({ read }) => !read) };
  // A role's options are all the variables of the project, and never results.
  if (side === undefined || ['resource', 'data', 'role'].includes(use.type)) return use;
  return { ...use, options: use.options.filter(({ read = false }) => read === (side === 'output')) };
}

function unconditional(claim: Claim, use: Use): Verdict[] {
  if (claim.action === 'default' || claim.action === 'required') return missingVerdicts(claim, use);
  if (claim.options.length === 0)
    return valueVerdicts(
      use.options.filter(({ read }) => !read),
      claim.values,
      false,
    );
  return claim.options.flatMap((name) => {
    const { sure, maybe } = find(name, claim, use);
    const values = name.value === undefined ? claim.values : [name.value];
    if (values.length > 0) return valueVerdicts(sure, values, true);
    const path = name.path ?? '';
    if (sure.length > 0) return [{ outcome: 'hit', path, sites: sure, because: doing(sure) }];
    if (maybe.length > 0)
      return [
        {
          outcome: 'unsure',
          path,
          sites: maybe,
          because: `${doing(maybe)}, which may not be the ${path} that is meant,`,
        },
      ];
    const hidden = isLoss(claim.action) && use.open;
    return hidden ? [{ outcome: 'unsure', path, sites: [use], because: `may set ${path} through an expression` }] : [];
  });
}

function pathsOf({ path = '' }: Name, { containers }: Claim): string[] {
  return containers.length === 0
    ? [path]
    : containers.map((container) => (path.startsWith(`${container}.`) ? path : `${container}.${path}`));
}

function find(name: Name, claim: Claim, use: Use): Found {
  const found = pathsOf(name, claim).map((path) => findOptions(use.options, path, claim.replacements));
  const sure = found.flatMap((each) => each.sure);
  const { path = '' } = name;
  // Notes start the path of a task's result with a word of their own choice: `result.exit_code`.
  if (sure.length === 0 && use.type === 'modules' && /\.[^.]*_[^.]*$/.test(path))
    return { sure: findOptions(use.options, lastStep(path)).sure.filter(({ read }) => read), maybe: [] };
  if (claim.containers.length === 0 || sure.length > 0) return { sure, maybe: found.flatMap((each) => each.maybe) };
  // What was taken for a container may be something else, such as a misspelt resource.
  return { sure, maybe: path.includes('_') ? findOptions(use.options, path, claim.replacements).sure : [] };
}

function doing(options: Option[]): string {
  const [first] = options;
  return `${first?.read ? 'reads' : 'sets'} ${first?.path ?? ''}`;
}

/** `named` says that the note names these options, so one whose value is computed is in doubt. */
function valueVerdicts(options: Option[], values: string[], named: boolean): Verdict[] {
  return options.flatMap((option): Verdict[] => {
    const { path, computed } = option;
    const value = values.find((each) => (named || isTelling(each)) && hasValue(option, each));
    // Any option can have a value by chance. A name or a label is the project's own choice.
    if (value !== undefined && (named || !/(?:^|[._])(?:name|description|labels|tags|msg)(?:\.|$)/.test(path))) {
      return [{ outcome: 'hit', path, sites: [option], because: `sets ${path} to ${value || '""'}` }];
    }
    return named && computed
      ? [{ outcome: 'unsure', path, sites: [option], because: `works out ${path} at run time` }]
      : [];
  });
}

function isTelling(value: string): boolean {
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

function settings(use: Use, path: string): Option[] {
  const { sure, maybe } = findOptions(use.options, path);
  return [...sure, ...maybe].filter(({ read }) => !read);
}

/** Undefined where it cannot be told. */
function holds({ path = '', value }: Name, use: Use): boolean | undefined {
  const set = settings(use, path);
  if (set.some((option) => value === undefined || hasValue(option, value))) return true;
  // An option that is not set has its default, which may be the value in question.
  return use.open || (value !== undefined && (set.length === 0 || set.some(({ computed }) => computed)))
    ? undefined
    : false;
}

/** A changed default, or a new requirement, hits those who have the block and do not set the option. */
function missingVerdicts(claim: Claim, use: Use): Verdict[] {
  return claim.options
    .flatMap((name) => pathsOf(name, claim))
    .flatMap((path) => missingVerdict(path, claim, use) ?? []);
}

function missingVerdict(path: string, claim: Claim, use: Use): Verdict | undefined {
  const parent = parentOf(path);
  if (settings(use, path).length > 0 || path.includes('*')) return undefined;
  // The note may leave out a block between the two.
  if (parent !== '' && settings(use, lastStep(path)).some((option) => option.path.startsWith(`${parent}.`)))
    return undefined;
  const sites = parent === '' ? [use] : settings(use, parent);
  if (sites.length === 0) return undefined;
  // A bare `enabled` belongs to some block that the note does not name. Drift shows only where there is any.
  const isVague =
    claim.qualified || /^(?:enabled|disabled|key|value)$/.test(path) || /drift|track changes/.test(claim.text);
  if (use.open || isVague || mayHide(use.options, path))
    return { outcome: 'unsure', path, sites, because: `may leave ${path} unset` };
  const because = claim.action === 'default' ? `relies on the default of ${path}` : `does not set ${path}`;
  return { outcome: 'hit', path, sites, because };
}
