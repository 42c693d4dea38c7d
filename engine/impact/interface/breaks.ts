/** What the target's interface refuses, warns of, or does differently, for one use. */

import { resolvePath, type OptionProblem } from '../../../parsers/interface/check.ts';
import type { InterfaceChange, Subject } from '../../../parsers/interface/model.ts';
import type { Option, Site } from '../../../parsers/project/model.ts';
import { capitalized, someOf } from '../../../parsers/wording.ts';
import type { Action, CurrentUse, Found } from '../change.ts';
import { lastStep } from '../match/find-options.ts';

export interface UseFacts {
  use: CurrentUse;
  /** The target. */
  version: string;
  /** Absent where the current version's interface is not known, or is the target's. */
  before?: Subject;
  after: Subject;
  /** The tool itself goes by it. */
  enforced: boolean;
  hasOtherInputs: boolean;
  /** Nothing suggests that it is out of date. */
  isCurrent: boolean;
  differences: InterfaceChange[];
  problems: OptionProblem<Option>[];
  breaks: Break[];
}

export interface Break {
  action: Action;
  /** Absent where the subject itself is deprecated. */
  found?: Found;
  text: string;
  doubt?: string;
  /** It says too little to be reported, and can only bear a note out. */
  needsNote?: boolean;
  predatesRange?: boolean;
  replacement?: string;
  /** Other names of the option, by which notes may tell of it. */
  keys?: string[];
}

const ONLY_DOCUMENTED = 'Only the documentation shows that, and it may be wrong.';
const MAX_CHOICES = 8;

/** `name` is what to call the subject: "the ufw module". */
export function breaksOf(facts: UseFacts, name: string): Break[] {
  const { after, version, problems, differences } = facts;
  const refused = problems.flatMap((problem) => problemBreak(problem, facts, name) ?? []);
  const isReported = (path: string[]): boolean =>
    problems.some((each) => each.problem !== 'deprecated' && each.path.join() === path.join());
  const changed = differences.flatMap(
    (each) => (each.breaking && !isReported(each.path) && differenceBreak(each, facts, name)) || [],
  );
  const deprecated: Break[] = after.deprecated
    ? [
        {
          action: 'deprecated',
          text: `${capitalized(name)} is deprecated in ${version}. ${after.deprecated.advice ?? ''}`.trim(),
        },
      ]
    : [];
  return [...refused, ...changed, ...deprecated];
}

