/** One member's part of the package's notes, numbered by the member's own versions. A member is core or a collection. */

import { groupBy } from '../../../../parsers/grouping.ts';
import { sectionsOf, type GroupTest } from '../../../../parsers/lazy-sections.ts';
import type { Entry, Section } from '../../../../parsers/model.ts';
import { cached, remembering, rememberingLast } from '../../../../parsers/remember.ts';
import { compareVersions, newestFirst } from '../../../../parsers/version-order.ts';
import { diffHistory } from '../../../history/diff.ts';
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

function memberOf(group = ''): string {
  return group.toLowerCase().replace('ansible-base', CORE_NAME);
}

const tests = new Map<string, GroupTest>();

/** Most of the package's notes are of collections that a project does not use. The same names give the same test. */
export function groupsOf(members: string[]): GroupTest {
  return cached(tests, members.toSorted().join(), () => remembering((group) => members.includes(memberOf(group))));
}

const diffByMember = rememberingLast((entries: DiffEntry[]) =>
  groupBy(entries, ({ entry }) => [memberOf(entry.group)]),
);
const sectionByMember = rememberingLast(({ entries }: Section) => groupBy(entries, ({ group }) => [memberOf(group)]));

/** `diff` has the entries of `groups`. A collection that is only met on the way, by a redirect, is not among them. */
export function memberNotes(
  { history, diff }: RangeNotes,
  groups: GroupTest,
  { name, from, to, shipped }: Member,
): RangeNotes {
  const isWanted = groups(name) ? groups : groupsOf([name]);
  const all = groups(name) ? diff : diffHistory(history, diff.from, diff.to, { exist: true, groups: isWanted });
  const own = (section: Section): Entry[] => sectionByMember(section).get(name) ?? [];
  const inRange = (release: string): string => shipped.get(release) ?? to;
  const versions = history.versions.flatMap((each) => {
    const version = shipped.get(each.version);
    if (version === undefined) return [];
    const { date, line, file, yanked, unreleased } = each;
    return [{ version, date, line, file, yanked, unreleased, sections: only(sectionsOf(each, isWanted), own) }];
  });
  const guides = (name === CORE_NAME ? guidesInRange(history, diff) : []).map((guide) =>
    cutGuide(guide, (_, { title }) => !COPIED_SECTION.test(title ?? ''), inRange),
  );
  const releases = newestFirst([...new Set([...shipped.values(), from, to])], (version) => version);
  const entries = diffByMember(all.entries).get(name) ?? [];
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

/** What the package says of itself, and of no member. */
export function ownNotes({ history, diff }: RangeNotes): RangeNotes {
  return {
    history: { ...history, guides: [] },
    diff: { ...diff, entries: diffByMember(diff.entries).get('') ?? [] },
  };
}

function only(sections: Section[], kept: (section: Section) => Entry[]): Section[] {
  return sections.map((each) => ({ ...each, entries: kept(each) })).filter(({ entries }) => entries.length > 0);
}

function cutGuide(
  guide: Guide,
  keeps: (entry: Entry, section: Section) => boolean,
  renumber = (release: string): string => release,
): Guide {
  const { changelog } = guide;
  const kept = (section: Section): Entry[] => section.entries.filter((entry) => keeps(entry, section));
  const versions = changelog.versions.map((each) => ({
    ...each,
    version: renumber(each.version),
    sections: only(each.sections, kept),
  }));
  const guideFor = changelog.guideFor && renumber(changelog.guideFor);
  return { ...guide, version: renumber(guide.version), changelog: { ...changelog, guideFor, versions } };
}
