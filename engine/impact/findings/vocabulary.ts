/** How the notes of a provider, or of a collection, name what is in it. */

import { subjectMatches } from '../../../parsers/facts/subjects.ts';
import { countBy } from '../../../parsers/grouping.ts';
import type { Claim } from '../reading/claims.ts';
import { OPTION_WORD, type SubjectReader } from '../reading/names.ts';
import type { Upgrade } from './hit.ts';
import type { Note } from './notes.ts';
import { isOneSlipFrom, squash } from './spelling.ts';
import type { Subject } from './subjects.ts';

export interface Vocabulary {
  /** An entry's subjects: the `specific` modules or resources, and the `scopes` such as `compute` or `all`. */
  subjectsIn(note: Note): { specific: string[]; scopes: string[] };
  /** Whether a name in a note stands for a subject: as such, or by a slip. */
  closeness(written: string, subject: Subject): 'named' | 'near' | undefined;
  /** `own` are the note's specific subjects. */
  reader(note: Note, own: string[]): SubjectReader;
  /** The type of use that a claim is about, where that is said. */
  typeOf(note: Note, claim: Claim | undefined): string | undefined;
  /** For a note that names no subject: the subjects that it may touch, and whether it is for every user. */
  reach(note: Note, claim: Claim | undefined): { touches(subject: Subject): boolean; everyone: boolean };
}

const EVERYONE = /^(?:all|provider|core|general|ansible|python|terraform|collection)(?:$|-)/i;
const WHOLE_SERVICE = /\b(?:support for|product:|service:) ([a-z]+)\b/i;
const AFFECTED_LIST = /\baffected resources?: ((?:\w+_\w+(?:,? and |, )?){1,100})/i;
const SHARED_CODE = /\b(?:module|plugin)[ _]utils?\b|\bdocs?[ _]fragments?\b|\binternal code\b/i;
const FOLLOWED_BY_OPTION_WORD = new RegExp(String.raw`^ ${OPTION_WORD}\b(?! [\x60(])`);
const FOLLOWED_BY_TYPE = /^ (?:\w+ )?(?:modules?|plugins?|roles?|lookups?|filters?|content)\b/;
/** A name that this many entries have is no slip. */
const ESTABLISHED = 3;

function establishedNames({ history }: Upgrade): string[] {
  const entries = history.versions.flatMap(({ sections }) => sections.flatMap((section) => section.entries));
  return countBy(entries, ({ subjects }) => subjects)
    .filter(({ count }) => count >= ESTABLISHED)
    .map(({ name }) => name);
}

function split(names: string[], isScope: (name: string) => boolean): { specific: string[]; scopes: string[] } {
  return { specific: names.filter((name) => !isScope(name)), scopes: names.filter(isScope) };
}

