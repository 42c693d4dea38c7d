/** The entries that tell of a change in an interface. */

import { subjectMatches } from '../../parsers/facts/subjects.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { ChangeAction } from '../../parsers/interface/model.ts';
import { UNRELEASED, type Entry } from '../../parsers/model.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import type { DiffEntry } from '../history/history.ts';
import type { PackageChange } from './compare-packages.ts';

/** Those that name one of the `options`, and are about `subject`. With no subject, any entry may be. */
export function entriesNaming(entries: DiffEntry[], subject: string | undefined, options: string[]): DiffEntry[] {
  return entries.filter(({ entry: { text, subjects } }) => {
    if (!options.some((option) => hasWord(text, option))) return false;
    return subject === undefined || hasWord(text, subject) || subjects.some((each) => subjectMatches(each, subject));
  });
}

function hasWord(text: string, word: string): boolean {
  return text.includes(word) && wordsOf(text).includes(word);
}

/** The entries that tell of this very change: one that only mentions the option does not announce its removal. */
export type Announcer = (change: PackageChange) => DiffEntry[];

const REMOVAL =
  /\b(?:remov|dropp?(?:ed|s|ing)?\b|delet|renam|replac|no longer|not \w+ any ?more|gone\b|moved\b|migrated\b|discontinu)/i;
/** What an entry must say of each action, unless it is declared to be breaking. */
const WORDING: Readonly<Partial<Record<ChangeAction, RegExp>>> = {
  removed: REMOVAL,
  moved: /\b(?:redirect|renam|mov(?:ed|ing)|migrat|promot|replac|remov|deprecat)/i,
  'choice-removed': REMOVAL,
  required: /\b(?:requir|mandatory|must\b|no longer optional)|\bdefault\b.*\bremov|\bremov.*\bdefault\b/i,
  default: /\bdefault/i,
  shape: /\b(?:type|list|map|dict\w*|object|block|attribute|string|set)s?\b/i,
  deprecated: /\bdeprecat|\bwill be removed/i,
};
const FORECAST = /\bwill (?:be|change|become|no longer|default)\b/i;
const ABOUT_A_PART =
  /\b(?:option|param(?:eter)?|argument|alias(?:es)?|attribute|variable|value|field|code)s?\b|support for/i;
const ABOUT_ALL = /\b(?:all|every|various|several|multiple)\b[\w -]{0,30}\b(?:module|plugin|resource)s?\b/i;
const ABOUT_MANY = /\b(?:modules|plugins|resources|module[_ ]utils?|fragments?)\b/i;
/** The name that follows is the one that stays. */
const REPLACEMENT = /\b(?:use|in favou?r of|replaced (?:by|with)|renamed to) (?:the )?(?:new )?[\w.-]+/gi;

/** `subjects` are the names that the package has at either end, bare and after their type, and `to` is the version that has the changes. */
export function announcer(entries: DiffEntry[], subjects: ReadonlySet<string>, to: string): Announcer {
  const byWord = groupBy(entries, ({ entry }) => [...new Set([...wordsOf(entry.text), ...entry.subjects])]);
  const withGlobs = entries.filter(({ entry }) => entry.subjects.some((name) => name.includes('*')));

  function isAbout({ text, subjects: named, subjectType }: Entry, change: PackageChange): boolean {
    const { subject, path, fragment } = change;
    // A Terraform module's or a lone role's notes name no subject.
    if (subject.name === '' || (subject.type === 'module' && path.length > 0)) return true;
    if (subject.type === 'provider' && /\bprovider\b/i.test(text)) return true;
    const name = shortName(subject.name);
    const type = subject.type.replace(/s$/, '');
    if (subjectType && !subjectType.startsWith(type) && !text.toLowerCase().includes(type) && named.length === 1) {
      if (subjects.has(`${subjectType} ${name}`)) return false;
    }
    if (named.some((each) => subjectMatches(each, subject.name) || subjectMatches(shortName(each), name))) return true;
    const isAboutOthers = named.some((each) => subjects.has(shortName(each)));
    if (hasWord(text.replace(REPLACEMENT, ''), name) && (!isAboutOthers || name.includes('_'))) return true;
    if (path.length === 0) return false;
    if (
      fragment
        ?.split('.')
        .slice(2)
        .some((part) => named.includes(part))
    )
      return true;
    if (isAboutOthers) return false;
    return ABOUT_ALL.test(text) || (fragment !== undefined && (named.length === 0 || ABOUT_MANY.test(text)));
  }

  /** A deprecation tells of a break only where it says that the break is due by now. */
  function isDue({ entry, version }: DiffEntry): boolean {
    const due = entry.removal?.version ? [entry.removal.version] : (entry.text.match(/\b\d+\.\d+\.\d+\b/g) ?? []);
    const isInRange = (each: string): boolean => compareVersions(version, each) < 0 && compareVersions(each, to) <= 0;
    return to !== UNRELEASED && due.some(isInRange);
  }

  function tells(told: DiffEntry, { action, breaking, path, old }: PackageChange): boolean {
    const { kind, text } = told.entry;
    const saysSo = WORDING[action]?.test(text) ?? true;
    if (!breaking) return saysSo || (action === 'deprecated' && kind === 'deprecated');
    if (action === 'choice-removed' && !text.includes(old ?? '')) return false;
    if (path.length === 0 && action === 'removed') {
      const [opening = ''] = text.split(/[.;] | \(| since | because | as | due to /);
      if (ABOUT_A_PART.test(opening)) return false;
    } else if (kind === 'breaking' || kind === 'removed') {
      const isOnlyReplacement = action === 'removed' && !hasWord(text.replace(REPLACEMENT, ''), path.at(-1) ?? '');
      return !isOnlyReplacement;
    }
    if (kind === 'removed') return true;
    return saysSo && ((kind !== 'deprecated' && !FORECAST.test(text)) || isDue(told));
  }

  return (change) => {
    const { subject, path, action, old = '' } = change;
    const names = [path.at(-1) ?? shortName(subject.name), ...(action === 'choice-removed' ? [old] : [])];
    const naming = names.flatMap((name) => byWord.get(name) ?? []).concat(path.length === 0 ? withGlobs : []);
    return [...new Set(naming)].filter((each) => isAbout(each.entry, change) && tells(each, change));
  };
}

function wordsOf(text: string): string[] {
  return text.split(/[^\w-]+/);
}

/** Less its collection or its folders. */
function shortName(name: string): string {
  return name.replace(/.*[./]/, '');
}
