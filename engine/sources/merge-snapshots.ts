import { versionKey } from '../../parsers/version-order.ts';
import type { Release, Snapshot } from './snapshot.ts';

/** One snapshot with all that two have. Where they disagree, `own` counts. */
export function mergeSnapshots(own: Snapshot, fill: Snapshot): Snapshot {
  const texts = new Set(own.documents.map(({ text }) => text));
  const files = new Set(own.documents.map(({ file }) => file));
  const fresh = fill.documents.filter(
    ({ role, version, text }) => role === 'config' || version !== undefined || !texts.has(text),
  );

  // Both may have a CHANGELOG.rst. The fill's files are then told apart as those of a branch are.
  let label = '';
  for (let count = 1; fresh.some(({ file }) => files.has(label + file)); count++) {
    label = count === 1 ? 'added:' : `added-${count}:`;
  }
  const added = fresh.map((document) =>
    label ? { ...document, file: label + document.file, ref: label + (document.ref ?? '') } : document,
  );

  return {
    ...own,
    documents: [...own.documents, ...added],
    releases: uniqueReleases([...own.releases, ...fill.releases]),
    inventories: [...own.inventories, ...fill.inventories],
    ...((own.requirements ?? fill.requirements) && {
      requirements: [...(own.requirements ?? []), ...(fill.requirements ?? [])],
    }),
    upstream: own.upstream ?? fill.upstream,
    problems: [...own.problems, ...fill.problems],
  };
}

/** Each version once, as it is first written, with the first date that is given for it. */
export function uniqueReleases(releases: Release[]): Release[] {
  const byVersion = new Map<string, Release>();
  for (const release of releases) {
    const key = versionKey(release.version);
    const first = byVersion.get(key) ?? release;
    byVersion.set(key, { version: first.version, date: first.date ?? release.date });
  }
  return [...byVersion.values()];
}
