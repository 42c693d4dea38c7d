/** What the interface changes of a diff come to, under its filters. */

import { groupBy } from '../../parsers/grouping.ts';
import { someOf } from '../../parsers/wording.ts';
import type { Filter, InterfaceSummary, ListQuery } from '../api.ts';
import type { Diff } from '../history/history.ts';
import { subjectTitle } from '../interface/describe-change.ts';
import type { InterfaceContents } from './contents.ts';
import { namesSubject, type EntryTest } from './filter.ts';
import type { Item } from './item.ts';

const MOST_NAMED = 5;

export function summariseInterface(
  { items, compared, unchecked: all }: InterfaceContents,
  diff: Diff,
  { filter, failOn, to }: Extract<ListQuery, { view: 'diff' }>,
  inScope: EntryTest = () => true,
): { summary: InterfaceSummary; unchecked: string[] } {
  const { subject, groups = [] } = filter ?? {};
  const wanted = all.filter((each) => !subject || !each.subject || namesSubject(subject, each.subject.name));
  const unchecked = [...groupBy(wanted, ({ reason }) => [reason])].map(([reason, same]) => {
    const titles = same.flatMap((each) => (each.subject ? [subjectTitle(each.subject)] : []));
    return titles.length > 0 ? `The interface of ${someOf(titles, MOST_NAMED)} was not compared. ${reason}` : reason;
  });
  if (failOn?.includes('unannounced')) {
    if (diff.downgrade) unchecked.push('No notes announce a downgrade. Give the older version first.');
    if (to === undefined && diff.from === diff.to) {
      unchecked.push(
        `${diff.to} is the newest release, so nothing was compared. For a work tree, end the range at unreleased.`,
      );
    }
  }
  if (groups.length > 0) unchecked.push('Interface changes have no group, so the group filter hides them all.');
  const changes = items.flatMap(({ entry, change }) => (change && inScope(entry) ? [change] : []));
  const summary = {
    compared,
    complete: unchecked.length === 0,
    changeCount: changes.length,
    breakingCount: changes.filter(({ breaking }) => breaking).length,
    unannouncedCount: changes.filter(({ unannounced }) => unannounced).length,
    inMinorCount: changes.filter(({ inMinor }) => inMinor).length,
  };
  const mayBeAnnounced = summary.unannouncedCount > 0 && diff.gaps.length > 0;
  if (mayBeAnnounced) unchecked.push('What is flagged as unannounced may be in the notes that are missing.');
  return { summary, unchecked };
}

/** As `diff --json` has them: a row that several subjects share gives one change for each. */
export function changesData(items: Item[], { subject: wanted }: Filter = {}): object[] {
  return items.flatMap(({ entry: { id, kind }, version, change, changed = [] }) => {
    const { announcedBy: _all, ...facts } = change ?? {};
    return changed
      .filter(({ subject }) => !wanted || namesSubject(wanted, subject.name))
      .map(({ subject, entryIds }) => ({
        id,
        subject: subject.name,
        subjectType: subject.type,
        ...facts,
        entryIds,
        kind,
        version,
      }));
  });
}
