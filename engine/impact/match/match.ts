/** Meets a change with the project's uses, and gives it a level. docs/impact.md has the rules. */

import { groupBy } from '../../../parsers/grouping.ts';
import type { Site } from '../../../parsers/project/model.ts';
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

/** What a change means for one use, before exact evidence has had its say. */
interface Outcome extends Omit<Match, 'level' | 'why'> {
  use: CurrentUse;
  effect: Effect;
  /** What the project does, as a sentence. */
  fact: string;
  reason?: string;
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

  const outcomes = outcomesOf(change, subject, uses);
  let ruledOut =
    outcomes.length > 0
      ? undefined
      : change.action === 'shape'
        ? 'The project has the new syntax already.'
        : 'The project sets that option itself, or has no block that holds it.';
  const matches = outcomes.flatMap(({ use, fact, ...outcome }): Match[] => {
    const [verdict] = reviews.flatMap((review) => review(change, use, outcome.path) ?? []);
    const { effect, reason } = verdict ?? outcome;
    if (effect === 'none') {
      ruledOut = reason;
      return [];
    }
    if (change.onlyIfSure && effect === 'unknown') return [];
    const why = [fact, change.remark, reason].filter(Boolean).join(' ');
    return [{ ...outcome, effect, level: LEVELS[effect], keys: [...outcome.keys, ...(verdict?.keys ?? [])], why }];
  });
  const alike = groupBy(matches, ({ effect, why }) => [`${effect} ${why}`]).values();
  return {
    matches: Array.from(alike, (same) => ({ ...same[0], sites: same.flatMap(({ sites }) => sites) })),
    ruledOut,
  };
}

function outcomesOf(change: Change, subject: Subject, uses: CurrentUse[]): Outcome[] {
  const { pattern, found, action, keys = [], unmatched } = change;
  const doubts = new Map<string | undefined, string | undefined>();
  function outcome(use: CurrentUse, found?: Found): Outcome {
    const { path, sites = [use], because } = found ?? {};
    if (!doubts.has(path)) doubts.set(path, change.doubt?.(path));
    const reason = doubts.get(path);
    return {
      change,
      use,
      path,
      sites,
      effect: found?.unsure || reason !== undefined ? 'unknown' : effectOf(change, sites),
      keys: [...(path === undefined ? [subject.key] : optionKeys(subject, path, change)), ...keys],
      fact: `The project ${because ? `${because} in` : 'uses'} ${subject.description}.`,
      reason,
    };
  }
  if (!pattern) return uses.map((use) => outcome(use, found));

  const outcomes = uses.filter(mayMatch(action, pattern)).flatMap((use) =>
    findPattern(change, pattern, use)
      .filter((each) => !pattern.wide || isSpecificMatch(action, pattern, each))
      .map((each) => outcome(use, each)),
  );
  if (outcomes.length > 0 || !unmatched) return outcomes;
  const reported = unmatched.text ? { ...change, text: unmatched.text, replacements: [] } : change;
  const fact = `The project uses ${subject.description}.`;
  const rest = {
    change: reported,
    effect: 'unknown' as const,
    keys: unmatched.keys,
    fact,
    reason: whatIsLacking(pattern),
  };
  return uses.filter((use) => !isClearOf(action, pattern, use)).map((use) => ({ ...rest, use, sites: [use] }));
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
