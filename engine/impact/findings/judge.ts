/** How hard one claim hits one subject in use, and why. docs/impact.md gives the rules. */

import { isRisky } from '../../../parsers/kinds.ts';
import { compareVersions, releaseNumbers } from '../../../parsers/version-order.ts';
import { someOf } from '../../../parsers/wording.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import { isLoss } from '../reading/actions.ts';
import type { Claim } from '../reading/claims.ts';
import { describeUse, optionKeyOf, type CurrentUse, type Hit, type Upgrade } from './hit.ts';
import { hasPlugin } from './holdings.ts';
import { deadlineOf, isOldIssue, type Note } from './notes.ts';
import { restoredIn } from './restored.ts';
import type { Audience, Subjects } from './subjects.ts';
import { isClearOf, verdictsOf, type Verdict } from './verdict.ts';

/** A claim of a note, and one of the subjects in use that it is about. */
export type Match = Audience['subjects'][number] & { note: Note; claim: Claim | undefined; uses: CurrentUse[] };

/** `unmatched` says that only the subject matched. */
export type Judgement = Pick<Hit, 'level' | 'keys' | 'why' | 'sites' | 'ends' | 'unsure'> & { unmatched?: true };

const MAX_NAMES = 3;
const LOOSENS =
  /\b(?:been|is now|was) (?:extended|relaxed)|no longer required|(?:now|made \S+) optional(?! ?(?:\+|and|,))|\bcan (?:now )?handle/i;

/** Of what a use's own version, `since`, already has, only what was announced for later can still hit it. */
export function isStillToCome(
  note: Note,
  claim: Claim | undefined,
  since: string,
  { assumed, diff }: Upgrade,
): boolean {
  if (diff.downgrade || (!note.earlier && compareVersions(note.version, since) > 0)) return true;
  // A project shows whether it still has an option, but not whether a default has changed already.
  const due = deadlineOf(note) ?? `${(releaseNumbers(note.version)[0] ?? 0) + 1}.0.0`;
  if (claim?.action === 'default') return note.entry.kind === 'deprecated' && compareVersions(due, since) > 0;
  return claim?.action === 'deprecated' || (assumed && isLoss(claim?.action));
}

export function judge(match: Match, upgrade: Upgrade, subjects: Subjects): Judgement[] {
  const { note, claim, closeness, uses } = match;
  const [first] = uses;
  if (!first) return [];
  if (claim?.whole && closeness !== 'wide') return [judgeWhole(match, claim, first, upgrade, subjects)];

  const spelling = closeness === 'near' ? ` The note calls it ${match.written}.` : '';
  const age = note.earlier ? ` The note is from ${note.version}, before this range.` : '';
  const verdicts = claim ? uses.flatMap((use) => verdictsOf(claim, use)) : [];
  const judged = [...groupBy(verdicts, ({ because }) => [because]).values()].flatMap((same): Judgement[] => {
    const [verdict] = same;
    if (!verdict || !isTelling(verdict, match)) return [];
    const doubt = doubtAbout(match, verdict.path, upgrade, subjects);
    const why = `The project ${verdict.because} in ${describeUse(first)}.${spelling}${age}${doubt}`;
    const found = { keys: optionKeys(match, verdict.path), why, sites: same.flatMap(({ sites }) => sites) };
    return [
      verdict.outcome === 'hit' && doubt === ''
        ? { ...found, level: 'affected' }
        : { ...found, level: 'check', unsure: true },
    ];
  });
  if (judged.length > 0 || note.earlier || closeness === 'wide') return judged;
  const sites = uses.filter((use) => !(claim && isClearOf(claim, use)));
  const keys = claim?.options.flatMap(({ path = '' }) => optionKeys(match, path).slice(0, 1)) ?? [];
  const why = `The project uses ${describeUse(first)}. ${whatIsLacking(claim)}${spelling}`;
  return sites.length > 0 ? [{ level: 'check', keys, why, sites, unmatched: true }] : [];
}

function whatIsLacking(claim: Claim | undefined): string {
  const named = claim?.values.length
    ? claim.values.map((value) => value || 'empty strings')
    : (claim?.options.map(({ text }) => text) ?? []);
  return named.length > 0
    ? `The note is about ${someOf(named, MAX_NAMES)}, and no such use was found.`
    : 'The note names no option, so only reading it can tell whether it applies.';
}