function problemBreak(problem: OptionProblem<Option>, facts: UseFacts, name: string): Break | undefined {
  const { use, version, before, after, enforced, differences } = facts;
  const { given, side, value, expected = [] } = problem;
  const path = problem.path.join('.');
  const differs = (action: InterfaceChange['action']): InterfaceChange | undefined =>
    differences.find(
      (each) => each.action === action && each.side === side && lastStep(each.path.join('.')) === lastStep(path),
    );
  // An option is reported at each line that has it, and not at the lines inside it.
  const written =
    given?.path
      .split('.')
      .slice(0, side === 'input' ? undefined : problem.path.length)
      .join('.') ?? path;
  const sites =
    side === 'input' ? use.options.filter((each) => each.path === given?.path && !each.read) : given ? [given] : [];
  const found = { path: written, sites, because: `${side === 'input' ? 'sets' : 'reads'} ${written}` };
  /** `isNew` says that the current version's interface had no such problem. */
  const weigh = (isNew: boolean, targetProves: boolean): Pick<Break, 'doubt' | 'needsNote' | 'predatesRange'> =>
    problem.certainty === 'exact' && (isNew || targetProves)
      ? { predatesRange: !isNew && (before !== undefined || use.since === version) }
      : { doubt: ONLY_DOCUMENTED, needsNote: !isNew };

  switch (problem.problem) {
    case 'unknown': {
      // With `for_each`, the first step of a reference may be a key.
      if (
        side === 'output' &&
        enforced &&
        resolvePath(after, given?.path.replace(/^[^.]*\.?/, '') ?? '', side).fields.length > 0 &&
        !differs('removed')
      )
        return undefined;
      const removed = differs('removed');
      const isNew = before !== undefined && resolvePath(before, written, side).status === 'found';
      const isReadOnly = enforced && side === 'input' && resolvePath(after, written, 'output').status === 'found';
      // An attribute that can only be read may still be set to null, as by a variable that is left out.
      if (isReadOnly && given?.computed && !isNew) {
        const text = `${capitalized(name)} only returns ${path} in ${version}.`;
        return { action: 'removed', found, text, doubt: 'That fails unless the value is null.' };
      }
      if (!isNew && !enforced && given && mayBeValue(given)) {
        const lines = {
          path: `line ${given.line}`,
          sites: [{ file: given.file, line: given.line }],
          because: 'has an unknown key',
        };
        const text = `${capitalized(name)} is given a key that it does not take in ${version}. A value may lack its quotes.`;
        return { action: 'removed', found: lines, text, ...weigh(false, facts.isCurrent) };
      }
      const what = side === 'output' ? 'does not return' : removed?.new ? 'no longer takes the alias' : 'has no option';
      const text = `${capitalized(name)} ${what} ${path} in ${version}.`;
      const replacement = removed?.new;
      return {
        action: 'removed',
        found,
        text,
        replacement,
        ...weigh(isNew, enforced || (side === 'input' && facts.isCurrent)),
      };
    }
    case 'missing': {
      const lacking = { path, sites: given ? [given] : [use], because: `does not set ${path}` };
      const isNew = differs('required') !== undefined;
      const weight = weigh(isNew, enforced && !facts.hasOtherInputs);
      return {
        action: 'required',
        found: lacking,
        text: `${capitalized(name)} requires ${path} in ${version}.`,
        ...weight,
      };
    }
    case 'choice': {
      const isNew = differences.some(
        (each) => each.action === 'choice-removed' && each.old === value && each.path.join('.') === path,
      );
      // A value that was never a choice is the project's own, and stays out of reports.
      const what = isNew ? value : 'a value that is not among its choices';
      const text = `${capitalized(name)} takes only ${someOf(expected, MAX_CHOICES)} for ${path} in ${version}.`;
      const hit = {
        ...found,
        sites: sites.filter(({ values }) => values?.join().includes(value ?? '')),
        because: `sets ${written} to ${what}`,
      };
      return { action: 'removed', found: hit, text, ...weigh(isNew, before === undefined) };
    }
    case 'shape': {
      const [wanted, syntax] = expected[0] === 'block' ? ['a block', '{ … }'] : ['an attribute', '= …'];
      const text = `${capitalized(name)} takes ${path} as ${wanted} in ${version}: ${lastStep(path)} ${syntax}`;
      const wrong = {
        ...found,
        sites: sites.filter(({ form }) => form !== expected[0]),
        because: `writes ${written} as ${given?.form === 'block' ? 'a block' : 'an attribute'}`,
      };
      return { action: 'shape', found: wrong, text, ...weigh(differs('shape') !== undefined, true) };
    }
    case 'deprecated': {
      const field = resolvePath(after, path, side).fields.at(-1);
      const what = value === undefined ? path : `the alias ${value} of ${path}`;
      const until = field?.deprecated?.removedIn ? `, and is to be removed in ${field.deprecated.removedIn}` : '';
      const text = `In ${name}, ${what} is deprecated in ${version}${until}.`;
      return { action: 'deprecated', found, text, replacement: value && field?.name };
    }
  }
}

/** In `{ password: a,b }` and `password=a b==`, the rest of a value is read as a key. It must stay out of reports. */
function mayBeValue({ path, read, values, valueSpan }: Option): boolean {
  const hasNoValue = (valueSpan !== undefined && valueSpan.start >= valueSpan.end) || /^=?$/.test(values?.[0] ?? '-');
  return !read && (hasNoValue || !/^[a-z][a-z_]*(?:\d{1,4}[a-z_]*)?$/.test(lastStep(path)));
}

