/** How a package's notes name the things in it. Each type of dependency has its own way. */

import { countBy } from '../../../parsers/grouping.ts';
import { rememberingLast } from '../../../parsers/remember.ts';
import type { History } from '../../history/history.ts';
import type { OptionPattern, Subject } from '../change.ts';
import type { Claim } from '../reading/claims.ts';
import type { SubjectReader } from '../reading/names.ts';
import type { Note } from './notes.ts';

/** A subject in use that a note is about. */
export interface Target {
  subject: Subject;
  /**
   * It is `named` by its name or a glob, `near` by a misspelling, or `wide` as one of a whole service or package,
   * which counts only where an option matches too.
   */
  closeness: 'named' | 'near' | 'wide';
  /** What the note calls it. */
  written?: string;
}

export interface Vocabulary {
  /** A quick test, before a note is read closely. */
  mayConcern(note: Note): boolean;
  readerFor(note: Note): SubjectReader;
  /** `everyone` says that it is about the package as a whole. `type` is the type of use that it speaks of. */
  audienceOf(note: Note, claim: Claim | undefined): { targets: Target[]; everyone: boolean; type?: string };
  /** Why the note may not be about it after all, as a sentence. */
  doubtAbout?(target: Target): string | undefined;
  /** Fits the options that a note names to the way in which this subject has them. */
  adapt?(pattern: OptionPattern, subject: Subject): OptionPattern;
  /** The names that the subject has been renamed to. */
  newNames?(subject: Subject): string[];
  /** Whether the target version has it, where that is known. */
  isPresent?(subject: Subject): boolean | undefined;
}

/** A name that this many entries have is no typo. */
const ESTABLISHED = 3;

export const establishedNames = rememberingLast(({ versions }: History): string[] => {
  const entries = versions.flatMap(({ sections }) => sections.flatMap((section) => section.entries));
  return countBy(entries, ({ subjects }) => subjects)
    .filter(({ count }) => count >= ESTABLISHED)
    .map(({ name }) => name);
});

/** For a package that is one thing, so that every note is about all of its uses. */
export function wholePackageVocabulary({ subjects }: { subjects: Subject[] }): Vocabulary {
  return {
    mayConcern: () => true,
    readerFor: () => () => undefined,
    audienceOf(_, claim) {
      const everyone = !claim || claim.options.length === 0;
      return { targets: subjects.map((subject) => ({ subject, closeness: everyone ? 'wide' : 'named' })), everyone };
    },
  };
}
