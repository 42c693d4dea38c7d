/** Which of the project's uses a note is about. */

import { subjectMatches } from '../../../parsers/facts/subjects.ts';
import { countBy, groupBy } from '../../views/grouping.ts';
import type { Claim } from '../reading/claims.ts';
import { OPTION_WORD, type SubjectReader } from '../reading/names.ts';
import { subjectKeyOf, type CurrentUse, type Upgrade } from './hit.ts';
import { renamedTo } from './holdings.ts';
import type { Note } from './notes.ts';

/**
 * `named` by its name or a glob; `near` by a misspelling; `wide` as one of a whole service or package, which counts
 * only where an option matches too.
 */
export type Closeness = 'named' | 'near' | 'wide';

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
  subjects: { subject: Subject; closeness: Closeness; written?: string }[];
  /** It is about the package as a whole. */
  everyone: boolean;
}

export interface Subjects {
  /** A quick test, before a note is read closely. */
  mayConcern(note: Note): boolean;
  readerFor(note: Note): SubjectReader;
  audienceOf(note: Note, claim: Claim | undefined): Audience;
}

const EVERYONE = /^(?:all|provider|core|general|ansible|python|terraform|collection)(?:$|-)/i;
const SHARED_CODE = /\b(?:module|plugin)[ _]utils?\b|\bdocs?[ _]fragments?\b/i;
const FOLLOWED_BY_OPTION_WORD = new RegExp(String.raw`^ ${OPTION_WORD}\b(?! [\x60(])`);
const FOLLOWED_BY_TYPE = /^ (?:\w+ )?(?:modules?|plugins?|roles?|lookups?|filters?|content)\b/;
/** A name that this many entries have is no slip. */
const ESTABLISHED = 3;

