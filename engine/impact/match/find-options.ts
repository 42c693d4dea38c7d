/** Finds the options that a note names among those of a use. */

import { subjectMatches } from '../../../parsers/facts/subjects.ts';
import type { Option } from '../../../parsers/project/model.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import { cached } from '../../../parsers/remember.ts';

export interface Candidates {
  /** Surely the option that is meant. */
  sure: Option[];
  /** Of the same name, but at another depth. */
  maybe: Option[];
}

/** The keys of these are the project's own words. */
const FREE_MAP = /(?:labels|tags|annotations|variables|^env|^environment)$/;

const indexes = new WeakMap<Option[], Map<string, Option[]>>();

/**
 * Notes often leave out the blocks that an option is in. So a name matches at any depth, but a common word such as
 * `zone` is only sure at the top. An option under one of the `replacements` has been moved already.
 */
export function findOptions(options: Option[], path: string, replacements: string[] = []): Candidates {
  const wanted = path.split('.');
  const found: Candidates = { sure: [], maybe: [] };
  for (const option of candidates(options, wanted.at(-1) ?? '')) {
    const depth = depthOf(option, wanted);
    if (depth === -1 || (depth > 0 && replacements.some((replacement) => isUnder(option, replacement)))) continue;
    if (option.path.split('.', depth).some((step) => FREE_MAP.test(step))) continue;
    (depth === 0 || /[_.]/.test(path) ? found.sure : found.maybe).push(option);
  }
  return found;
}

/** Whether an option may be set without that being visible, because what holds it is computed. */
export function mayHide(options: Option[], path: string): boolean {
  return options.some((option) => option.computed && path.startsWith(`${option.path}.`));
}

export function lastStep(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('.')));
}

/** The options by the names that a note may have for them. */
export function stepsOf(options: Option[]): ReadonlyMap<string, Option[]> {
  return cached(indexes, options, () =>
    groupBy(options, ({ path, read }) => (read ? [...new Set(path.split('.'))] : [lastStep(path)])),
  );
}

function candidates(options: Option[], step: string): Option[] {
  if (step.includes('*')) return /\w{3}/.test(step) ? options : [];
  return stepsOf(options).get(step) ?? [];
}

/** How many steps stand before the wanted ones, or -1. Reading `a.b.c` also reads `a.b`. */
function depthOf({ path, read }: Option, wanted: string[]): number {
  const steps = path.split('.');
  const last = steps.length - wanted.length;
  for (let start = read ? 0 : Math.max(last, 0); start <= last; start++) {
    if (wanted.every((step, index) => isSameStep(step, steps[start + index] ?? '', index < wanted.length - 1)))
      return start;
  }
  return -1;
}

/** Notes get the names of outer blocks nearly right: `proxy_configuration` for `proxy_config`. */
function isSameStep(written: string, step: string, isOuter: boolean): boolean {
  return (
    subjectMatches(written, step) ||
    (isOuter && step.includes('_') && written.startsWith(step) && !written.includes('_', step.length))
  );
}

function isUnder({ path }: Option, replacement: string): boolean {
  return `.${path}.`.includes(`.${replacement.replace(/\.(?:\d+|\*)/g, '')}.`);
}