/** A note that does not name the subject says little of an option with a common name, or of one that no block lacks. */
function isTelling({ path, outcome }: Verdict, { closeness, claim, subject }: Match): boolean {
  if (closeness !== 'wide') return true;
  if (outcome !== 'hit') return false;
  if (claim?.action === 'default' || claim?.action === 'required') return /_.*\./.test(path);
  return subject.type === 'provider' || subject.type === 'data' || /[_.]/.test(path) || claim?.side === 'input';
}

/** Why a match of an option is not enough, as a sentence. Empty where it is. */
function doubtAbout(match: Match, path: string, upgrade: Upgrade, subjects: Subjects): string {
  const { note, claim, subject, closeness } = match;
  const { kind } = note.entry;
  if (upgrade.diff.downgrade) return ' This downgrade undoes the change.';
  if (closeness === 'wide' && subject.type === 'data') return ' The note may be about the resource only.';
  const isPlain = isLoss(claim?.action) || claim?.action === 'default';
  if (!isPlain && LOOSENS.test(claim?.text ?? '')) return ' The change seems only to allow more.';
  if (isOldIssue(note, upgrade)) return ' It may have been fixed since.';
  if (note.type === 'entry' && !isRisky(kind) && (!isPlain || kind === 'fixed' || kind === 'added')) {
    return ' The note is not declared as risky.';
  }
  const restored = isLoss(claim?.action) ? restoredIn(match, path, upgrade, subjects) : undefined;
  if (restored) return ` That seems to be undone in ${restored}.`;
  if (!note.earlier || mayFallDue(note, upgrade)) return '';
  return claim?.action === 'removed'
    ? ' If that still holds, the project was written for an older version.'
    : ' Nothing says that it falls due in this range.';
}

/** A deprecation bites at its deadline or, with none, in any new major version. */
function mayFallDue(note: Note, { diff }: Upgrade): boolean {
  const deadline = deadlineOf(note);
  if (deadline) return compareVersions(deadline, diff.from) > 0 && compareVersions(deadline, diff.to) <= 0;
  return releaseNumbers(diff.from)[0] !== releaseNumbers(diff.to)[0];
}

function judgeWhole(match: Match, claim: Claim, use: CurrentUse, upgrade: Upgrade, subjects: Subjects): Judgement {
  const { note, subject, closeness, written = use.name, uses: sites } = match;
  const { diff, after } = upgrade;
  const why = `The project uses ${describeUse(use)}.${written === use.name ? '' : ` The note calls it ${written}.`}`;
  const check = (reason: string): Judgement => ({ level: 'check', keys: [subject.key], why: why + reason, sites });
  const isOtherName = written !== use.name && subject.names.includes(written);
  if (closeness === 'near' || diff.downgrade || isOtherName) return check('');

  const isPresent = hasPlugin(after, use.type, use.name);
  const isDeclared =
    claim.action !== 'deprecated' && isRisky(note.entry.kind) && !note.earlier && !written.includes('*');
  if (isPresent && !isDeclared) return check(` ${diff.to} still has it.`);
  const restored = restoredIn(match, undefined, upgrade, subjects);
  if (restored) return check(` That seems to be undone in ${restored}.`);
  const isAnnounced = claim.action === 'deprecated';
  // What was announced for a whole family may not hold for its newer members.
  if (isAnnounced && written.includes('*') && !deadlineOf(note)) return check('');
  const isDue = note.earlier || (isAnnounced && deadlineOf(note)) ? mayFallDue(note, upgrade) : !isAnnounced;
  if (!isDue) return check('');
  return {
    level: 'affected',
    keys: [subject.key],
    why,
    sites,
    ...(claim.action === 'removed' && !isPresent && { ends: true }),
  };
}

/** A deprecation, the removal and the guide's word on it are one break. So is all that one major version does to an option. */
function optionKeys({ subject, claim, note }: Match, path: string): string[] {
  const option = optionKeyOf(subject.key, path);
  if (claim?.action === 'default') return [`${option} default`];
  const inMajor = `${option} v${releaseNumbers(note.version)[0]}`;
  return isLoss(claim?.action) ? [`${option} gone`, inMajor] : [inMajor];
}
