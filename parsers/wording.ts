/** The words that the app, the terminal and the reports share. */

import { KIND_LABELS, type KindCounts } from './kinds.ts';
import type { Kind, Requirement } from './model.ts';

export const MARK_LABELS = { done: 'Done', action: 'Needs action', irrelevant: 'Not relevant' } as const;

export const STATUS_LABELS = { new: 'New', reworded: 'Reworded', repeated: 'Repeated', dropped: 'Dropped' } as const;

export const GROUPING_LABELS = {
  kind: 'By kind',
  version: 'By version',
  subject: 'By subject',
  group: 'By group',
  deadline: 'Removals by deadline',
} as const;

/** Most severe first. */
export const LEVEL_LABELS = { affected: 'Affected', check: 'Check', general: 'General' } as const;

export const NOTHING_SCANNED = 'No Ansible or Terraform file was read in this folder.';

const AGE_UNITS: readonly [unit: string, minutes: number][] = [
  ['year', 365 * 24 * 60],
  ['month', 30 * 24 * 60],
  ['day', 24 * 60],
  ['hour', 60],
  ['minute', 1],
];

/** The keys of one of these tables, in its order. */
export function keysOf<Key extends string>(labels: Readonly<Record<Key, string>>): Key[] {
  return Object.keys(labels) as Key[];
}

/** "1,748". `Intl` would add to the start-up of every command. */
export function formatNumber(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `plural(2, 'entry', 'entries')` is "2 entries". */
export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

export function countOfEntries(count: number): string {
  return plural(count, 'entry', 'entries');
}

/** "3 breaking", "15 notes" */
export function countOfKind(counts: KindCounts, kind: Kind): string {
  const label = KIND_LABELS[kind].toLowerCase();
  return plural(counts[kind] ?? 0, label, kind === 'note' || kind === 'known-issue' ? `${label}s` : label);
}

/** One sentence for each source that could not be read. */
export function skippedNotices(skipped: readonly { address: string; reason: string }[]): string[] {
  return skipped.map(({ address, reason }) => (reason.includes(address) ? reason : `${address}: ${reason}`));
}

/** "a, b, c and 4 more" */
export function someOf(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return rest > 1 ? `${names.slice(0, most).join(', ')} and ${rest} more` : names.join(', ');
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Those that are given, each with its full stop. */
export function sentences(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => (part ? [part.replace(/\.?$/, '.')] : [])).join(' ');
}

/** The first of the sentences that say what could not be read, and how many follow. */
export function unreadWords([first = '', ...rest]: readonly string[]): string {
  return rest.length > 0 ? `${first} ${plural(rest.length, 'other part')} could not be read either.` : first;
}

/** "3 days ago", from a time in ISO 8601. */
export function ageOf(time: string): string {
  const minutes = (Date.now() - Date.parse(time)) / 60_000;
  const [unit, length] = AGE_UNITS.find(([, each]) => minutes >= each) ?? [];
  return unit && length ? `${plural(Math.floor(minutes / length), unit)} ago` : 'just now';
}

/** "python 3.10 on targets", or "pipx 1.7.0 for pipx_info" where only some modules need it. */
export function requirementWords({ name, minimum, subjects }: Requirement & { subjects?: readonly string[] }): string {
  const [software, where] = name.split(' on ');
  return `${software} ${minimum}${where ? ` on ${where}` : ''}${subjects ? ` for ${someOf(subjects, 2)}` : ''}`;
}

/** "since 7.1.0", or "by 7.1.0" where the release that raised a minimum is not known. */
export function sinceWords({ version, undated }: { version: string; undated?: true }): string {
  return `${undated ? 'by' : 'since'} ${version}`;
}

/** The minimums for every user, and the first few of those for single modules or collections. */
export function mainRequirements<Each extends { subjects?: readonly string[] }>(all: readonly Each[]): Each[] {
  const [general, scoped] = [all.filter(({ subjects }) => !subjects), all.filter(({ subjects }) => subjects)];
  return [...general, ...(scoped.length > 5 ? scoped.slice(0, 3) : scoped)];
}

/** ["Complete", "12 releases"], or ["Incomplete", "1 gap, and not all was checked"]. */
export function coverageWords(
  diff: Record<'versions' | 'gaps' | 'unchecked', readonly unknown[]> & { complete: boolean },
): [string, string] {
  const { complete, versions, gaps, unchecked } = diff;
  if (complete) return ['Complete', plural(versions.length, 'release')];
  const lacks = [gaps.length > 0 && plural(gaps.length, 'gap'), unchecked.length > 0 && 'not all was checked'];
  return ['Incomplete', lacks.filter(Boolean).join(', and ')];
}

/** "12.4.0", or "by 12.4.0" where the release that made the change is not known. */
export function whenWords({ version, undated }: { version: string; undated?: true }): string {
  return undated ? `by ${version}` : version;
}

/** It names where the marks went, since they show nowhere else. */
export function importWords(result: { imported: number; keptNewer: number; places: string[] }): string {
  const { imported, keptNewer, places } = result;
  const where = places.length > 0 ? ` for ${someOf(places, 3)}` : '';
  const kept = keptNewer > 0 ? ` Kept ${plural(keptNewer, 'mark')} of your own, as new or newer.` : '';
  return `Imported ${plural(imported, 'mark')}${where}.${kept}`;
}

/** What a search looked for in place of a word, or beside it. */
export function correctionWords({ typed, used }: { typed: string; used: string[] }): string {
  const others = used.filter((word) => word !== typed).join(', ');
  return used.includes(typed)
    ? `Few entries have “${typed}”. Showing ${others} too.`
    : `Nothing has “${typed}”. Showing ${others} instead.`;
}

export function kindLabel(kind: Kind, guessed: boolean | undefined): string {
  return guessed ? `${KIND_LABELS[kind]} (guessed)` : KIND_LABELS[kind];
}

/** "2 breaking entries of cisco.ios in a minor or patch release" */
export function unexpectedBreakWords({ group, count }: { group: string | null; count: number }): string {
  const entries = plural(count, 'breaking entry', 'breaking entries');
  return `${entries}${group ? ` of ${group}` : ''} in a minor or patch release`;
}