export function providerVocabulary(upgrade: Upgrade, subjects: Subject[]): Vocabulary {
  const used = subjects.filter(({ type }) => type !== 'provider').flatMap(({ names }) => names);
  // The types of `google-beta` start with `google_`.
  const prefix = `${used[0]?.replace(/_.*/, '') ?? upgrade.dependency.name.replace(/.*\/|-.*/g, '')}_`;
  const known = new Set([...used, ...establishedNames(upgrade)]);
  function subjectsIn({ entry, lead }: Note): ReturnType<Vocabulary['subjectsIn']> {
    // In a list of arguments, the name that opens an item is not short for a type.
    const names =
      lead === undefined
        ? entry.subjects
        : entry.subjects.filter((name) => `${entry.group} ${entry.text}`.includes(name));
    const listed = AFFECTED_LIST.exec(entry.text)?.[1]?.match(/\w+_\w+/g) ?? [];
    return split([...new Set([...names, ...listed])], (name) => !name.startsWith(prefix));
  }
  // "Support for `ponds`" in an entry of that service, or "Product: `ponds`" over a list of its resources.
  function isWholeService(written: string, note: Note): boolean {
    if (!/^[a-z]+$/.test(written) || WHOLE_SERVICE.exec(note.entry.text)?.[1] !== written) return false;
    const { specific, scopes } = subjectsIn(note);
    const isOfService = (name: string): boolean => squash(name).startsWith(squash(prefix + written));
    return specific.length === 0 ? scopes.includes(written) : specific.every(isOfService);
  }
  return {
    subjectsIn,
    closeness(written, { type, names: [name = ''] }) {
      if (type === 'provider') return undefined;
      // `pond_gate_*` does not stand for `pond_gateway`, but the service `waterways` has `pond_water_ways_lock`.
      const isNamed = written.includes('_*')
        ? subjectMatches(written, name)
        : [written, prefix + written].some((each) => subjectMatches(squash(each), squash(name)));
      if (isNamed) return 'named';
      return !known.has(written) && isOneSlipFrom(written, name) ? 'near' : undefined;
    },
    reader: (note, own) => (written, after) => {
      if (isWholeService(written, note)) return { subject: `${prefix}${written}*`, rest: '' };
      const [first = '', ...rest] = written.replace(/^data\./, '').split('.');
      // An argument can start as a type does: "the `aws_account_id` argument".
      const isOption =
        rest.length === 0 && own.length > 0 && !own.includes(first) && FOLLOWED_BY_OPTION_WORD.test(after);
      return first.startsWith(prefix) && !isOption ? { subject: first, rest: rest.join('.') } : undefined;
    },
    typeOf(note, claim) {
      const { entry, section = '' } = note;
      const said = claim?.subjectType === 'data' || claim?.subjectType === 'resource' ? claim.subjectType : undefined;
      const inHeading = /data[- ]?source/i.test(`${section} ${entry.group ?? ''}`) ? 'data' : undefined;
      const [only, other] = subjectsIn(note).specific;
      if (only === undefined || other !== undefined) return said ?? entry.subjectType ?? inHeading;
      return claim?.text.includes(`data.${only}`) ? 'data' : (entry.subjectType ?? inHeading ?? said);
    },
    reach(note, claim) {
      const { scopes } = subjectsIn(note);
      const services = scopes.filter(
        (name) => !EVERYONE.test(name) && !claim?.options.some(({ path }) => path === name),
      );
      const isForResources = scopes.includes('all') || /\ball (?:\w+ )?resources\b/i.test(claim?.text ?? '');
      const inService = (name: string): boolean =>
        services.some((service) => squash(name).startsWith(squash(prefix + service)));
      return {
        touches: ({ type, names }) =>
          services.length > 0 ? names.some(inService) : type === 'provider' || isForResources,
        everyone: services.length === 0,
      };
    },
  };
}

export function collectionVocabulary(upgrade: Upgrade, subjects: Subject[]): Vocabulary {
  const { dependency, before, after: target } = upgrade;
  const hasLists = before?.plugins !== undefined || target?.plugins !== undefined;
  const shortName = (name: string): string =>
    name.startsWith(`${dependency.name}.`) ? name.slice(dependency.name.length + 1) : name;
  const known = new Set([
    ...subjects.flatMap(({ names }) => names),
    ...(before?.names ?? []),
    ...(target?.names ?? []),
    ...(hasLists ? [] : establishedNames(upgrade).map(shortName)),
  ]);
  const isScope = (name: string): boolean =>
    !known.has(name) && (name === dependency.name || (hasLists && /^[a-z]+$/.test(name)));
  return {
    subjectsIn: ({ entry }) => split(entry.subjects.map(shortName), (name) => EVERYONE.test(name) || isScope(name)),
    closeness(written, { type, names }) {
      if (names.some((name) => subjectMatches(written, name))) return 'named';
      // "inventory - …" in a collection that has one, and "proxy role - …" for `pond_proxy`.
      const isNear =
        written === type || names.some((name) => isOneSlipFrom(written, name) || name.endsWith(`_${written}`));
      return isNear && (type === 'role' || !known.has(written)) ? 'near' : undefined;
    },
    reader: (_, own) => (written, after) => {
      if (FOLLOWED_BY_OPTION_WORD.test(after) && !after.startsWith(' alias')) return undefined;
      const name = shortName(written);
      const family = name.toLowerCase();
      const isFamily =
        own.includes(`${family}*`) ||
        (after.startsWith(' content') && [...known].some((each) => each.startsWith(`${family}_`)));
      if (isFamily) return { subject: `${family}*`, rest: '' };
      // Many plugins are named by everyday words, which may as well be prose or options.
      const standsOut =
        name !== written ||
        /[_*]/.test(name) ||
        (FOLLOWED_BY_TYPE.test(after) && (own.length === 0 || own.includes(name)));
      return standsOut && (known.has(name) || own.includes(name)) ? { subject: name, rest: '' } : undefined;
    },
    typeOf({ entry }, claim) {
      const type =
        entry.subjectType ?? (claim?.whole && claim.subjectType !== 'resource' ? claim.subjectType : undefined);
      return type === 'module' || type === 'action' ? 'modules' : type;
    },
    reach({ entry }, claim) {
      const isForUsers = !SHARED_CODE.test(`${entry.subjectType ?? ''} ${claim?.text ?? entry.text}`);
      return { touches: () => isForUsers, everyone: isForUsers };
    },
  };
}