export function subjectsOf({ dependency, uses, history, before, after }: Upgrade): Subjects {
  const subjects = [...groupBy(uses, (use) => [subjectKeyOf(use)])].map(([key, same]): Subject => {
    const { type = '', name = '' } = same[0] ?? {};
    const renamed = [before, after].flatMap((holdings) => renamedTo(holdings?.routes?.get(key), dependency.name) ?? []);
    return { key, type, names: [name, ...renamed], uses: same, versions: new Set(same.map(({ since }) => since)) };
  });
  if (dependency.type === 'module' || dependency.type === 'role') return wholePackage(dependency.name, uses);

  const isProvider = dependency.type === 'provider';
  const typePrefix = `${uses.find(({ type }) => type !== 'provider')?.name.replace(/_.*/, '') ?? dependency.name.replace(/.*\/|-.*/g, '')}_`;
  const entries = history.versions.flatMap(({ sections }) => sections.flatMap((section) => section.entries));
  const mentioned = countBy(entries, (entry) => entry.subjects.map(shortName));
  const hasLists = before?.plugins !== undefined || after?.plugins !== undefined;
  const known = new Set([
    ...subjects.flatMap(({ names }) => names),
    ...(before?.names ?? []),
    ...(after?.names ?? []),
    ...mentioned.filter(({ count }) => !hasLists && count >= ESTABLISHED).map(({ name }) => name),
  ]);

  function shortName(name: string): string {
    return name.startsWith(`${dependency.name}.`) ? name.slice(dependency.name.length + 1) : name;
  }

  function isScope(name: string): boolean {
    if (isProvider) return !name.startsWith(typePrefix);
    return EVERYONE.test(name) || name === dependency.name || (hasLists && /^[a-z]+$/.test(name) && !known.has(name));
  }

  function closenessOf(written: string, { type, names }: Subject): Closeness | undefined {
    if (type === 'provider') return undefined;
    if (names.some((name) => subjectMatches(written, name))) return 'named';
    if (
      isProvider &&
      names.some((name) => [written, typePrefix + written].some((each) => squash(each) === squash(name)))
    )
      return 'named';
    if (known.has(written)) return undefined;
    return written === type ||
      names.some((name) => isOneSlipFrom(written, name) || (!isProvider && name.endsWith(`_${written}`)))
      ? 'near'
      : undefined;
  }

  function readerFor({ entry }: Note): SubjectReader {
    const own = entry.subjects.map(shortName).filter((name) => !isScope(name));
    return (written, after) => {
      const name = isProvider ? written.replace(/^data\./, '') : shortName(written);
      const [first = '', ...rest] = name.split('.');
      if (isProvider) {
        const isOption =
          rest.length === 0 && own.length > 0 && !own.includes(first) && FOLLOWED_BY_OPTION_WORD.test(after);
        return first.startsWith(typePrefix) && !isOption ? { subject: first, rest: rest.join('.') } : undefined;
      }
      if (FOLLOWED_BY_OPTION_WORD.test(after) && !after.startsWith(' alias')) return undefined;
      const family = name.toLowerCase();
      if (
        own.includes(`${family}*`) ||
        (after.startsWith(' content') && [...known].some((each) => each.startsWith(`${family}_`)))
      )
        return { subject: `${family}*`, rest: '' };
      const isPlugin = known.has(name) || own.includes(name);
      const standsOut =
        name !== written ||
        /[_*]/.test(name) ||
        (FOLLOWED_BY_TYPE.test(after) && (own.length === 0 || own.includes(name)));
      return isPlugin && standsOut ? { subject: name, rest: '' } : undefined;
    };
  }

  function audienceOf(note: Note, claim: Claim | undefined): Audience {
    const { entry } = note;
    const own = entry.subjects.map(shortName);
    const specific = own.filter((name) => !isScope(name));
    const inClaim = claim?.subjects ?? [];
    const shared = inClaim.filter((name) => specific.includes(name));
    const written =
      shared.length > 0 ? shared : specific.length === 0 || (claim?.whole && inClaim.length > 0) ? inClaim : specific;
    const type =
      (isProvider && specific.length !== 1 ? claim?.subjectType : undefined) ??
      entry.subjectType ??
      (isProvider ? blockTypeIn(note, claim) : undefined);
    const ofType = subjects.filter(
      (subject) =>
        type === undefined || subject.type.replace(/^modules$/, 'module') === type.replace('action', 'module'),
    );

    const names = written.length > 0 ? written : own;
    const named = ofType.flatMap((subject) => {
      const matches = names.map((name) => ({ subject, closeness: closenessOf(name, subject), written: name }));
      const best = matches.find(({ closeness }) => closeness === 'named') ?? matches.find(({ closeness }) => closeness);
      // What is said of a resource need not hold for the data source of the same name.
      const closeness = subject.type === 'data' && type === undefined ? 'wide' : best?.closeness;
      return best && closeness ? [{ ...best, closeness }] : [];
    });
    const isSharedCode = !isProvider && SHARED_CODE.test(`${type ?? ''} ${claim?.text ?? entry.text}`);
    if (written.length > 0 || named.length > 0 || isSharedCode) return { subjects: named, everyone: false };

    const services = isProvider
      ? own
          .filter((name) => !EVERYONE.test(name) && !claim?.options.some(({ path }) => path === name))
          .map((name) => squash(typePrefix + name))
      : [];
    const reachesResources =
      !isProvider || own.includes('all') || /\ball (?:\w+ )?resources\b/i.test(claim?.text ?? '');
    const wide = ofType.filter(({ type: used, names: [name = ''] }) =>
      services.length > 0
        ? services.some((service) => squash(name).startsWith(service))
        : used === 'provider' || reachesResources,
    );
    return { subjects: wide.map((subject) => ({ subject, closeness: 'wide' })), everyone: services.length === 0 };
  }

  function mayConcern({ entry }: Note): boolean {
    const specific = entry.subjects.map(shortName).filter((name) => !isScope(name));
    return (
      specific.length === 0 ||
      subjects.some(
        (subject) =>
          specific.some((name) => closenessOf(name, subject)) ||
          subject.names.some((name) => entry.text.includes(name)),
      )
    );
  }

  return { mayConcern, readerFor, audienceOf };
}

/** Every note of a role or a Terraform module is about the calls to it. */
function wholePackage(name: string, uses: CurrentUse[]): Subjects {
  const subject = {
    key: 'package',
    type: 'package',
    names: [name],
    uses,
    versions: new Set(uses.map(({ since }) => since)),
  };
  return {
    mayConcern: () => true,
    readerFor: () => () => undefined,
    audienceOf(_, claim) {
      const everyone = !claim || claim.options.length === 0;
      return { subjects: [{ subject, closeness: everyone ? 'wide' : 'named' }], everyone };
    },
  };
}

function blockTypeIn({ entry, section = '' }: Note, claim: Claim | undefined): string | undefined {
  return /data[- ]?source/i.test(`${section} ${entry.group ?? ''}`) ? 'data' : claim?.subjectType;
}

function squash(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}

/** One letter added, dropped or changed, or two swapped, in a name long enough for that to be no other word. */
function isOneSlipFrom(written: string, name: string): boolean {
  if (Math.min(written.length, name.length) < 8) return false;
  let start = 0;
  while (start < written.length && written[start] === name[start]) start++;
  const [a, b] = [written.slice(start), name.slice(start)];
  // `v2` and `v3` are different things.
  if (/^\d/.test(a) || /^\d/.test(b)) return false;
  return (
    a.slice(1) === b ||
    a === b.slice(1) ||
    a.slice(1) === b.slice(1) ||
    (a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2))
  );
}
