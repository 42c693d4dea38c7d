import { compareVersions } from '../../../parsers/version-order.ts';
import type { Claim } from '../reading/claims.ts';
import { entriesNaming } from '../../interface/announcements.ts';
import type { Upgrade } from '../change.ts';
import { lastStep } from '../match/find-options.ts';
import { claimsIn, type Note } from './notes.ts';
import type { Target, Vocabulary } from './vocabulary.ts';

/** A claim of a note, and one of the subjects in use that it is about. */
export interface Reading extends Target {
  note: Note;
  claim: Claim | undefined;
  upgrade: Upgrade;
  vocabulary: Vocabulary;
}

/**
 * The version, after a note and up to the target, that brings back what the note takes away: an option, or with no
 * `path` the subject itself. Providers often drop a field in a major version and add it again later.
 */
export function restoredIn({ note, claim, subject, upgrade, vocabulary }: Reading, path?: string): string | undefined {
  const { history, diff } = upgrade;
  const word = path === undefined ? (subject.name ?? upgrade.dependency.name) : lastStep(path);
  const cue =
    claim?.action === 'deprecated'
      ? /un-?deprecat|no longer deprecated|remov\w+ (?:the )?deprecation/i
      : path === undefined
        ? /\bnew (?:resource|data)|restor|re-?add/i
        : /\badd|promot|restor|reintroduc|now (?:support|available)/i;
  for (const { version, file, sections } of history.versions) {
    if (compareVersions(version, note.version) <= 0) break;
    if (compareVersions(version, diff.to) > 0) continue;
    for (const { entries } of sections) {
      for (const entry of entries.filter(({ text }) => text.includes(word) && cue.test(text))) {
        const later: Note = { entry, version, file: entry.file ?? file, type: 'entry' };
        const brings = claimsIn(later, history, vocabulary.readerFor(later)).some(
          (each) =>
            (each.action === 'added' || claim?.action === 'deprecated' || path === undefined) &&
            (path === undefined
              ? each.options.length === 0
              : each.containers.length === 0 && each.options.some((option) => option.path === path)) &&
            vocabulary
              .audienceOf(later, each)
              .targets.some(
                (target) =>
                  target.subject === subject && (target.closeness === 'named' || claim?.action === 'deprecated'),
              ),
        );
        if (brings) return version;
      }
    }
  }
  return undefined;
}

/** The newest version up to the target whose notes speak of the option, or the subject, as of something that exists. */
export function lastSeenIn({ note, subject, upgrade: { history, diff } }: Reading, path?: string): string | undefined {
  const name = path === undefined ? subject.name : lastStep(path);
  const isLater = (version: string): boolean =>
    compareVersions(version, note.version) > 0 && compareVersions(version, diff.to) <= 0;
  return history.versions.find(({ version, file, sections }) => {
    if (name === undefined || !isLater(version)) return false;
    const entries = sections.flatMap((section) => section.entries.map((entry) => ({ entry, version, file })));
    return entriesNaming(entries, subject.name, [name]).some(({ entry }) => !/remov|deprecat|renam/i.test(entry.text));
  })?.version;
}
