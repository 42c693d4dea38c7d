/** Which of the project's uses a note is about. */

import { groupBy } from '../../../parsers/grouping.ts';
import type { Claim } from '../reading/claims.ts';
import type { SubjectReader } from '../reading/names.ts';
import { subjectKeyOf, type CurrentUse, type Upgrade } from './hit.ts';
import { renamedTo } from './holdings.ts';
import type { Note } from './notes.ts';
import { collectionVocabulary, providerVocabulary, type Vocabulary } from './vocabulary.ts';

/** The uses of one module, plugin or resource type. */
export interface Subject {
  key: string;
  type: string;
  /** With the name that it redirects to. */
  names: string[];
  uses: CurrentUse[];
  /** The versions that those have now. */
  versions: ReadonlySet<string>;
}

export interface Audience {
  /**
   * A subject is `named` by its name or a glob, `near` by a misspelling, or `wide` as one of a whole service or
   * package, which counts only where an option matches too. `written` is what the note calls it.
   */
  subjects: { subject: Subject; closeness: 'named' | 'near' | 'wide'; written?: string }[];
  /** It is about the package as a whole. */
  everyone: boolean;
}

export interface Subjects {
  /** A quick test, before a note is read closely. */
  mayConcern(note: Note): boolean;
  readerFor(note: Note): SubjectReader;
  audienceOf(note: Note, claim: Claim | undefined): Audience;
}

export function subjectsOf(upgrade: Upgrade): Subjects {
  const { dependency, uses, before, after } = upgrade;
  if (dependency.type === 'module' || dependency.type === 'role')
    return wholePackage(subjectOf('package', [dependency.name], uses));

  const subjects = Array.from(
    groupBy(uses, (use) => [subjectKeyOf(use)]),
    ([key, same]) => {
      const renamed = [before, after].flatMap(
        (holdings) => renamedTo(holdings?.routes?.get(key), dependency.name) ?? [],
      );
      return subjectOf(key, [same[0]?.name ?? '', ...renamed], same);
    },
  );
  const vocabulary = (dependency.type === 'provider' ? providerVocabulary : collectionVocabulary)(upgrade, subjects);
  return {
    mayConcern(note) {
      const { specific } = vocabulary.subjectsIn(note);
      const isNamed = (subject: Subject): boolean =>
        specific.some((name) => vocabulary.closeness(name, subject)) ||
        subject.names.some((name) => note.entry.text.includes(name));
      return specific.length === 0 || subjects.some(isNamed);
    },
    readerFor: (note) => vocabulary.reader(note, vocabulary.subjectsIn(note).specific),
    audienceOf: (note, claim) => audienceOf(note, claim, subjects, vocabulary),
  };
}

function subjectOf(key: string, names: string[], uses: CurrentUse[]): Subject {
  return { key, type: key.replace(/:.*/, ''), names, uses, versions: new Set(uses.map(({ since }) => since)) };
}

function audienceOf(note: Note, claim: Claim | undefined, subjects: Subject[], vocabulary: Vocabulary): Audience {
  const { specific, scopes } = vocabulary.subjectsIn(note);
  const written = namesMeant(specific, claim);
  const type = vocabulary.typeOf(note, claim);
  const ofType = subjects.filter((subject) => type === undefined || subject.type === type);

  const named = ofType.flatMap((subject): Audience['subjects'] => {
    const matches = (written.length > 0 ? written : scopes).map((name) => ({
      written: name,
      closeness: vocabulary.closeness(name, subject),
    }));
    const best = matches.find(({ closeness }) => closeness === 'named') ?? matches.find(({ closeness }) => closeness);
    if (!best?.closeness) return [];
    // What is said of a resource need not hold for the data source of the same name.
    return [
      {
        subject,
        written: best.written,
        closeness:
          subject.type === 'data' && type === undefined && !best.written.endsWith('*') ? 'wide' : best.closeness,
      },
    ];
  });
  if (written.length > 0 || named.length > 0) return { subjects: named, everyone: false };
  const { touches, everyone } = vocabulary.reach(note, claim);
  return { subjects: ofType.filter(touches).map((subject) => ({ subject, closeness: 'wide' })), everyone };
}

/** A sentence narrows its entry's subjects down. Others that it names are in passing, unless it is they that go. */
function namesMeant(ofEntry: string[], claim: Claim | undefined): string[] {
  const ofClaim = claim?.subjects ?? [];
  const shared = ofClaim.filter((name) => ofEntry.includes(name));
  if (shared.length > 0) return shared;
  return ofEntry.length === 0 || (claim?.whole && ofClaim.length > 0) ? ofClaim : ofEntry;
}

/** Every note of a role or a Terraform module is about the calls to it. */
function wholePackage(subject: Subject): Subjects {
  return {
    mayConcern: () => true,
    readerFor: () => () => undefined,
    audienceOf(_, claim) {
      const everyone = !claim || claim.options.length === 0;
      return { subjects: [{ subject, closeness: everyone ? 'wide' : 'named' }], everyone };
    },
  };
}
