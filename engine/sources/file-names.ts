/** What the name of a file or folder says about the notes in it. */

import type { Origin } from './snapshot.ts';

const EXTENSION = /(?:\.html)?\.(rst|md|markdown|txt|adoc|rdoc|ya?ml)$/i;

/** Where one text has several renderings, the first of these is the one shown. */
const EXTENSION_ORDER = ['rst', 'md', 'markdown', 'txt', 'adoc', 'rdoc', '', 'yaml', 'yml'];

/** Surest first. Those from `history` on can also name other things. */
const CHANGELOG_WORDS = ['changelog', 'changes', 'releasenotes', 'history', 'news', 'releases', 'whatsnew'];

const VERSION = String.raw`v?\d+(?:[._-](?:\d+|x))*(?:[.-]?(?:a|b|rc|alpha|beta)\.?\d*)?`;
const CHANGELOG_WORD = String.raw`change[-_ ]?logs?|changes|release[-_ ]?notes|history|news|releases|whats[-_ ]?new`;
const OLDER_PART = String.raw`(?:pre|before|until)[-_. ]?${VERSION}|archived?|old(?:er)?|legacy|previous|history`;

/** `CHANGELOG`, `CHANGELOG_v3`, `CHANGELOG-1.28`, `CHANGELOG.old`, but not `CHANGELOG-cli`, another product's. */
const CHANGELOG_STEM = new RegExp(`^(${CHANGELOG_WORD})(?:[-_. ]?${VERSION}|[-_. ](?:${OLDER_PART}))?$`, 'i');
const VERSION_NAME = new RegExp(`^(?:release[-_]?)?(${VERSION})$`, 'i');

const GUIDE_WORD = /(?:^|[^a-z])(?:upgrad(?:e|ing)|porting|migrat(?:ion|ing|e))(?![a-z])/i;
const GUIDE_FILLER = /upgrad(?:e|ing)|porting|migrat(?:ion|ing|e)|guides?|version|notes|core|base|from|to|[-_. vx]/gi;

const CHANGELOG_FOLDER = new RegExp(`^(?:${CHANGELOG_WORD})(?:[-_]archives?)?$`, 'i');
const GUIDE_FOLDER = /^(?:upgrad(?:es?|ing)|porting|migrati(?:ons?|ng))(?:[-_]guides?)?$/i;
const DOCS_FOLDER = /^(?:docs?|documentation|docsite|website|guides|source|content|rst|archive)$/i;

export interface NotesFile {
  role: 'changelog' | 'guide';
  /** The path less its extension. The renderings of one text share it. */
  stem: string;
  /** Of two files with notes on one version, the one with the lower rank is shown. */
  rank: number;
  /** A name such as `docs/history.md`, which counts only where nothing surer is found. */
  doubtful: boolean;
  /** Set for a file that is named for one release: `changelogs/1.2.3.md`. */
  version?: string;
}

/** Undefined for a file that is not named as notes are. */
export function notesFile(file: string): NotesFile | undefined {
  const extension = EXTENSION.exec(file)?.[1]?.toLowerCase() ?? '';
  const stem = file.replace(EXTENSION, '');
  const folders = stem.split('/');
  const name = folders.pop() ?? '';
  if (extension.startsWith('y') && name.toLowerCase() !== 'changelog') return undefined;

  const parent = folders.findLast((folder) => !VERSION_NAME.test(folder)) ?? '';
  const numbered = extension ? VERSION_NAME.exec(name)?.[1] : undefined;
  const place = folders.length * 10 + EXTENSION_ORDER.indexOf(extension);
  if (extension && (isGuideName(name) || (numbered && GUIDE_FOLDER.test(parent)))) {
    return { role: 'guide', stem, rank: place, doubtful: false };
  }

  const inChangelogFolder = CHANGELOG_FOLDER.test(parent);
  const isPart = inChangelogFolder && (numbered || (extension && /^(?:index|unreleased|archive)$/i.test(name)));
  const word = CHANGELOG_STEM.exec(name)?.[1] ?? (isPart ? parent : undefined);
  if (word === undefined) return undefined;
  const sureness = CHANGELOG_WORDS.findIndex((known) => word.toLowerCase().replace(/[-_ ]/g, '').startsWith(known));
  return {
    role: 'changelog',
    stem,
    rank: sureness * 100 + place,
    doubtful: folders.length > 0 && !numbered && sureness >= CHANGELOG_WORDS.indexOf('history'),
    version: numbered && /^v?\d+\.\d+\.\d/i.test(numbered) ? numbered.replace(/^v/i, '') : undefined,
  };
}

/** Whether a search for notes goes into a folder of this name. */
export function mayHoldNotes(name: string): boolean {
  return [CHANGELOG_FOLDER, GUIDE_FOLDER, DOCS_FOLDER, VERSION_NAME].some((pattern) => pattern.test(name));
}

/** `CHANGELOG.md` or `changelogs`: a name that does not say whose notes they are. */
export function isGenericName(name: string): boolean {
  return CHANGELOG_FOLDER.test(name.replace(EXTENSION, '')) || DOCS_FOLDER.test(name);
}

/** `widget-CHANGELOG.md`: one product's notes, in a folder of such files. */
export function isNamedChangelog(name: string): boolean {
  return EXTENSION.test(name) && new RegExp(CHANGELOG_WORD, 'i').test(name);
}

export function fileOrigin(file: string): Origin {
  return { type: isTarballName(file) ? 'tarball' : 'file', address: file };
}

export function isTarballName(name: string): boolean {
  return /\.(?:tar\.gz|tgz|tar)$/i.test(name);
}

/** Whether this can only be meant as a file, and not as a package such as `ns.name`. */
export function hasFileExtension(name: string): boolean {
  return EXTENSION.test(name) || isTarballName(name);
}

/** `UPGRADING` and `version_3_upgrade` are guides. `database-migration` is about something else. */
function isGuideName(name: string): boolean {
  return GUIDE_WORD.test(name) && (/\d/.test(name) || name.replace(GUIDE_FILLER, '') === '');
}
