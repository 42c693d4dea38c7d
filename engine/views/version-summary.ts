import { countBy } from '../../parsers/grouping.ts';
import { countKinds, isRisky } from '../../parsers/kinds.ts';
import type { Entry, Version } from '../../parsers/model.ts';
import { cached } from '../../parsers/remember.ts';
import { releaseNumbers } from '../../parsers/version-order.ts';
import type { VersionSummary } from '../api.ts';
import { isCalendarVersion } from '../history/numbering.ts';
import type { EntryTest } from './filter.ts';

const summaries = new WeakMap<Version, VersionSummary>();

/** Of the entries that `keeps` lets through, where it is given. */
export function summariseVersion(version: Version, keeps?: EntryTest): VersionSummary {
  return keeps ? summaryOf(version, keeps) : cached(summaries, version, () => summaryOf(version, () => true));
}

function summaryOf({ version, date, sections, yanked, unreleased }: Version, keeps: EntryTest): VersionSummary {
  const entries = sections.flatMap((section) => section.entries.filter(keeps));
  return {
    version,
    date,
    counts: countKinds(entries),
    hinted: countKinds(entries.flatMap(({ hints }) => hints.filter(isRisky).map((kind) => ({ kind })))),
    yanked,
    unreleased,
    unexpectedBreaking: unexpectedBreaking(version, entries),
  };
}

/** Under SemVer, only a new major version, or any version before 1.0, may break things. */
export function mayBreak(version: string): boolean {
  const [major = 0, ...rest] = releaseNumbers(version);
  return major === 0 || isCalendarVersion(version) || rest.every((number) => number === 0);
}

function unexpectedBreaking(version: string, entries: Entry[]): VersionSummary['unexpectedBreaking'] {
  if (mayBreak(version)) return undefined;
  const breaking = entries.filter(({ kind }) => kind === 'breaking');
  if (breaking.length === 0) return undefined;
  return countBy(breaking, ({ group }) => [group ?? '']).map(({ name, count }) => ({ group: name || null, count }));
}
