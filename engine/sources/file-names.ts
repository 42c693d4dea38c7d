/** What the name of a file or folder says about the notes in it. */

import type { Kind } from '../../parsers/model.ts';
import type { Origin } from './snapshot.ts';

const EXTENSION = /(?:\.html)?\.(rst|md|markdown|mdx|txt|adoc|asciidoc|rdoc|ya?ml)$/i;
/** A tarball can hold names that no file system would. */
const LONGEST_NAME = 255;
const COMPRESSED = /\.gz$/i;

/** Where one text has several renderings, the first of these is the one shown. */
const EXTENSION_ORDER = ['rst', 'md', 'markdown', 'mdx', 'txt', 'adoc', 'asciidoc', 'rdoc', '', 'yaml', 'yml'];

/** Most certain first. */
const CHANGELOG_WORDS = [
  'change[-_ ]?logs?',
  'changes',
  'rel(?:ease)?[-_ ]?(?:notes|log|history)|version[-_ ]?history',
  'history',
  'news',
  'releases',
  'whats[-_ ]?new',
  'release|notes?',
];
/** Below the top folder, the words from here on can also name other things. The last can do so anywhere. */
const FIRST_AMBIGUOUS_WORD = CHANGELOG_WORDS.indexOf('history');
const VAGUE_WORD = CHANGELOG_WORDS.length - 1;
const WORD_PATTERNS = CHANGELOG_WORDS.map((word) => new RegExp(`^(?:${word})(?:[-_]archives?)?$`, 'i'));

const VERSION = String.raw`v?\d+(?:[._-](?:\d+|x))*(?:[.-]?(?:a|b|rc|alpha|beta|m)\.?\d*)?`;
const CHANGELOG_WORD = CHANGELOG_WORDS.join('|');
const AGE = 'archived?|old(?:er)?|legacy|previous|history|new|current|latest|next';
const PART = String.raw`(?:pre|before|until|since)[-_. ]?${VERSION}|${AGE}|debian`;

/** `CHANGELOG`, `CHANGELOG_v3`, `2011-news`, `CHANGELOG.old`, but not `CHANGELOG-cli`, another product's. */
const CHANGELOG_STEM = new RegExp(
  `^(?:(?<before>${VERSION})[-_. ]|(?:${AGE})[-_. ])?(?<word>${CHANGELOG_WORD})(?:[-_. ]?(?<after>${VERSION})|[-_. ](?:${PART}))?$`,
  'i',
);
/** `1.2.3`, `VERSION-1.x`, `kettle-1.1.0`, `1.1-from-1.0`. */
const NUMBERED_STEM = new RegExp(
  `^(?:(?:release|version)[-_]?|(?<product>[a-z][\\w.-]*?)[-_])??(?<version>${VERSION})(?:-from-${VERSION})?$`,
  'i',
);
const VERSION_NAME = new RegExp(`^(?:release[-_]?)?${VERSION}$`, 'i');

const KIND_FILES: readonly (readonly [RegExp, Kind])[] = [
  [/^(?:breaking|incompatible)(?:[-_ ]?changes)?$/i, 'breaking'],
  [/^(?:deprecations|deprecated(?:[-_]features)?)$/i, 'deprecated'],
  [/^(?:removals|removed(?:[-_]features)?)$/i, 'removed'],
  [/^known[-_]issues$/i, 'known-issue'],
  [/^security(?:[-_](?:fixes|updates))?$/i, 'security'],
];

const GUIDE_WORD = /(?:^|[^a-z])(?:upgrad(?:e|ing)|porting|migrat(?:ion|ing|e))(?![a-z])/i;
const GUIDE_FILLER = /upgrad(?:e|ing)|porting|migrat(?:ion|ing|e)|guides?|version|notes|core|base|from|to|[-_. vx]/gi;

const GUIDE_FOLDER = /^(?:upgrad(?:es?|ing)|porting|migrati(?:ons?|ng))(?:[-_]guides?)?$/i;
const DOCS_FOLDER = /^(?:docs?|documentation|docsite|website|sites?|www|guides|source|content|rst|archive)$/i;
const INSIDE_DOCS = /^(?:build|src|en|about|reference|project)$/i;
const FIXTURE_FOLDER = /^_*(?:tests?|testing|test[-_]?(?:data|files|cases)|spec|e2e|(?:test[-_])?fixtures?)_*$/i;

export interface NotesFile {
  role: 'changelog' | 'guide';
  /** The path less its extension. The renderings of one text share it. */
  stem: string;
  /** Of two files with notes on one version, the one with the lower rank is shown. */
  rank: number;
  /** A name such as `docs/history.md`, which may be about something else. */
  ambiguous: boolean;
  /** The release, or with two numbers perhaps the release line, that the file is named for: `changelogs/1.2.3.md`. */
  version?: string;
  /** `kettle` for `notes/kettle-1.1.0.md`. */
  product?: string;
}

