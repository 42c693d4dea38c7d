/** Meets a change with the project's uses, and gives it a level. docs/impact.md has the rules. */

import { groupBy } from '../../../parsers/grouping.ts';
import type { Site } from '../../../parsers/project/model.ts';
import { releaseNumbers } from '../../../parsers/version-order.ts';
import { someOf } from '../../../parsers/wording.ts';
import type { Level } from '../../api.ts';
import { isLoss, type Change, type Found, type OptionPattern, type Subject } from '../change.ts';
import { lastStep } from './find-options.ts';
import { findPattern, isClearOf, isSpecificMatch } from './option-pattern.ts';

/** A change that concerns the project. Matches that share a key are one finding. */
export interface Match {
  change: Change;
  level: Level;
  /** The first also gives the finding its id. */
  keys: string[];
  why: string;
  sites: Site[];
  /** It is kept beside an `affected` finding on the same break, because its places are in doubt. */
  unsure?: boolean;
  /** It only adds evidence to a finding that another match makes. */
  supporting?: boolean;
}

const MAX_NAMES = 3;

export function matchChange(change: Change, dependency: string): Match[] {
  const { subject, pattern, found, action, keys = [], unmatched, remark } = change;
  if (!subject) return [{ change, level: 'general', keys, why: `It concerns every user of ${dependency}.`, sites: [] }];
  const { uses = subject.uses } = change;
  if (uses.length === 0) return [];
  if (found) return [matchOption(change, subject, found)];
  const usesIt = `The project uses ${subject.description}.`;
  if (!pattern) {
    const doubt = change.doubt?.();
    const level = doubt !== undefined || action === 'deprecated' ? 'check' : 'affected';
    return [{ change, level, keys: [subject.key, ...keys], why: sentences(usesIt, remark, doubt), sites: uses }];
  }

  const places = uses.flatMap((use) => findPattern(change, pattern, use));
  const matches = [...groupBy(places, ({ because }) => [because]).values()].flatMap(([first, ...others]) => {
    if (!first || (pattern.wide && !isSpecificMatch(action, pattern, first))) return [];
    return [matchOption(change, subject, { ...first, sites: [first, ...others].flatMap(({ sites }) => sites) })];
  });
  if (matches.length > 0 || !unmatched) return matches;

  const sites = uses.filter((use) => !isClearOf(action, pattern, use));
  const reported = unmatched.text ? { ...change, text: unmatched.text, replacements: [] } : change;
  const why = sentences(usesIt, whatIsLacking(pattern), remark);
  return sites.length > 0 ? [{ change: reported, level: 'check', keys: unmatched.keys, why, sites }] : [];
}

function matchOption(change: Change, subject: Subject, { path, sites, because, unsure }: Found): Match {
  const doubt = change.doubt?.(path);
  const isSure = !unsure && doubt === undefined;
  return {
    change,
    level: isSure ? 'affected' : 'check',
    keys: [...optionKeys(subject, path, change), ...(change.keys ?? [])],
    why: sentences(`The project ${because} in ${subject.description}.`, change.remark, doubt),
    sites,
    unsure: !isSure,
  };
}

/** A deprecation, the removal and the guide's word on it are one break. So is all that one major version does to an option. */
export function optionKeys(
  subject: Subject,
  path: string,
  { action, evidence }: Pick<Change, 'action' | 'evidence'>,
): string[] {
  const option = `${subject.key} ${lastStep(path)}`;
  if (action === 'default') return [`${option} default`];
  const inMajor = `${option} v${releaseNumbers(evidence.version)[0]}`;
  return isLoss(action) ? [`${option} gone`, inMajor] : [inMajor];
}

function whatIsLacking({ values, options }: OptionPattern): string {
  const named =
    values.length > 0
      ? values.map((value) => value || 'empty strings')
      : options.map(({ path, value }) => (value === undefined ? path : `${path}=${value}`));
  return named.length > 0
    ? `The note is about ${someOf(named, MAX_NAMES)}, and no such use was found.`
    : 'The note names no option, so only reading it can tell whether it applies.';
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
