/** One member's part of the package's notes, numbered by the member's own versions. A member is core or a collection. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { Entry, Section, Version } from '../../../../parsers/model.ts';
import { rememberingLast } from '../../../../parsers/remember.ts';
import { compareVersions, newestFirst } from '../../../../parsers/version-order.ts';
import { guidesInRange } from '../../../history/guides.ts';
import type { Diff, DiffEntry, Guide, History } from '../../../history/history.ts';
import { CORE_NAME } from './installs.ts';

export interface RangeNotes {
  history: History;
  diff: Diff;
}

interface Member {
  name: string;
  from: string;
  to: string;
  /** Its version in each release of the package, where that is known. */
  shipped: ReadonlyMap<string, string>;
}

/** These parts of a porting guide are copied from the changelog. The rest is core's guide, which is written by hand. */
const COPIED_SECTION =
  /^(?:(?:Added|Removed) Collections|Known Issues|(?:Breaking|Major) Changes|(?:Removed|Deprecated) Features)$/;

function memberOf({ group = '' }: Entry): string {
  return group.toLowerCase().replace('ansible-base', CORE_NAME);
}

const diffByMember = rememberingLast((entries: DiffEntry[]) => groupBy(entries, ({ entry }) => [memberOf(entry)]));
const sectionByMember = rememberingLast(({ entries }: Section) => groupBy(entries, (entry) => [memberOf(entry)]));

export function entriesOfMember({ entries }: Diff, name: string): DiffEntry[] {
  return diffByMember(entries).get(name) ?? [];
}

export function memberNotes({ history, diff }: RangeNotes, { name, from, to, shipped }: Member): RangeNotes {
  const own = (section: Section): Entry[] => sectionByMember(section).get(name) ?? [];
  const inRange = (release: string): string => shipped.get(release) ?? to;
  const versions = history.versions.flatMap((each) => {
    const version = shipped.get(each.version);
    return version === undefined ? [] : [{ ...only(each, own), version, ancestor: undefined }];
  });
  const guides = (name === CORE_NAME ? guidesInRange(history, diff) : []).map((guide) =>
    cutGuide(guide, (_, { title }) => !COPIED_SECTION.test(title ?? ''), inRange),
  );
  const releases = newestFirst([...new Set([...shipped.values(), from, to])], (version) => version);
  const entries = entriesOfMember(diff, name);
  return {
    history: {
      ...history,
      name,
      identity: name,
      versions,
      guides,
      releases: releases.map((version) => ({ version, date: null })),
      requirements: undefined,
      // The package's own result reports these.
      warnings: [],
      preamble: [],
    },
    diff: {
      ...diff,
      from,
      to,
      downgrade: compareVersions(from, to) > 0,
      gaps: diff.gaps.map((gap) => ({ from, to, message: `In the notes of the package: ${gap.message}` })),
      versions: [...new Set(diff.versions.map(inRange))],
      sideBranch: [],
      requirements: [],
      guides: guides.map(({ file, title, version }) => ({ file, title, version })),
      entries: entries.map(({ entry, file, version }) => ({ entry, file, version: inRange(version) })),
      alreadyHad: [],
    },
  };
}

/** What is left for the package to count, when these members have taken their parts. */
export function otherNotes({ history, diff }: RangeNotes, members: ReadonlySet<string>): RangeNotes {
  const isLeft = (entry: Entry): boolean => !members.has(memberOf(entry));
  const guides = history.guides.map((guide) =>
    cutGuide(guide, (entry, { title }) => COPIED_SECTION.test(title ?? '') && isLeft(entry)),
  );
  return {
    history: { ...history, guides },
    diff: { ...diff, entries: diff.entries.filter(({ entry }) => isLeft(entry)) },
  };
}

function only<Notes extends Version>(version: Notes, kept: (section: Section) => Entry[]): Notes {
  const sections = version.sections.map((each) => ({
    ...each,
    entries: kept(each),
  }));
  return { ...version, sections: sections.filter(({ entries }) => entries.length > 0) };
}

function cutGuide(
  guide: Guide,
  keeps: (entry: Entry, section: Section) => boolean,
  renumber = (release: string): string => release,
): Guide {
  const { changelog } = guide;
  const kept = (section: Section): Entry[] => section.entries.filter((entry) => keeps(entry, section));
  const versions = changelog.versions.map((each) => ({ ...only(each, kept), version: renumber(each.version) }));
  const guideFor = changelog.guideFor && renumber(changelog.guideFor);
  return { ...guide, version: renumber(guide.version), changelog: { ...changelog, guideFor, versions } };
}
