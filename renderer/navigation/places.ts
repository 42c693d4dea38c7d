/** Where things lead. */

import type { EntryRow, SourceOverview, VersionSummary } from '../../engine/api.ts';
import { releaseNumbers } from '../../parsers/version-order.ts';
import type { Route, RouteOf } from './route.ts';

export function timelineOf(source: string, at?: string): RouteOf<'timeline'> {
  return { view: 'timeline', source, at };
}

export function versionKey(version: string): string {
  return `version:${version}`;
}

/** An entry among its neighbours, in its timeline or guide. A change in the interface leads to its announcement. */
export function placeOf({ source, file, inGuide, entry, version, change }: EntryRow): Route {
  if (!change) return rowIn(source, entry.id, inGuide && file);
  const [note] = change.announcedBy;
  return rowIn(source, note?.id ?? versionKey(version), note?.guide);
}

/** A row of a source's timeline, or of one of its guides. */
export function rowIn(source: string, at: string, guide?: string): Route {
  return guide ? { view: 'guide', source, file: guide, at } : timelineOf(source, at);
}

export function subjectHistory(source: string, subject: string): Route {
  return { view: 'timeline', source, filter: { subject } };
}

export function impactOf(project: string): Route {
  return { view: 'impact', request: { project } };
}

/** The upgrade that is most often in question: from the last release of the major before, else the release before. */
export function likelyDiff(source: string, versions: readonly VersionSummary[]): RouteOf<'diff'> | undefined {
  const released = versions.filter(({ unreleased }) => !unreleased);
  const [newest, ...older] = released.length > 1 ? released : versions;
  if (!newest) return undefined;
  const major = releaseNumbers(newest.version)[0];
  const from = older.find(({ version }) => releaseNumbers(version)[0] !== major) ?? older[0];
  return from && { view: 'diff', source, from: from.version, to: newest.version };
}

/** A guide against the one before it. Where there is none, the older side is left for the user to choose. */
export function likelyComparison(source: string, guides: SourceOverview['guides'], file?: string): RouteOf<'compare'> {
  const before = guides[guides.findIndex((guide) => guide.file === file) - 1];
  return { view: 'compare', old: before ? { source, file: before.file } : { source: '' }, new: { source, file } };
}
