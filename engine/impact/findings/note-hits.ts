/** What the entries and guides say about the things in use. docs/impact.md gives the rules. */

import { isRisky } from '../../../parsers/kinds.ts';
import type { Kind } from '../../../parsers/model.ts';
import { compareVersions, releaseNumbers } from '../../../parsers/version-order.ts';
import { checkpoint, type Task } from '../../task.ts';
import { isLoss } from '../reading/actions.ts';
import type { Claim } from '../reading/claims.ts';
import { generalHit } from './general-hits.ts';
import { describeUse, type CurrentUse, type Hit, type Upgrade } from './hit.ts';
import { hasPlugin } from './holdings.ts';
import { claimsIn, evidenceOf, notesOf, type Note } from './notes.ts';
import { lastStep } from './options.ts';
import { restoredIn } from './restored.ts';
import { subjectsOf, type Audience, type Subjects } from './subjects.ts';
import { verdictsOf, type Verdict } from './verdict.ts';

/** A claim of a note, and one of the subjects in use that it is about. */
type Match = Audience['subjects'][number] & { note: Note; claim: Claim | undefined; uses: CurrentUse[] };

type Judgement = Pick<Hit, 'level' | 'keys' | 'why' | 'sites' | 'ends' | 'unsure'>;

export async function noteHits(upgrade: Upgrade, task: Task): Promise<Hit[]> {
  const subjects = subjectsOf(upgrade);
  const hits: Hit[] = [];
  for (const note of notesOf(upgrade).filter(subjects.mayConcern)) {
    await checkpoint(task);
    const claims = claimsIn(note, upgrade.history, subjects.readerFor(note));
    const found = (claims.length > 0 ? claims : [undefined]).flatMap((claim, index) =>
      subjects.audienceOf(note, claim).subjects.flatMap((target) => {
        const uses = target.subject.uses.filter((use) => concerns(note, claim, use, upgrade));
        const match = { ...target, note, claim, uses };
        return uses.length === 0
          ? []
          : judge(match, upgrade, subjects).map((each) => hitOf(match, each, index, upgrade));
      }),
    );
    for (const hit of found) hits.push(hit);
    const isCovered =
      note.type === 'entry' && found.some(({ level }) => level === 'affected') && !note.entry.requirements;
    if (!note.earlier && !isCovered && subjects.audienceOf(note, claims[0]).everyone)
      hits.push(...generalHit(note, claims, upgrade));
  }
  return hits;
}

/** Of what a use's own version already has, only deprecations are still to come. */
function concerns(note: Note, claim: Claim | undefined, use: CurrentUse, { assumed, diff }: Upgrade): boolean {
  if (diff.downgrade || (!note.earlier && compareVersions(note.version, use.since) > 0)) return true;
  return (
    claim?.action === 'deprecated' ||
    (claim?.action === 'default' && note.entry.kind === 'deprecated') ||
    (assumed && isLoss(claim?.action))
  );
}

function judge(match: Match, upgrade: Upgrade, subjects: Subjects): Judgement[] {
  const { note, claim, subject, closeness, uses } = match;
  const [use] = uses;
  if (!use) return [];
  const spelling = closeness === 'near' ? ` The note spells it ${match.written}.` : '';
  if (claim?.whole && closeness !== 'wide') return [judgeWhole(match, claim, use, upgrade, subjects)];

  const verdicts = claim
    ? uses.flatMap((each) => verdictsOf(claim, each)).filter((verdict) => isTelling(verdict, match))
    : [];
  const judged = verdicts.map(({ outcome, path, sites, because }): Judgement => {
    const doubt = outcome === 'hit' ? doubtAbout(match, path, upgrade, subjects) : '';
    const age = note.earlier && doubt === '' ? ` The note is from ${note.version}, before this range.` : '';
    const why = `The project ${because} (${describeUse(use)}).${spelling}${doubt}${age}`;
    const keys = [optionKey(match, path)];
    return outcome === 'hit' && doubt === ''
      ? { level: 'affected', keys, why, sites }
      : { level: 'check', keys, why, sites, unsure: true };
  });
  if (judged.length > 0 || note.earlier || closeness === 'wide') return judged;
  const paths = claim?.options.flatMap(({ path }) => path ?? []) ?? [];
  const why = `The project uses ${describeUse(use)}, but ${paths.length > 0 ? 'none of its options match' : 'the note names no option'}.${spelling}`;
  return subject.uses.length > 0
    ? [{ level: 'check', keys: paths.map((path) => optionKey(match, path)), why, sites: uses }]
    : [];
}

