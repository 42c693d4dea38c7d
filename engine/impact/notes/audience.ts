/** Which of the subjects in use a note is about, for a package that holds many. */

import type { Subject } from '../change.ts';
import type { Claim } from '../reading/claims.ts';
import type { SubjectReader } from '../reading/names.ts';
import type { Note } from './notes.ts';
import type { Target, Vocabulary } from './vocabulary.ts';

export interface Naming extends Pick<Vocabulary, 'doubtAbout' | 'adapt' | 'newNames' | 'isPresent'> {
  /** An entry's subjects. */
  namesIn(note: Note): string[];
  /** Whether a name stands for many subjects, as `compute` and `all` do. */
  isScope(name: string): boolean;
  /** Whether a name in a note stands for a subject. `type` is the type of use that the note speaks of. */
  closeness(written: string, subject: Subject, type?: string): Target['closeness'] | undefined;
  /** `own` are the note's specific subjects. */
  reader(note: Note, own: string[]): SubjectReader;
  /** The type of use that a claim is about, where that is said. */
  typeOf(note: Note, claim: Claim | undefined): string | undefined;
  /** For a note that names no subject: the subjects that it may touch, and whether it is for every user. */
  reach(note: Note, claim: Claim | undefined): { touches(subject: Subject): boolean; everyone: boolean };
}

/** What entries for all users are filed under. */
export const EVERYONE = /^(?:all|provider|core|general|ansible|python|terraform|collection)(?:$|-)/i;

export function vocabularyOf(naming: Naming, subjects: Subject[]): Vocabulary {
  const specificIn = (note: Note): string[] => naming.namesIn(note).filter((name) => !naming.isScope(name));
  return {
    ...naming,
    mayConcern(note) {
      const specific = specificIn(note);
      const isNamed = (subject: Subject): boolean =>
        specific.some((name) => naming.closeness(name, subject)) ||
        [subject.name, ...(naming.newNames?.(subject) ?? [])].some((name) => name && note.entry.text.includes(name));
      return specific.length === 0 || subjects.some(isNamed);
    },
    readerFor: (note) => naming.reader(note, specificIn(note)),
    audienceOf(note, claim) {
      const meant = namesMeant(specificIn(note), claim);
      const names = meant.length > 0 ? meant : naming.namesIn(note);
      const type = naming.typeOf(note, claim);
      const ofType = subjects.filter((subject) => type === undefined || subject.type === type);
      const targets = ofType.flatMap((subject) => {
        const found = names.flatMap((written) => {
          const closeness = naming.closeness(written, subject, type);
          return closeness ? [{ subject, written, closeness }] : [];
        });
        return found.find(({ closeness }) => closeness === 'named') ?? found.slice(0, 1);
      });
      if (meant.length > 0 || targets.length > 0) return { targets, everyone: false, type };
      const { touches, everyone } = naming.reach(note, claim);
      return { targets: ofType.filter(touches).map((subject) => ({ subject, closeness: 'wide' })), everyone };
    },
  };
}

/** A sentence narrows its entry's subjects down. Others that it names are in passing, unless it is they that go. */
function namesMeant(ofEntry: string[], claim: Claim | undefined): string[] {
  const ofClaim = claim?.subjects ?? [];
  const shared = ofClaim.filter((name) => ofEntry.includes(name));
  if (shared.length > 0) return shared;
  return ofEntry.length === 0 || (claim?.whole && ofClaim.length > 0) ? ofClaim : ofEntry;
}
