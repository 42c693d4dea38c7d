/** Puts a list's items under headings. */

import { KIND_LABELS, KINDS } from '../../parsers/kinds.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { STATUS_LABELS } from '../../parsers/wording.ts';
import type { GroupBy, HeadingRow, VersionSummary } from '../api.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { Item } from './item.ts';

/** A row before it has a key and markup, which happens only for the page that is shown. */
export type Slot = HeadingRow | Item;

export type Arrangement = GroupBy | 'status';

interface Block extends Pick<HeadingRow, 'key' | 'title' | 'kind' | 'version'> {
  items: Item[];
}

/** `versions` gives the order of version headings. With `keepEmpty`, a version with no items has a heading too. */
export function arrange(items: Item[], by: Arrangement, versions: VersionSummary[], keepEmpty: boolean): Slot[] {
  switch (by) {
    case 'version':
      return toSlots(
        byVersion(items, versions).filter((block) => keepEmpty || block.items.length > 0),
        bySection,
      );
    case 'kind':
      return toSlots(byKind(items));
    case 'subject':
      return toSlots(byName(items, ({ entry, heading }) => (heading ? [heading] : entry.subjects), 'No subject'));
    case 'group':
      return toSlots(
        byName(items, ({ entry }) => (entry.group ? [entry.group] : []), 'General'),
        byKind,
      );
    case 'deadline':
      return toSlots(byDeadline(items));
    case 'status':
      return toSlots(byStatus(items), byKind);
  }
}

export function toSlots(blocks: Block[], divide?: (items: Item[]) => Block[]): Slot[] {
  const slots: Slot[] = [];
  for (const { items, ...heading } of blocks) {
    slots.push({ type: 'heading', level: 1, count: items.length, ...heading });
    for (const { items: part, ...sub } of divide?.(items) ?? [{ key: '', title: '', items }]) {
      if (sub.title)
        slots.push({ type: 'heading', level: 2, count: part.length, ...sub, key: `${heading.key}:${sub.key}` });
      for (const item of part) slots.push(item);
    }
  }
  return slots;
}

export function isHeading(slot: Slot): slot is HeadingRow {
  return 'level' in slot;
}

/** Of the first `count` slots. An entry with two subjects is listed twice, and two files may have one introduction. */
export function keysOfSlots(slots: readonly Slot[], count: number = slots.length): string[] {
  const uses = new Map<string, number>();
  return slots.slice(0, count).map((slot) => {
    if (isHeading(slot)) return slot.key;
    const { id } = slot.entry;
    const use = (uses.get(id) ?? 0) + 1;
    uses.set(id, use);
    return use === 1 ? id : `${id}:${use}`;
  });
}

function byVersion(items: Item[], versions: VersionSummary[]): Block[] {
  const groups = groupBy(items, ({ version }) => [version]);
  return versions.map((version) => ({
    key: `version:${version.version}`,
    title: version.version,
    version,
    items: groups.get(version.version) ?? [],
  }));
}

/** The author's own sections where the items have them, else kinds. Untitled text comes first, under no heading. */
function bySection(items: Item[]): Block[] {
  if (items[0]?.section === undefined) return byKind(items);
  return [...groupBy(items, ({ section }) => [section ?? ''])]
    .sort(([a], [b]) => Number(a !== '') - Number(b !== ''))
    .map(([title, members]) => {
      const kind = members[0]?.entry.kind;
      const shared = members.every(({ entry }) => entry.kind === kind);
      return { key: `section:${title}`, title, kind: shared ? kind : undefined, items: members };
    });
}

function byKind(items: Item[]): Block[] {
  const groups = groupBy(items, ({ entry }) => [entry.kind]);
  return KINDS.flatMap((kind) => {
    const members = groups.get(kind);
    return members ? [{ key: `kind:${kind}`, title: KIND_LABELS[kind], kind, items: members }] : [];
  });
}

/** The name with the riskiest entry first, and likewise within each name. */
function byName(items: Item[], namesOf: (item: Item) => readonly string[], unnamed: string): Block[] {
  const risk = (item: Item | undefined): number => (item ? KINDS.indexOf(item.entry.kind) : 0);
  const groups = groupBy(
    items.toSorted((a, b) => risk(a) - risk(b)),
    (item) => (namesOf(item).length > 0 ? namesOf(item) : ['']),
  );
  return [...groups]
    .sort(([nameA, a], [nameB, b]) => risk(a[0]) - risk(b[0]) || (nameA < nameB ? -1 : 1))
    .map(([name, members]) => ({ key: `name:${name}`, title: name || unnamed, items: members }));
}

/** Dates first. A version is a version of the entry's own collection, so those are ordered within each. */
function byDeadline(items: Item[]): Block[] {
  const dated = items.filter(({ entry }) => entry.removal?.date);
  const versioned = items.filter(({ entry }) => entry.removal?.version && !entry.removal.date);
  const text = (a = '', b = ''): number => Number(a > b) - Number(a < b);
  dated.sort((a, b) => text(a.entry.removal?.date, b.entry.removal?.date));
  versioned.sort(
    ({ entry: a }, { entry: b }) =>
      text(a.group, b.group) || compareVersions(a.removal?.version ?? '', b.removal?.version ?? ''),
  );
  const titleOf = ({ entry: { removal, group } }: Item): string[] => [
    removal?.date ? `Removal due ${removal.date}` : `Removal in ${removal?.version}${group ? ` · ${group}` : ''}`,
  ];
  return [...groupBy([...dated, ...versioned], titleOf)].map(([title, members]) => ({
    key: `deadline:${title}`,
    title,
    items: members,
  }));
}

function byStatus(items: Item[]): Block[] {
  const groups = groupBy(items, ({ status }) => [status as string]);
  return Object.entries(STATUS_LABELS).flatMap(([status, title]) => {
    const members = groups.get(status);
    return members ? [{ key: `status:${status}`, title, items: members }] : [];
  });
}