/** Undefined for a file that is not named as notes are. With `ownName`, `kettle-changelog.md` is kettle's. */
export function notesFile(file: string, ownName?: string): NotesFile | undefined {
  const { stem, folders, name, extension, parent } = splitPath(file);
  if (name.length > LONGEST_NAME) return undefined;
  if (extension.startsWith('y') && name.toLowerCase() !== 'changelog') return undefined;

  const place = Math.min(folders.length, 4) * 20 + EXTENSION_ORDER.indexOf(extension);
  if (extension && (isGuideName(name) || (VERSION_NAME.test(name) && GUIDE_FOLDER.test(parent)))) {
    return { role: 'guide', stem, rank: place, ambiguous: false };
  }
  if (kindOfFile(file)) return { role: 'changelog', stem, rank: CHANGELOG_WORDS.length * 100, ambiguous: false };

  const worded = CHANGELOG_STEM.exec(withoutName(name, ownName))?.groups;
  const numbered = isChangelogFolder(parent) ? NUMBERED_STEM.exec(name)?.groups : undefined;
  // `1.2.3` and `VERSION-1.x` need no extension. `kettle-1.2` without one could be a program.
  const isPart = extension
    ? numbered || (isChangelogFolder(parent) && /^(?:index|unreleased|archive)$/i.test(name))
    : (numbered && !numbered.product) || (isChangelogFolder(parent) && name === 'VERSION');
  const word = worded?.word ?? (isPart ? parent : undefined);
  if (word === undefined) return undefined;

  const certainty = WORD_PATTERNS.findIndex((pattern) => pattern.test(word));
  const number = worded ? (worded.before ?? worded.after) : numbered?.version;
  const isAmbiguousWord = certainty === VAGUE_WORD || (folders.length > 0 && certainty >= FIRST_AMBIGUOUS_WORD);
  // A script is often called `release`.
  if (certainty === VAGUE_WORD && !extension && number === undefined) return undefined;
  return {
    role: 'changelog',
    stem,
    rank: certainty * 100 + place,
    ambiguous: isAmbiguousWord && number === undefined,
    version: number && /^v?\d+\.\d+(?![\d.]*x)/i.test(number) ? number.replace(/^v/i, '') : undefined,
    product: worded ? undefined : numbered?.product?.toLowerCase(),
  };
}

/** The kind of every entry in a file such as `release-notes/deprecations.md`. */
export function kindOfFile(file: string): Kind | undefined {
  const { name, extension, parent } = splitPath(file);
  const kind = extension.startsWith('y') ? undefined : KIND_FILES.find(([pattern]) => pattern.test(name))?.[1];
  // Elsewhere, `SECURITY.md` is a policy, and `DEPRECATIONS.md` is headed by versions that are yet to come.
  return kind === 'breaking' || isChangelogFolder(parent) ? kind : undefined;
}

/** Whether a search for notes goes into this folder, given from the top of the source. */
export function mayHoldNotes(folder: string): boolean {
  return folder
    .split('/')
    .every(
      (name, depth) =>
        isChangelogFolder(name) ||
        [GUIDE_FOLDER, DOCS_FOLDER, VERSION_NAME].some((pattern) => pattern.test(name)) ||
        (depth > 0 && INSIDE_DOCS.test(name)),
    );
}

/** `docs`, `changelogs` or `13`, but not `notes` or `site`, which a project may well be called. */
export function isNamedForNotes(name: string): boolean {
  return mayHoldNotes(name) && !/^(?:release|notes?|sites?|www)$/i.test(name);
}

export function isFixtureFolder(name: string): boolean {
  return FIXTURE_FOLDER.test(name);
}

/** `CHANGELOG.md` or `changelogs`: a name that does not say whose notes they are. */
export function isGenericName(name: string): boolean {
  const stem = splitPath(name).name.replace(/\.debian$/i, '');
  return WORD_PATTERNS.slice(0, VAGUE_WORD).some((pattern) => pattern.test(stem)) || DOCS_FOLDER.test(name);
}

/** `widget-CHANGELOG.md`: one product's notes, in a folder of such files. */
export function isNamedChangelog(name: string): boolean {
  const word = new RegExp(CHANGELOG_WORDS.slice(0, VAGUE_WORD).join('|'), 'i');
  return splitPath(name).extension !== '' && word.test(name);
}

export function fileOrigin(file: string): Origin {
  return { type: isTarballName(file) ? 'tarball' : 'file', address: file };
}

export function isTarballName(name: string): boolean {
  return /\.(?:tar\.gz|tgz|tar)$/i.test(name);
}

/** Whether this can only be meant as a file, and not as a package such as `ns.name`. */
export function hasFileExtension(name: string): boolean {
  return EXTENSION.test(name) || COMPRESSED.test(name) || isTarballName(name);
}

/** The path less its extension, and less `.gz`. */
export function stemOf(file: string): string {
  return file.replace(COMPRESSED, '').replace(EXTENSION, '');
}

function splitPath(file: string): { stem: string; folders: string[]; name: string; extension: string; parent: string } {
  const extension = EXTENSION.exec(file.replace(COMPRESSED, ''))?.[1]?.toLowerCase() ?? '';
  const stem = stemOf(file);
  const folders = stem.split('/');
  const name = folders.pop() ?? '';
  return { stem, folders, name, extension, parent: folders.findLast((folder) => !VERSION_NAME.test(folder)) ?? '' };
}

function isChangelogFolder(name: string): boolean {
  return WORD_PATTERNS.some((pattern) => pattern.test(name));
}

function withoutName(name: string, ownName: string = ''): string {
  const [lower, own] = [name.toLowerCase(), ownName.toLowerCase()];
  if (own && lower.startsWith(own) && /[-_. ]/.test(lower[own.length] ?? '')) return name.slice(own.length + 1);
  return own && /[-_. ]/.test(lower.at(-own.length - 1) ?? '') && lower.endsWith(own)
    ? name.slice(0, -own.length - 1)
    : name;
}

/** `UPGRADING` and `version_3_upgrade` are guides. `database-migration` is about something else. */
function isGuideName(name: string): boolean {
  return GUIDE_WORD.test(name) && (/\d/.test(name) || name.replace(GUIDE_FILLER, '') === '');
}