/** A note that does not name the subject says little of an option with a common name, or of one that is not set. */
function isTelling({ path, outcome }: Verdict, { closeness, claim, subject }: Match): boolean {
  if (closeness !== 'wide') return true;
  if (claim?.action === 'default' || claim?.action === 'required' || outcome !== 'hit') return false;
  return (
    subject.type === 'provider' || subject.type === 'data' || /[_.]/.test(path) || /\balias/.test(claim?.text ?? '')
  );
}

/** Why a match of an option is not enough, as a sentence. Empty where it is. */
function doubtAbout(match: Match, path: string, upgrade: Upgrade, subjects: Subjects): string {
  const { note, claim, subject, closeness } = match;
  const { entry } = note;
  if (upgrade.diff.downgrade) return ' This downgrade undoes the change.';
  if (closeness === 'wide' && subject.type === 'data') return ' The note may be about the resource only.';
  const isPlain = isLoss(claim?.action) || claim?.action === 'default' || claim?.action === 'required';
  if (note.type === 'entry' && !isRisky(entry.kind) && (!isPlain || entry.kind === 'fixed' || entry.kind === 'added'))
    return ' The note is not declared as risky.';
  const restored = isLoss(claim?.action) ? restoredIn(match, path, upgrade, subjects) : undefined;
  if (restored) return ` It seems to be back in ${restored}.`;
  return note.earlier && !mayFallDue(note, upgrade) ? ` The note is from ${note.version}, before this range.` : '';
}

/** An earlier deprecation bites at its deadline or, with none, in any new major version. */
function mayFallDue({ entry }: Note, { diff }: Upgrade): boolean {
  const deadline = entry.removal?.version;
  if (deadline) return compareVersions(deadline, diff.from) > 0 && compareVersions(deadline, diff.to) <= 0;
  return releaseNumbers(diff.from)[0] !== releaseNumbers(diff.to)[0];
}

function judgeWhole(match: Match, claim: Claim, use: CurrentUse, upgrade: Upgrade, subjects: Subjects): Judgement {
  const { note, subject, closeness, written = use.name, uses: sites } = match;
  const naming = written === use.name ? '' : ` The note names it as ${written}.`;
  const why = `The project uses ${describeUse(use)}.${naming}`;
  const check = (reason: string): Judgement => ({ level: 'check', keys: [subject.key], why: why + reason, sites });
  if (closeness === 'near' || upgrade.diff.downgrade || (written !== use.name && subject.names.includes(written)))
    return check('');
  if (
    hasPlugin(upgrade.after, use.type, use.name) &&
    (claim.action === 'deprecated' || written.includes('*') || note.earlier || !isRisky(note.entry.kind))
  ) {
    return check(` ${upgrade.diff.to} still has it.`);
  }
  const restored = restoredIn(match, undefined, upgrade, subjects);
  if (restored) return check(` It seems to be back in ${restored}.`);
  const isDue =
    note.earlier || note.entry.removal?.version !== undefined
      ? mayFallDue(note, upgrade)
      : claim.action !== 'deprecated';
  if (!isDue) return check('');
  const ends = claim.action === 'removed' && !hasPlugin(upgrade.after, use.type, use.name);
  return { level: 'affected', keys: [subject.key], why, sites, ...(ends && { ends }) };
}

/** A deprecation, the removal and the guide's word on it are one break. Other changes are one within a major version. */
function optionKey({ subject, claim, note }: Match, path: string): string {
  const change = isLoss(claim?.action)
    ? 'gone'
    : claim?.action === 'default'
      ? 'default'
      : `v${releaseNumbers(note.version)[0]}`;
  return `${subject.key} ${lastStep(path)} ${change}`;
}

function hitOf({ note, claim, subject }: Match, judgement: Judgement, index: number, { history }: Upgrade): Hit {
  const { entry } = note;
  // A topic of a guide may hold many breaks. An entry holds one.
  const isTopic = entry.form === 'topic';
  const part = isTopic && judgement.level === 'affected' ? `#${index}` : '';
  const sentence = claim?.text.replaceAll('`', '');
  return {
    ...judgement,
    keys: [...judgement.keys, `${subject.key} ${entry.id}${part}`],
    ...kindOf(note, claim),
    text: isTopic ? (sentence ?? entry.title ?? entry.text) : entry.text,
    subject: subject.type === 'package' ? undefined : subject.names[0],
    subjectKey: subject.key,
    replacement:
      claim && isLoss(claim.action) && claim.replacements.length > 0 ? claim.replacements.join(', ') : undefined,
    evidence: evidenceOf(note, history),
  };
}

function kindOf({ entry }: Note, claim: Claim | undefined): { kind: Kind; guessed?: true } {
  if (isRisky(entry.kind)) return { kind: entry.kind };
  const said = claim?.action === 'removed' || claim?.action === 'deprecated' ? claim.action : undefined;
  return { kind: said ?? entry.hints[0] ?? 'breaking', guessed: true };
}
