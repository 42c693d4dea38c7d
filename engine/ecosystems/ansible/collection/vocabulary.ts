/** How a collection's notes name its plugins and roles. */

import { subjectMatches } from '../../../../parsers/facts/subjects.ts';
import { rememberingLast } from '../../../../parsers/remember.ts';
import type { Subject, Upgrade } from '../../../impact/change.ts';
import { lastStep } from '../../../impact/match/find-options.ts';
import { EVERYONE, vocabularyOf, type Naming } from '../../../impact/notes/audience.ts';
import { isTypoOf } from '../../../impact/notes/spelling.ts';
import { establishedNames, type Vocabulary } from '../../../impact/notes/vocabulary.ts';
import { FOLLOWED_BY_OPTION_WORD } from '../../../impact/reading/names.ts';
import { hasPlugin, splitName } from './plugin-index.ts';
import { endsOf } from './releases.ts';

const SHARED_CODE = /\b(?:module|plugin)[ _]utils?\b|\bdocs?[ _]fragments?\b|\binternal code\b/i;
/** What Ansible itself puts into the result of any task. */
const COMMON_RESULTS = 'changed failed skipped msg results item invocation diff warnings attempts'.split(' ');
const FOLLOWED_BY_TYPE = /^ (?:\w+ )?(?:modules?|plugins?|roles?|lookups?|filters?|content)\b/;

export async function collectionVocabulary(upgrade: Upgrade): Promise<Vocabulary> {
  const { dependency, history, subjects } = upgrade;
  // The routing reports files that cannot be read.
  const ends = await endsOf(upgrade);
  const [before, target] = [ends.before?.index, ends.after?.index];
  const hasLists = before?.plugins !== undefined || target?.plugins !== undefined;
  const shortName = (name: string): string =>
    name.startsWith(`${dependency.name}.`) ? name.slice(dependency.name.length + 1) : name;
  const newNames = rememberingLast(({ type, name }: Subject): string[] =>
    [before, target]
      .map((index) => splitName(index?.routes.get(`${type}:${name}`)?.redirect ?? ''))
      .flatMap((renamed) => (renamed.collection === dependency.name ? [renamed.name] : [])),
  );
  const namesOf = (subject: Subject): string[] => [subject.name ?? '', ...newNames(subject)];
  const known = new Set([
    ...subjects.flatMap(namesOf),
    ...(before?.names ?? []),
    ...(target?.names ?? []),
    ...(hasLists ? [] : establishedNames(history).map(shortName)),
  ]);

  const naming: Naming = {
    newNames,
    isPresent: ({ type, name = '' }) => hasPlugin(target, type, name),
    namesIn: ({ entry }) => entry.subjects.map(shortName),
    isScope: (name) =>
      EVERYONE.test(name) || (!known.has(name) && (name === dependency.name || (hasLists && /^[a-z]+$/.test(name)))),
    closeness(written, subject) {
      const names = namesOf(subject);
      if (names.some((name) => subjectMatches(written, name))) return 'named';
      // "inventory - …" in a collection that has one, and "proxy role - …" for `pond_proxy`.
      const isNear =
        written === subject.type || names.some((name) => isTypoOf(written, name) || name.endsWith(`_${written}`));
      return isNear && (subject.type === 'role' || !known.has(written)) ? 'near' : undefined;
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
    adapt: (pattern, { type }) => ({
      ...pattern,
      // A role's options are all the variables of the project, and never results.
      side: type === 'role' ? undefined : pattern.side,
      except: pattern.except && [...pattern.except, ...COMMON_RESULTS],
      // Notes start the path of a task's result with a word of their own choice: `result.exit_code`.
      options: pattern.options.map((option) =>
        type === 'modules' && /\.[^.]*_[^.]*$/.test(option.path)
          ? { ...option, readAs: lastStep(option.path) }
          : option,
      ),
    }),
  };
  return vocabularyOf(naming, subjects);
}
