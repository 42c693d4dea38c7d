/** The entries that tell of a change in an interface. */

import { wholeSource } from '../../parsers/changelog/markup.ts';
import { subjectMatches } from '../../parsers/facts/subjects.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { ChangeAction, SubjectRef } from '../../parsers/interface/model.ts';
import { UNRELEASED, type Entry } from '../../parsers/model.ts';
import { remembering, rememberingLast } from '../../parsers/remember.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import type { DiffEntry } from '../history/history.ts';
import type { PackageChange } from './compare-packages.ts';
import { typeWords } from './describe-change.ts';

/** Those that name one of the `options`, and are about `subject`. With no subject, any entry may be. */
export function entriesNaming(entries: DiffEntry[], subject: string | undefined, options: string[]): DiffEntry[] {
  const naming = new Set(options.flatMap((option) => entriesWith(entries)(option)));
  return (options.length > 1 ? entries.filter((each) => naming.has(each)) : [...naming]).filter(
    ({ entry: { text, subjects } }) =>
      subject === undefined || hasWord(text, subject) || subjects.some((each) => subjectMatches(each, subject)),
  );
}

/** Each use of an option asks for the same word. */
const entriesWith = rememberingLast((entries: DiffEntry[]) =>
  remembering((word) => entries.filter(({ entry }) => hasWord(entry.text, word))),
);

function hasWord(text: string, word: string): boolean {
  return text.includes(word) && wordsOf(text).includes(word);
}

/** The entries that tell of this very change: one that only mentions the option does not announce its removal. */
export type Announcer = (change: PackageChange) => DiffEntry[];

/** Not "when removing a user", which is what a module does. */
const REMOVAL =
  /\b(?:remove[ds]?|removal of|drop(?:ped|s)?|deleted|renamed?|replaced?|no longer|not \w+ any ?more|gone|moved|migrated|discontinued)\b/i;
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
const PART = '(?:option|param(?:eter)?|argument|alias(?:es)?|attribute|variable|output|input|value|field|block)s?';
const ABOUT_A_PART = new RegExp(`\\b${PART}\\b|\\bcode\\b|support for`, 'i');
const ABOUT_ALL = /\b(?:all|every|various|several|multiple)\b[\w -]{0,30}\b(?:module|plugin|resource)s?\b/i;
const ABOUT_MANY = /\b(?:modules|plugins|resources|module[_ ]utils?|fragments?)\b/i;
/** The name that follows is the one that stays. */
const REPLACEMENT = /\b(?:use|in favou?r of|replaced (?:by|with)|renamed to) (?:the )?(?:new )?[\w.-]+/gi;

/** `subjects` are those that the package has at either end, and `to` is the version that has the changes. */
export function announcer(entries: DiffEntry[], subjects: SubjectRef[], to: string): Announcer {
  const byWord = groupBy(entries, ({ entry }) => [...new Set([...wordsOf(entry.text), ...entry.subjects])]);
  const withGlobs = entries.filter(({ entry }) => entry.subjects.some((name) => name.includes('*')));
  const byName = groupBy(subjects, ({ name }) => [shortName(name)]);
  const isAboutNone = ({ subjects: named }: Entry): boolean => !named.some((each) => byName.has(shortName(each)));

  function namesSubject(entry: Entry, { type, name: full }: SubjectRef): boolean {
    const { text, subjects: named, subjectType } = entry;
    if (type === 'provider' && /\bprovider\b/i.test(text)) return true;
    const name = shortName(full);
    // A lookup and a module may share a name.
    const isNamesake = subjectType !== type && byName.get(name)?.some((each) => each.type === subjectType);
    if (isNamesake && named.length === 1 && !text.toLowerCase().includes(typeWords(type))) return false;
    if (named.some((each) => subjectMatches(each, full) || subjectMatches(shortName(each), name))) return true;
    return (
      hasWord(text.replace(REPLACEMENT, ''), name) &&
      (name.includes('_') || (isAboutNone(entry) && isName(entry, name, typeWords(type))))
    );
  }

  function isAbout(entry: Entry, { subject, path, fragment, action, old = '' }: PackageChange): boolean {
    if (namesSubject(entry, subject)) return true;
    if (![path.at(-1) ?? '', action === 'choice-removed' ? old : ''].some((name) => isName(entry, name))) return false;
    // A Terraform module's or a lone role's notes name no subject.
    if (subject.name === '' || subject.type === 'module') return true;
    const { text, subjects: named } = entry;
    if (named.some((each) => fragment?.split('.').slice(2).includes(each))) return true;
    if (!isAboutNone(entry)) return false;
    return ABOUT_ALL.test(text) || (fragment !== undefined && (named.length === 0 || ABOUT_MANY.test(text)));
  }

  /** A folder of old names goes as a whole, and no entry lists them. */
  const onRedirects = entries.filter(({ entry }) => /\bredirects\b/.test(entry.text) && isAboutNone(entry));

  return (change) => {
    const { subject, path, action, old = '', isOldName } = change;
    const names = [path.at(-1) ?? shortName(subject.name), ...(action === 'choice-removed' ? [old] : [])];
    const naming = names.flatMap((name) => byWord.get(name) ?? []).concat(path.length === 0 ? withGlobs : []);
    const about = [...new Set(naming)].filter(({ entry }) => isAbout(entry, change));
    return about
      .concat(isOldName && subject.name.includes('.') ? onRedirects : [])
      .filter((each) => tells(each, change, to));
  };
}

