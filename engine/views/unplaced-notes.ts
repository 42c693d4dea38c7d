/** Text that was read, but may hold changes of a range which its diff does not list. */

import { isRisky } from '../../parsers/kinds.ts';
import type { Warning } from '../../parsers/model.ts';
import { plural } from '../../parsers/wording.ts';
import type { Diff, History } from '../history/history.ts';
import { warningNotice } from './notices.ts';

/** As sentences. `toNewest` says that the range ends at the newest release, whichever that is. */
export function unplacedNotes(history: History, diff: Pick<Diff, 'versions'>, toNewest: boolean): string[] {
  const inRange = new Set(diff.versions);
  const [newest] = history.versions;
  if (newest && toNewest) inRange.add(newest.version);
  const damage = history.warnings.filter(
    (warning) => warning.hidesEntries && !history.partial?.includes(warning) && isNear(warning, history, inRange),
  );
  return [
    ...damage.map((warning) => `${warningNotice(warning)} That may hide changes in this range.`),
    ...(newest && inRange.has(newest.version) ? risksAboveNewest(history) : []),
  ];
}

/** Whether the version before or after its line is in the range. What has no place may be anywhere. */
function isNear({ file, line }: Warning, { versions }: History, inRange: ReadonlySet<string>): boolean {
  const inFile = versions.filter((version) => version.file === file).sort((a, b) => a.line - b.line);
  if (inFile.length === 0) return true;
  const near =
    line === undefined
      ? inFile
      : [inFile.findLast((each) => each.line <= line), inFile.find((each) => each.line > line)];
  return near.some((each) => each && inRange.has(each.version));
}

/** Risky items above the newest version belong to it, or to a release whose heading was not recognised. */
function risksAboveNewest({ versions: [newest], preamble }: History): string[] {
  const above = preamble.filter(({ file, line }) => newest && file === newest.file && line < newest.line);
  const risky = above.filter(({ kind, form }) => isRisky(kind) && form !== 'prose');
  const [first] = risky;
  if (!first) return [];
  const entries = plural(risky.length, 'risky entry stands', 'risky entries stand');
  return [`${entries} under no version, from line ${first.line} of ${first.file}, and may belong in this range.`];
}
