import { countKinds, isRisky } from '../../parsers/kinds.ts';
import type { Entry, Version } from '../../parsers/model.ts';
import { releaseNumbers } from '../../parsers/version-order.ts';
import type { VersionSummary } from '../api.ts';
import { isCalendarVersion } from '../history/numbering.ts';
import { countBy } from '../../parsers/grouping.ts';

const summaries = new WeakMap<Version, VersionSummary>();

export function summariseVersion(version: Version): VersionSummary {
  let summary = summaries.get(version);
  if (!summary) {
    const entries = version.sections.flatMap((section) => section.entries);
    summary = {
      version: version.version,
      date: version.date,
      counts: countKinds(entries),
      hinted: countKinds(entries.flatMap(({ hints }) => hints.filter(isRisky).map((kind) => ({ kind })))),
      yanked: version.yanked,
      unreleased: version.unreleased,
      unexpectedBreaking: unexpectedBreaking(version.version, entries),
    };
    summaries.set(version, summary);
  }
  return summary;
}

/** Under SemVer, only a new major version, or any version before 1.0, may break things. */
function unexpectedBreaking(version: string, entries: Entry[]): VersionSummary['unexpectedBreaking'] {
  const [major = 0, ...rest] = releaseNumbers(version);
  if (major === 0 || isCalendarVersion(version) || rest.every((number) => number === 0)) return undefined;
  const breaking = entries.filter(({ kind }) => kind === 'breaking');
  if (breaking.length === 0) return undefined;
  return countBy(breaking, ({ group }) => [group ?? '']).map(({ name, count }) => ({ group: name || null, count }));
}