function tells(told: DiffEntry, change: PackageChange, to: string): boolean {
  const { entry } = told;
  const { action, breaking, subject, path, old = '' } = change;
  const { kind, text } = entry;
  const saysSo = WORDING[action]?.test(text) ?? true;
  if (!breaking) return saysSo || (action === 'deprecated' && kind === 'deprecated');

  const option = path.at(-1);
  // Neither the subject at its head nor what is recommended instead is what has gone.
  const body = (option === subject.name ? text.replace(option, '') : text).replace(REPLACEMENT, '');
  if (action === 'choice-removed' && !hasWord(body, old) && !(/\W/.test(old) && body.includes(old))) return false;
  // A number says nothing without its option.
  if (action === 'choice-removed' && !/[a-z]/i.test(old) && !hasWord(body, option ?? '')) return false;
  if (action === 'removed' && option !== undefined && !hasWord(body, option)) return false;
  if (action === 'removed' && option === undefined) {
    const [opening = ''] = text.split(/[.;] | \(| since | because | as | due to /);
    if (ABOUT_A_PART.test(opening)) return false;
  }
  if (kind === 'removed' && action !== 'default') return true;
  if (kind === 'breaking' && option !== undefined && isName(entry, option)) return true;
  if (!saysSo) return false;
  // A fix that speaks of removing is most often about what the module removes.
  if (kind === 'fixed' && action === 'removed' && !ABOUT_A_PART.test(text) && option !== undefined) return false;
  // To warn of a default, a module has to take it out of its spec.
  if (action === 'default' && change.new === undefined) return true;
  if (isDue(told, to)) return true;
  if (kind === 'deprecated' || entry.removal) return false;
  return text.split('. ').some((sentence) => !FORECAST.test(sentence) && WORDING[action]?.test(sentence));
}

/** A deprecation tells of a break only where it says that the break is due by now. */
function isDue({ entry, version }: DiffEntry, to: string): boolean {
  const due = entry.removal?.version ? [entry.removal.version] : (entry.text.match(/\b\d+\.\d+\.\d+\b/g) ?? []);
  return to !== UNRELEASED && due.some((each) => compareVersions(version, each) < 0 && compareVersions(each, to) <= 0);
}

/** Whether a word such as `name` or `timeout` stands in the entry as a name: set as code, or called what it is. */
function isName(entry: Entry, word: string, what = PART): boolean {
  if (!hasWord(entry.text, word) || !/^[a-z][\w-]*$/i.test(word)) return false;
  const pattern = `[\`('"*.]${word}[\`)'"*=]|\\b${word} ${what}\\b|\\b${what} ${word}\\b`;
  return /[_-]/.test(word) || new RegExp(pattern, 'i').test(wholeSource(entry));
}

function wordsOf(text: string): string[] {
  return text.split(/[^\w-]+/);
}

/** Less its collection or its folders. */
function shortName(name: string): string {
  return name.replace(/.*[./]/, '');
}
