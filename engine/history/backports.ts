/** Tells when two releases list one change. Equal words are not enough: "Update dependencies" is new each time. */

import { sectionsOf, type GroupTest } from '../../parsers/lazy-sections.ts';
import type { Entry, Section } from '../../parsers/model.ts';
import { rememberingLast } from '../../parsers/remember.ts';
import { compareVersions, isPrerelease } from '../../parsers/version-order.ts';
import { linksOf } from '../../parsers/facts/links.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { DiffEntry } from './history.ts';
import type { Point, Route } from './lineage.ts';
import { finalOf, lineOf, triple } from './numbering.ts';

interface Listing {
  entry: Entry;
  point: Point;
}

/** The same for every range, and a new range is asked for at each key. */
const placedIn = rememberingLast((sections: Section[], version: string, file: string): DiffEntry[] =>
  sections.flatMap(({ entries }) =>
    entries.map((entry) => ({ entry, version, file: entry.file ?? file, versions: undefined })),
  ),
);

/** The entries of the steps, each change once, with those that the start already has set apart. */
export function netEntries(route: Route, isWanted?: GroupTest): { entries: DiffEntry[]; alreadyHad: DiffEntry[] } {
  const { steps, side } = route;
  if (steps.length === 0) return { entries: [], alreadyHad: [] };
  const placedAt = ({ notes }: Point): DiffEntry[] =>
    notes ? placedIn(sectionsOf(notes, isWanted), notes.version, notes.file) : [];
  const inStart = new Set(route.start);
  const inSteps = new Set(steps);
  const { isBackport, mayHaveBackports } = backportRules(route);

  const listings = repeatedIn([...steps, ...side, ...route.start.filter(mayHaveBackports)], placedAt);
  const repeats = new Set<Entry>();
  const had = new Set<Entry>();
  const versionsOf = new Map<Entry, string[]>();

  for (const same of groupBy(listings, ({ entry }) => changeKeys(entry)).values()) {
    if (same.length === 1) continue;
    const own = same.filter(({ point }) => inSteps.has(point)).reverse();
    const [first, ...later] = own;
    if (!first || isStockPhrase(same, own)) continue;
    const copies = later.filter((listing) => listing.point !== first.point && isBackport(first, listing));
    const elsewhere = same.filter((listing) => !inSteps.has(listing.point) && isBackport(listing, first));
    for (const copy of copies) repeats.add(copy.entry);
    if (elsewhere.some(({ point }) => inStart.has(point))) had.add(first.entry);
    const versions = new Set([first, ...copies, ...elsewhere].map(({ point }) => point.version));
    if (versions.size > 1) versionsOf.set(first.entry, [...versions].sort(compareVersions));
  }

  // A heading such as `1.2.{1,2}` gives its entries to each of its versions.
  const inRange = listings.filter(({ point }) => inSteps.has(point)).reverse();
  const placeOf = ({ entry, point }: Listing): string[] => [
    `${entry.file ?? point.notes?.file}:${entry.line} ${entry.text}`,
  ];
  for (const [first, ...copies] of groupBy(inRange, placeOf).values()) {
    const later = copies.filter(
      ({ point }) => point !== first?.point && point.notes?.line === first?.point.notes?.line,
    );
    if (!first || later.length === 0) continue;
    for (const { entry } of later) repeats.add(entry);
    versionsOf.set(
      first.entry,
      [first, ...later].map(({ point }) => point.version),
    );
  }

  const [entries, alreadyHad]: [DiffEntry[], DiffEntry[]] = [[], []];
  for (const step of steps) {
    for (const placed of placedAt(step)) {
      const { entry } = placed;
      const versions = versionsOf.get(entry);
      if (had.has(entry)) alreadyHad.push({ ...placed, versions });
      else if (!repeats.has(entry)) entries.push(versions ? { ...placed, versions } : placed);
    }
  }
  return { entries, alreadyHad };
}

interface BackportRules {
  isBackport(older: Listing, newer: Listing): boolean;
  /** False for a release that nothing in the range can repeat, so that a long history need not be looked through. */
  mayHaveBackports(point: Point): boolean;
}

function backportRules({ target, steps, start }: Route): BackportRules {
  const onTarget = new Set(target);
  const inSteps = new Set(steps);
  const lines = [...new Set(target.map(({ version }) => lineOf(version)))];
  const lineBefore = new Map(lines.map((line, index) => [line, lines[index + 1]]));
  const lastSharedLine = lineOf(start.find((point) => onTarget.has(point))?.version ?? '');

  return {
    mayHaveBackports: (point) => !onTarget.has(point) || lineOf(point.version) === lastSharedLine,
    isBackport({ point, entry }, { point: { version: newer } }) {
      const older = point.version;
      if (!onTarget.has(point)) return true;
      if (isPrerelease(older) && finalOf(older) === finalOf(newer)) return true;
      if (triple(older)[2] > 0 && lineBefore.get(lineOf(newer)) === lineOf(older)) return true;
      // The same words on the same pull request. Not so before the range: it may have been reverted in between.
      return inSteps.has(point) && linksOf(entry) !== undefined;
    },
  };
}

/** The entries whose text these releases have more than once. Nearly every text is there once. */
function repeatedIn(points: Point[], placedAt: (point: Point) => DiffEntry[]): Listing[] {
  const [once, twice] = [new Set<string>(), new Set<string>()];
  for (const point of points) {
    for (const { entry } of placedAt(point)) (once.has(entry.text) ? twice : once).add(entry.text);
  }
  return points.flatMap((point) =>
    placedAt(point)
      .filter(({ entry }) => twice.has(entry.text))
      .map(({ entry }) => ({ entry, point })),
  );
}

/** None for a summary, which is about its own release whatever it says. */
function changeKeys({ kind, form, group, text }: Entry): string[] {
  return kind === 'note' && form === 'prose' ? [] : [`${kind}\n${group ?? ''}\n${text}`];
}

/** A backport is listed once in a release line, and by one step that opens a line. With no link, more is a habit. */
function isStockPhrase(all: Listing[], ofSteps: Listing[]): boolean {
  if (all.some(({ entry }) => linksOf(entry))) return false;
  const finalsOf = (listings: Listing[]): string[] =>
    [...new Set(listings.map(({ point }) => point.version))].filter((version) => !isPrerelease(version));
  const finals = finalsOf(all);
  const openers = finalsOf(ofSteps).filter((version) => triple(version)[2] === 0);
  return new Set(finals.map(lineOf)).size < finals.length || openers.length > 1;
}
