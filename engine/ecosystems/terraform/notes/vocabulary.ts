/** How a provider's notes name its resources and data sources. */

import { subjectMatches } from '../../../../parsers/facts/subjects.ts';
import { remembering } from '../../../../parsers/remember.ts';
import type { Upgrade } from '../../../impact/change.ts';
import { EVERYONE, vocabularyOf, type Naming } from '../../../impact/notes/audience.ts';
import type { Note } from '../../../impact/notes/notes.ts';
import { isTypoOf, squash } from '../../../impact/notes/spelling.ts';
import { establishedNames, type Vocabulary } from '../../../impact/notes/vocabulary.ts';
import { FOLLOWED_BY_OPTION_WORD } from '../../../impact/reading/names.ts';

const AFFECTED_LIST = /\baffected resources?: ((?:\w+_\w+(?:,? and |, )?){1,100})/i;
const SERVICE = /(?:[Ss]upport for|^\w+:) (?=([a-z]+)\b)/g;

const squashed = remembering(squash);

export function providerVocabulary({ dependency, history, subjects }: Upgrade): Vocabulary {
  const used = subjects.flatMap(({ type, name }) => (type !== 'provider' && name) || []);
  // The types of `google-beta` start with `google_`.
  const prefix = `${used[0]?.replace(/_.*/, '') ?? dependency.name.replace(/.*\/|-.*/g, '')}_`;
  const known = new Set([...used, ...establishedNames(history)]);
  const isScope = (name: string): boolean => !name.startsWith(prefix);
  const isOfService = (name: string, service: string): boolean =>
    squashed(name).startsWith(squashed(prefix) + squashed(service));
  const typesIn = (note: Note): string[] => namesIn(note).filter((name) => !isScope(name));

  /** "Support for `ponds`" in an entry of that service, or a label and `ponds` over a list of its resources. */
  function isWholeService(written: string, note: Note): boolean {
    if (![...note.entry.text.matchAll(SERVICE)].some(([, word]) => word === written)) return false;
    const types = typesIn(note);
    return types.length === 0 ? namesIn(note).includes(written) : types.every((name) => isOfService(name, written));
  }

  const naming: Naming = {
    namesIn,
    isScope,
    closeness(written, { type, name = '' }, said) {
      if (type === 'provider') return undefined;
      // `pond_gate_*` does not stand for `pond_gateway`, but the service `waterways` has `pond_water_ways_lock`.
      const isNamed = written.includes('_*')
        ? subjectMatches(written, name)
        : [squashed(written), squashed(prefix) + squashed(written)].some((each) =>
            subjectMatches(each, squashed(name)),
          );
      if (!isNamed && (known.has(written) || !isTypoOf(written, name))) return undefined;
      // What is said of a resource need not hold for the data source of the same name.
      const mayBeOther = type === 'data' && said === undefined && !written.endsWith('*');
      return mayBeOther ? 'wide' : isNamed ? 'named' : 'near';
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
      const [only, other] = typesIn(note);
      if (only === undefined || other !== undefined) return said ?? entry.subjectType ?? inHeading;
      return claim?.text.includes(`data.${only}`) ? 'data' : (entry.subjectType ?? inHeading ?? said);
    },
    reach(note, claim) {
      const scopes = namesIn(note).filter(isScope);
      const services = scopes.filter(
        (name) => !EVERYONE.test(name) && !claim?.options.some(({ path }) => path === name),
      );
      const isForResources = scopes.includes('all') || /\ball (?:\w+ )?resources\b/i.test(claim?.text ?? '');
      return {
        touches: ({ type, name = '' }) =>
          services.length > 0
            ? services.some((each) => isOfService(name, each))
            : type === 'provider' || isForResources,
        everyone: services.length === 0,
      };
    },
    doubtAbout: ({ subject, closeness }) =>
      subject.type === 'data' && closeness === 'wide' ? 'The note may be about the resource only.' : undefined,
    adapt: (pattern, { type }) => ({
      ...pattern,
      // The arguments of a resource can be read back as attributes.
      side: type === 'resource' || type === 'data' ? undefined : pattern.side,
      exactParents: type === 'resource',
      fewOptions: type === 'provider' || type === 'data',
    }),
  };
  return vocabularyOf(naming, subjects);
}

function namesIn({ entry, lead }: Note): string[] {
  // In a list of arguments, the name that opens an item is not short for a type.
  const names = entry.subjects.filter((name) => lead === undefined || `${entry.group} ${entry.text}`.includes(name));
  return [...new Set([...names, ...(AFFECTED_LIST.exec(entry.text)?.[1]?.match(/\w+_\w+/g) ?? [])])];
}
