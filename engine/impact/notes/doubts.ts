/** Why a note that fits a use may still not break it. */

import { isRisky } from '../../../parsers/kinds.ts';
import { compareVersions, releaseNumbers } from '../../../parsers/version-order.ts';
import { isLoss, type Change, type CurrentUse } from '../change.ts';
import { deadlineOf, isOldIssue } from './notes.ts';
import { lastSeenIn, restoredIn, type Reading } from './restored.ts';

const LOOSENS =
  /\b(?:been|is now|was) (?:extended|relaxed)|no longer required|(?:now|made \S+) optional(?! ?(?:\+|and|,))|\bcan (?:now )?handle/i;
const UNDONE = 'This downgrade undoes the change.';

/** Whether a use's own version has the note already. */
export function isPast({ note, upgrade }: Reading, { since }: CurrentUse): boolean {
  return !upgrade.diff.downgrade && (note.earlier === true || compareVersions(note.version, since) <= 0);
}

/** Such a note still hits what it took away, and what it announced for later. */
export function stillApplies({ note, claim }: Reading, { since }: CurrentUse): boolean {
  const { kind } = note.entry;
  // A project shows whether it still has an option, but not whether a default has changed already.
  const due = deadlineOf(note) ?? `${(releaseNumbers(note.version)[0] ?? 0) + 1}.0.0`;
  if (claim?.action === 'default') return kind === 'deprecated' && compareVersions(due, since) > 0;
  if (note.type === 'entry') return isLoss(claim?.action) || claim?.action === 'shape';
  // A guide's prose is too loose to be held against a project that is a whole major version past it.
  const isRecent = claim?.whole || releaseNumbers(note.version)[0] === releaseNumbers(since)[0];
  return isRecent && (claim?.action === 'removed' || claim?.action === 'renamed' || claim?.action === 'shape');
}

/** A deprecation bites at its deadline or, with none, in a later major version that the range enters. */
export function announcement({ note, claim, written, upgrade: { diff } }: Reading): Change['announced'] {
  if (claim?.action !== 'deprecated' && !(claim?.action === 'default' && note.entry.kind === 'deprecated'))
    return undefined;
  const deadline = deadlineOf(note);
  if (deadline)
    return compareVersions(deadline, diff.from) > 0 && compareVersions(deadline, diff.to) <= 0 ? 'due' : 'pending';
  const [announced = 0, from = 0, to = 0] = [note.version, diff.from, diff.to].map((each) => releaseNumbers(each)[0]);
  // What was announced for a whole family may not hold for its newer members.
  return to > Math.max(announced, from) && !(claim.whole && written?.includes('*')) ? 'due' : 'pending';
}

/** As a sentence. Undefined where a match of the option is enough. */
export function optionDoubt(reading: Reading, path: string): string | undefined {
  const { note, claim, upgrade, vocabulary } = reading;
  const { kind } = note.entry;
  if (upgrade.diff.downgrade) return UNDONE;
  const doubt = vocabulary.doubtAbout?.(reading);
  if (doubt) return doubt;
  const isPlain = isLoss(claim?.action) || claim?.action === 'default';
  if (!isPlain && LOOSENS.test(claim?.text ?? '')) return 'The change seems only to allow more.';
  if (isOldIssue(note, upgrade)) return 'It may have been fixed since.';
  if (note.type === 'entry' && !isRisky(kind) && (!isPlain || kind === 'fixed' || kind === 'added')) {
    return 'The note is not declared as risky.';
  }
  if (isLoss(claim?.action)) return restoredDoubt(reading, path);
  const isGuess = claim?.action !== 'required' && claim?.action !== 'shape' && upgrade.current.assumed;
  return isGuess ? 'The project may have this change already, as its version is not known.' : undefined;
}

/** The same, where the subject itself goes. Empty where the finding needs no word on it. */
export function subjectDoubt(reading: Reading): string | undefined {
  const { note, claim, subject, closeness, written = '', upgrade, vocabulary } = reading;
  if (upgrade.diff.downgrade) return UNDONE;
  if (closeness === 'near' || vocabulary.newNames?.(subject).includes(written)) return '';
  if (announcement(reading) === 'pending') return undefined;
  const isDeclared =
    claim?.action !== 'deprecated' && isRisky(note.entry.kind) && !note.earlier && !written.includes('*');
  if (vocabulary.isPresent?.(subject) && !isDeclared) return `${upgrade.diff.to} still has it.`;
  // A family that went long ago may have new members.
  return note.earlier && written.includes('*') && claim?.action !== 'deprecated' ? '' : restoredDoubt(reading);
}

function restoredDoubt(reading: Reading, path?: string): string | undefined {
  const { note, claim, upgrade } = reading;
  // The project may well have been written after an old removal, which must then have been undone or misread.
  const isOld = claim?.action !== 'deprecated' && (note.earlier || upgrade.current.assumed);
  const version = (isOld && lastSeenIn(reading, path)) || restoredIn(reading, path);
  return version && `That seems to be undone in ${version}.`;
}
