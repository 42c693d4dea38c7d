/** Versions as people type them: `v1.2`, `8.x`, `latest`, `unreleased`. */

import { RelnotesError } from '../../parsers/errors.ts';
import { UNRELEASED } from '../../parsers/model.ts';
import { compareVersions, isPrerelease, newestFirst, releaseNumbers } from '../../parsers/version-order.ts';
import { debianPackage } from '../sources/new-snapshot.ts';
import type { History, HistoryVersion } from './history.ts';

const NEWEST = /^(?:latest|newest)$/i;
const LINE = /^((?:\d+\.)+)[x*]$/i;
const VERSION = /^\d+(?:\.\d+)*(?:(?:[-+]|\.?(?=[a-z])(?!x$))\w+(?:[.+-]\w+)*)?$/i;

/** Whether this stands for the newest of some versions, and so for another once more are known. */
export function isOpenEnded(typed: string): boolean {
  return [NEWEST, LINE].some((pattern) => pattern.test(tidy(typed)));
}

/** The notes of a version. Throws where there are none, naming the nearest versions. */
export function findVersion(history: History, typed: string): HistoryVersion {
  const noted = history.versions.map(({ version }) => version);
  const name = match(history, typed, noted);
  const found = history.versions.find(({ version }) => version === name);
  if (found) return found;
  const release = match(history, typed, knownVersions(history));
  throw unknown(history, typed, release ? `no notes for ${release}` : `no version ${typed}`, noted);
}

/**
 * One end of a range: a version that is known to exist, with notes or without. One that is not known is taken on
 * trust where the history could not know of it, because it falls in a stretch that `isUncharted`.
 */
export function findRangeEnd(history: History, typed: string, isUncharted: (version: string) => boolean): string {
  const known = knownVersions(history);
  const found = match(history, typed, known);
  if (found !== undefined) return found;
  const version = tidy(typed);
  if (VERSION.test(version) && isUncharted(version)) return version;
  throw unknown(history, typed, `no version ${typed}`, known);
}

/** Newest first. */
function knownVersions({ versions, releases }: History): string[] {
  const names = new Set([...versions, ...releases].map(({ version }) => version));
  return newestFirst([...names], (version) => version);
}

function match(history: History, typed: string, versions: string[]): string | undefined {
  const text = tidy(typed);
  if (NEWEST.test(text)) return newestRelease(history, versions);
  if (/^unreleased$/i.test(text)) {
    const [newest] = history.versions;
    return newest?.unreleased ? newest.version : undefined;
  }
  const line = LINE.exec(text)?.[1];
  if (line) {
    const inLine = versions.filter((version) => `${version}.`.startsWith(line));
    return newestRelease(history, inLine);
  }
  if (versions.includes(text)) return text;
  return /^\d/.test(text) ? versions.find((version) => compareVersions(version, text) === 0) : undefined;
}

/** A final release that was not withdrawn, where there is one. */
function newestRelease(history: History, versions: string[]): string | undefined {
  const unfit = new Set(history.versions.filter((each) => each.unreleased || each.yanked).map((each) => each.version));
  const published = versions.filter((version) => !unfit.has(version));
  // In Debian's `1.2-1` the suffix is the packaging's revision, and a pre-release has a tilde.
  const isDebian = debianPackage([...history.documents.values()]) !== undefined;
  const isFinal = (version: string): boolean => !isPrerelease(version) || (isDebian && /^[^~]+-\d[^~]*$/.test(version));
  return published.find(isFinal) ?? published[0] ?? versions[0];
}

function tidy(typed: string): string {
  return typed.trim().replace(/^={0,2}\s*v?(?=\d)/i, '');
}

function unknown(history: History, typed: string, lack: string, versions: string[]): RelnotesError {
  const text = tidy(typed);
  const numbered = versions.filter((version) => version !== UNRELEASED);
  const older = numbered.find((version) => compareVersions(version, text) < 0);
  const newer = numbered.findLast((version) => compareVersions(version, text) > 0);
  const nearest = [older, newer].filter((version) => version !== undefined);

  let advice = `The nearest ${nearest.length > 1 ? 'are' : 'is'} ${nearest.join(' and ')}.`;
  if (numbered.length === 0) advice = 'It has only unreleased notes.';
  else if (releaseNumbers(text).length === 0) advice = `The newest is ${newestRelease(history, numbered)}.`;
  else if (!newer && history.upstream) advice += ` ${history.upstream} may have newer notes.`;
  return new RelnotesError('unknown-version', `${history.name} has ${lack}. ${advice}`);
}
