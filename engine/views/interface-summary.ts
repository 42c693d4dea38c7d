/** What the interface changes of a diff come to, under its filters. */

import type { Filter, InterfaceSummary } from '../api.ts';
import type { InterfaceContents } from './contents.ts';
import { namesSubject, type EntryTest } from './filter.ts';
import type { Item } from './item.ts';

export function summariseInterface(
  { items, compared, unchecked: all }: InterfaceContents,
  { subject, groups = [] }: Filter,
  inScope: EntryTest = () => true,
): { summary: InterfaceSummary; unchecked: string[] } {
  const unchecked = all
    .filter((each) => !subject || each.subject === undefined || namesSubject(subject, each.subject))
    .map(({ reason }) => reason);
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
