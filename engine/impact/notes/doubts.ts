/** Why a note that fits a use may still not break it. */

import { isRisky } from '../../../parsers/kinds.ts';
import { compareVersions, releaseNumbers } from '../../../parsers/version-order.ts';
import { isLoss, type CurrentUse } from '../change.ts';
import { deadlineOf, isOldIssue } from './notes.ts';
import { restoredIn, type Reading } from './restored.ts';

const LOOSENS =
  /\b(?:been|is now|was) (?:extended|relaxed)|no longer required|(?:now|made \S+) optional(?! ?(?:\+|and|,))|\bcan (?:now )?handle/i;
const UNDONE = 'This downgrade undoes the change.';

/** Of what a use's own version already has, only what was announced for later can still hit it. */
export function isStillToCome({ note, claim, upgrade }: Reading, { since }: CurrentUse): boolean {
  if (upgrade.diff.downgrade || (!note.earlier && compareVersions(note.version, since) > 0)) return true;
  // A project shows whether it still has an option, but not whether a default has changed already.
  const due = deadlineOf(note) ?? `${(releaseNumbers(note.version)[0] ?? 0) + 1}.0.0`;
  if (claim?.action === 'default') return note.entry.kind === 'deprecated' && compareVersions(due, since) > 0;
  return claim?.action === 'deprecated' || (upgrade.current.assumed && isLoss(claim?.action));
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
  const restored = isLoss(claim?.action) ? restoredDoubt(reading, path) : undefined;
  if (restored || !note.earlier || mayFallDue(reading)) return restored;
  return claim?.action === 'removed'
    ? 'If that still holds, the project was written for an older version.'
    : 'Nothing says that it falls due in this range.';
}

/** The same, where the subject itself goes. Empty where the finding needs no word on it. */
export function subjectDoubt(reading: Reading): string | undefined {
  const { note, claim, subject, closeness, written = '', upgrade, vocabulary } = reading;
  if (upgrade.diff.downgrade) return UNDONE;
  if (closeness === 'near' || vocabulary.newNames?.(subject).includes(written)) return '';
  const isAnnounced = claim?.action === 'deprecated';
  const isFamily = written.includes('*');
  const isDeclared = !isAnnounced && isRisky(note.entry.kind) && !note.earlier && !isFamily;
  if (vocabulary.isPresent?.(subject) && !isDeclared) return `${upgrade.diff.to} still has it.`;
  const restored = restoredDoubt(reading);
  if (restored) return restored;
  // What was announced for a whole family may not hold for its newer members.
  if (isAnnounced && !deadlineOf(note) && (isFamily || !note.earlier)) return '';
  return (isAnnounced || note.earlier) && !mayFallDue(reading) ? '' : undefined;
}

function restoredDoubt(reading: Reading, path?: string): string | undefined {
  const version = restoredIn(reading, path);
  return version && `That seems to be undone in ${version}.`;
}

/** A deprecation bites at its deadline or, with none, in any new major version. */
function mayFallDue({ note, upgrade: { diff } }: Reading): boolean {
  const deadline = deadlineOf(note);
  if (deadline) return compareVersions(deadline, diff.from) > 0 && compareVersions(deadline, diff.to) <= 0;
  return releaseNumbers(diff.from)[0] !== releaseNumbers(diff.to)[0];
}