/** What the target accepts, but treats differently. */
function differenceBreak(
  difference: InterfaceChange,
  { use, version, before, after, enforced }: UseFacts,
  name: string,
): Break | undefined {
  const { action, side, certainty } = difference;
  if (!before) return undefined;
  const isOpen = use.open && !use.onlyDefaults;
  const path = difference.path.join('.');
  const doubt = certainty === 'exact' ? undefined : ONLY_DOCUMENTED;
  const at = (wanted: string): Option[] =>
    use.options.filter((option) => {
      const resolved = resolvePath(before, option.path, side);
      return !option.read === (side === 'input') && resolved.status === 'found' && resolved.path.join('.') === wanted;
    });

  /** The expressions that may give it a value. */
  const expressions = (): Site[] =>
    isOpen && at(difference.path[0] ?? '').length === 0
      ? [use]
      : difference.path
          .flatMap((_, index) => at(difference.path.slice(0, index + 1).join('.')))
          .filter((option) => option.computed);

  if (action === 'default' && side === 'input') {
    const parents = difference.path.slice(0, -1);
    const holders = parents.length === 0 ? [use] : at(parents.join('.'));
    const isHidden = parents.some((_, index) =>
      at(parents.slice(0, index + 1).join('.')).some(({ computed }) => computed),
    );
    // The project may have the name already that only the target knows.
    const now = resolvePath(after, path).fields.at(-1);
    const isSet = use.options.some(({ path, read }) => {
      const { status, fields } = resolvePath(after, path);
      return !read && status === 'found' && fields.at(-1) === now;
    });
    if (isSet || at(path).length > 0 || holders.length === 0 || use.onlyDefaults) return undefined;
    const unsure = use.open || isHidden;
    const found = {
      path,
      sites: holders,
      unsure,
      because: unsure ? `may leave ${path} unset` : `relies on the default of ${path}`,
    };
    const text = `In ${name}, the default of ${path} is ${difference.new ?? 'none'} in ${version}. It was ${difference.old ?? 'none'}.`;
    const why = doubt ?? (enforced ? undefined : defaultDoubt(difference, before, after));
    return { action, found, text, doubt: why, keys: resolvePath(before, path).fields.at(-1)?.aliases };
  }

  if (action === 'choice-removed' && side === 'input') {
    const sites = expressions();
    if (sites.length === 0) return undefined;
    const found = { path, sites, unsure: true, because: `may set ${path} to ${difference.old} through an expression` };
    const text = `${capitalized(name)} no longer takes ${difference.old} for ${path} in ${version}.`;
    return { action: 'removed', found, text, doubt };
  }

  const sites = action === 'removed' || action === 'shape' ? at(path) : [];
  const mayBeHidden = action === 'removed' && side === 'input' && (!doubt || difference.path.length === 1);
  const hidden = mayBeHidden && sites.length === 0 ? expressions() : [];
  if (hidden.length > 0) {
    const found = { path, sites: hidden, unsure: true, because: `may set ${path} through an expression` };
    return { action: 'removed', found, text: `${capitalized(name)} has no option ${path} in ${version}.`, doubt };
  }
  if (sites.length === 0 || (action === 'shape' && /^(?:block|attribute)$/.test(difference.new ?? '')))
    return undefined;
  const found = { path, sites, because: `${side === 'input' ? 'sets' : 'reads'} ${path}` };
  return action === 'shape'
    ? {
        action,
        found,
        text: `In ${name}, ${path} is a ${difference.new} in ${version}. It was a ${difference.old}.`,
        doubt: 'Its value may have to change.',
      }
    : {
        action: 'removed',
        found,
        text: `${capitalized(name)} no longer describes ${path} in ${version}.`,
        doubt: ONLY_DOCUMENTED,
        replacement: difference.new,
      };
}

/** Why a plugin may behave as before although it declares another default. */
function defaultDoubt({ path, old, new: next }: InterfaceChange, before: Subject, after: Subject): string | undefined {
  // It often declares none so that its code can tell whether the option was given.
  if (old === undefined || next === undefined) return 'The code may still apply the same default.';
  const [was, is] = [before, after].map((subject) => resolvePath(subject, path.join('.')).fields.at(-1)?.type);
  const isRespelt = (was === 'bool' && is !== 'bool') || old.replace(/\/+/g, '/') === next.replace(/\/+/g, '/');
  return isRespelt ? 'That may be the same default, written another way.' : undefined;
}
