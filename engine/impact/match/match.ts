/** Meets a change with the project's uses, and gives it a level. docs/impact.md has the rules. */

import type { Site } from '../../../parsers/project/model.ts';
import { cached } from '../../../parsers/remember.ts';
import { releaseNumbers } from '../../../parsers/version-order.ts';
import { someOf } from '../../../parsers/wording.ts';
import type { Effect, Level } from '../../api.ts';
import {
  isLoss,
  type Change,
  type CurrentUse,
  type Found,
  type OptionPattern,
  type Review,
  type Subject,
  type Verdict,
} from '../change.ts';
import { lastStep } from './find-options.ts';
import { findPattern, isClearOf, isSpecificMatch, mayMatch } from './option-pattern.ts';

/** A change that concerns the project. Matches that share a key are one finding. */
export interface Match {
  change: Change;
  level: Level;
  effect?: Effect;
  /** The first also gives the finding its id. */
  keys: string[];
  why: string;
  sites: Site[];
  /** The option that matched. Absent where only the subject did. */
  path?: string;
  /** It only adds evidence to a finding that another match makes. */
  supporting?: boolean;
}

export interface Matched {
  matches: Match[];
  /** Why it does not hit some of the uses, as a sentence. */
  ruledOut?: string;
}

/** A use that a change may hit, before exact evidence has had its say. */
interface Hit {
  use: CurrentUse;
  /** Absent where only the subject matches. */
  found?: Found;
}

/** What a change means for all the uses that it hits in one way. */
interface Outcome extends Pick<Match, 'change' | 'keys'> {
  /** What the project does, as a sentence. */
  fact: string;
  doubt?: string;
}

const LEVELS: Readonly<Record<Effect, Level>> = {
  fails: 'affected',
  changes: 'affected',
  warns: 'check',
  unknown: 'check',
};
const MAX_NAMES = 3;

export function matchChange(change: Change, dependency: string, reviews: Review[]): Matched {
  const { subject, keys = [] } = change;
  if (!subject) {
    return {
      matches: [{ change, level: 'general', keys, why: `It concerns every user of ${dependency}.`, sites: [] }],
    };
  }
  const { uses = subject.uses } = change;
  if (change.ruledOut) return { matches: [], ruledOut: change.ruledOut };
  if (uses.length === 0) return { matches: [], ruledOut: 'The current version already has this change.' };

  let hits = hitsOf(change, uses);
  const unmatched = hits.length === 0 ? unmatchedOutcome(change, subject) : undefined;
  const { pattern, action } = change;
  if (unmatched && pattern) hits = uses.filter((use) => !isClearOf(action, pattern, use)).map((use) => ({ use }));
  let ruledOut =
    hits.length > 0
      ? undefined
      : action === 'shape'
        ? 'The project has the new syntax already.'
        : 'The project sets that option itself, or has no block that holds it.';

  const outcomes = new Map<string, Outcome>();
  const alike = new Map<string, Match>();
  for (const { use, found } of hits) {
    const { path, sites = [use], because = '', unsure } = found ?? {};
    const outcome = unmatched ?? cached(outcomes, `${path} ${because}`, () => outcomeOf(change, subject, found));
    const verdict = reviews.reduce<Verdict | undefined>(
      (first, review) => first ?? review(change, use, path),
      undefined,
    );
    const effect = verdict?.effect ?? (unsure || outcome.doubt !== undefined ? 'unknown' : effectOf(change, sites));
    const reason = verdict ? verdict.reason : outcome.doubt;
    if (effect === 'none') ruledOut = reason;
    if (effect === 'none' || (change.onlyIfSure && effect === 'unknown')) continue;
    const match = cached(alike, `${effect} ${because} ${reason}`, () => ({
      change: outcome.change,
      level: LEVELS[effect],
      effect,
      keys: [...outcome.keys, ...(verdict?.keys ?? [])],
      why: [outcome.fact, change.remark, reason].filter(Boolean).join(' '),
      sites: [],
      path,
    }));
    for (const site of sites) match.sites.push(site);
  }
  return { matches: [...alike.values()], ruledOut };
}

function hitsOf(change: Change, uses: CurrentUse[]): Hit[] {
  const { pattern, action } = change;
  if (!pattern) return uses.map((use) => ({ use, found: change.found }));
  const hits: Hit[] = [];
  for (const use of mayMatch(action, pattern, uses)) {
    for (const found of findPattern(change, pattern, use))
      if (!pattern.wide || isSpecificMatch(action, pattern, found)) hits.push({ use, found });
  }
  return hits;
}

function outcomeOf(change: Change, subject: Subject, found: Found | undefined): Outcome {
  const { path, because } = found ?? {};
  return {
    change,
    keys: [...(path === undefined ? [subject.key] : optionKeys(subject, path, change)), ...(change.keys ?? [])],
    fact: `The project ${because ? `${because} in` : 'uses'} ${subject.description}.`,
    doubt: change.doubt?.(path),
  };
}

/** For a note that is reported although the project has none of the options that it names. */
function unmatchedOutcome(change: Change, { description }: Subject): Outcome | undefined {
  const { pattern, unmatched } = change;
  if (!pattern || !unmatched) return undefined;
  return {
    change: unmatched.text ? { ...change, text: unmatched.text, replacements: [] } : change,
    keys: unmatched.keys,
    fact: `The project uses ${description}.`,
    doubt: whatIsLacking(pattern),
  };
}

function effectOf({ action, announced }: Change, sites: Site[]): Effect {
  if (announced === 'pending' || (action === 'deprecated' && announced !== 'due')) return 'warns';
  if (action === 'default') return 'changes';
  if (action !== 'other') return 'fails';
  // That a value looks different now breaks only some of those who read it.
  return sites.every((site) => 'read' in site) ? 'unknown' : 'changes';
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
