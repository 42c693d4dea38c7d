/** Works out which versions say what release they follow. */

import { UNRELEASED } from '../../parsers/model.ts';
import { compareVersions, newestFirst, releaseNumbers, versionKey } from '../../parsers/version-order.ts';
import type { HistoryVersion } from './history.ts';
import { lineOf, skipsLine, triple } from './numbering.ts';
import type { Parsed } from './pick-versions.ts';

/** `versions` are newest first. Where two files disagree, the earlier of `notes` counts. */
export function setAncestors(versions: HistoryVersion[], notes: Parsed[]): void {
  const ancestors = new Map([[versionKey(UNRELEASED), checkedOutRelease(versions, notes)]]);
  for (const parsed of notes.toReversed()) {
    const heir = heirOf(parsed);
    if (heir !== undefined) ancestors.set(versionKey(heir), parsed.changelog.ancestor);
  }
  for (const version of versions) {
    const ancestor = ancestors.get(versionKey(version.version));
    if (ancestor !== undefined) version.ancestor = ancestor;
  }
}

/** The version that follows a file's ancestor: the oldest after it in that file, else the unreleased notes beside it. */
function heirOf({ document, changelog: { ancestor, versions } }: Parsed): string | undefined {
  if (ancestor === undefined || releaseNumbers(ancestor).length === 0) return undefined;
  const later = versions.map(({ version }) => version).filter((version) => compareVersions(version, ancestor) > 0);
  const oldest = newestFirst(later, (version) => version).at(-1);
  if (oldest === undefined) return document.ref === undefined ? UNRELEASED : undefined;
  // The top of a changelog, copied without its end, names an ancestor that it does not reach back to.
  const isCutShort = skipsLine(ancestor, oldest) || (lineOf(ancestor) !== lineOf(oldest) && triple(oldest)[2] > 0);
  return isCutShort ? undefined : oldest;
}

/** On a release branch, the unreleased notes follow that branch's last release, not the newer lines of other branches. */
function checkedOutRelease(versions: HistoryVersion[], notes: Parsed[]): string | undefined {
  const ownFiles = new Set(notes.flatMap(({ document }) => (document.ref === undefined ? [document.file] : [])));
  const numbered = versions.filter(({ version }) => version !== UNRELEASED);
  const newest = numbered[0]?.version;
  const own = numbered.find(({ file }) => ownFiles.has(file))?.version;
  return own && newest && lineOf(own) !== lineOf(newest) ? own : undefined;
}
