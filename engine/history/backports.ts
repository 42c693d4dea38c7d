/** Tells when two releases list one change. Equal words are not enough: "Update dependencies" is new each time. */

import type { Entry } from '../../parsers/model.ts';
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

/** The entries of the steps, each change once, with those that the start already has set apart. */
export function netEntries(route: Route): { entries: DiffEntry[]; alreadyHad: DiffEntry[] } {
  const { steps, side } = route;
  const inStart = new Set(route.start);
  const inSteps = new Set(steps);
  const { isBackport, mayHaveBackports } = backportRules(route);

  const inRange = steps.flatMap(listingsOf);
  const others = [...side, ...route.start.filter(mayHaveBackports)].flatMap(listingsOf);
  const repeats = new Set<Listing>();
  const had = new Set<Listing>();
  const versionsOf = new Map<Listing, string[]>();

  for (const same of sameChanges([...inRange, ...others])) {
    if (same.length === 1) continue;
    const own = same.filter(({ point }) => inSteps.has(point)).reverse();
    const [first, ...later] = own;
    if (!first || isStockPhrase(same, own)) continue;
    const copies = later.filter((listing) => listing.point !== first.point && isBackport(first, listing));
    const elsewhere = same.filter((listing) => !inSteps.has(listing.point) && isBackport(listing, first));
    for (const copy of copies) repeats.add(copy);
    if (elsewhere.some(({ point }) => inStart.has(point))) had.add(first);
    const versions = new Set([first, ...copies, ...elsewhere].map(({ point }) => point.version));
    if (versions.size > 1) versionsOf.set(first, [...versions].sort(compareVersions));
  }

  const toDiffEntry = (listing: Listing): DiffEntry => {
    const { entry, point } = listing;
    const file = entry.file ?? point.notes?.file ?? '';
    return { ...entry, version: point.version, file, versions: versionsOf.get(listing) };
  };
  return {
    entries: inRange.filter((listing) => !repeats.has(listing) && !had.has(listing)).map(toDiffEntry),
    alreadyHad: inRange.filter((listing) => had.has(listing)).map(toDiffEntry),
  };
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

function listingsOf(point: Point): Listing[] {
  return point.notes?.sections.flatMap(({ entries }) => entries.map((entry) => ({ entry, point }))) ?? [];
}

/** By text first: nearly every text is there once, and then needs no key built for it. */
function sameChanges(listings: Listing[]): Listing[][] {
  return [...groupBy(listings, ({ entry }) => [entry.text]).values()]
    .filter((sameText) => sameText.length > 1)
    .flatMap((sameText) => [...groupBy(sameText, ({ entry }) => changeKeys(entry)).values()]);
}

/** None for a summary, which is about its own release whatever it says. */
function changeKeys({ kind, form, group }: Entry): string[] {
  return kind === 'note' && form === 'prose' ? [] : [`${kind}\n${group ?? ''}`];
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
