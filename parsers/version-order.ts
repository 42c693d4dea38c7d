/** One order over SemVer, PEP 440, RubyGems and calendar versions. */

import { remembering } from './remember.ts';

interface VersionKey {
  epoch: number;
  release: readonly number[];
  /** `release`, as it is compared. */
  ranks: readonly number[];
  /** Negative before the release, 0 for the release itself, positive after it. */
  phase: number;
  suffix: (string | number)[];
  /** All of that as one text, once it has been asked for. */
  written?: string;
}

const PHASES: ReadonlyMap<string, number> = new Map([
  ['dev', -6],
  ['snapshot', -6],
  ['nightly', -6],
  ['a', -5],
  ['alpha', -5],
  ['b', -4],
  ['beta', -4],
  ['c', -2],
  ['rc', -2],
  ['pre', -2],
  ['preview', -2],
  ['final', 0],
  ['ga', 0],
  ['release', 0],
  ['post', 1],
  ['rev', 1],
  ['p', 1],
  ['patch', 1],
]);
/** SemVer makes any other suffix a pre-release. */
const OTHER_PHASE = -3;

const VERSION = /^[vV]?(?:(\d+)!)?(\d{4}-\d\d-\d\d|\d+(?:\.\d+)*)([^+]*)/;

const keyOf = remembering(readKey);

function readKey(version: string): VersionKey {
  const match = VERSION.exec(version);
  if (!match) return { epoch: Infinity, release: [], ranks: [], phase: 0, suffix: [] };
  const { 1: epoch = '0', 2: release = '', 3: rest = '' } = match;
  const numbers = release.split(release.includes('-') ? '-' : '.');
  const suffix = (rest.toLowerCase().match(/[a-z]+|\d+/g) ?? []).map((part) => (part < 'a' ? Number(part) : part));
  const named = PHASES.get(String(suffix[0]));
  return {
    epoch: Number(epoch),
    release: numbers.map(Number),
    ranks: numbers.map(rankOf),
    phase: suffix.length === 0 ? 0 : (named ?? OTHER_PHASE),
    suffix: named === undefined ? suffix : suffix.slice(1),
  };
}

/** Unless it follows a year, a second number with a leading zero is a decimal: 1.0, 1.01, 1.02, 1.1. */
function rankOf(number: string, place: number, all: string[]): number {
  return place === 1 && number.startsWith('0') && (all[0] ?? '').length < 4 ? Number(`0.${number}`) : Number(number);
}

function compareSuffixParts(a: string | number | undefined, b: string | number | undefined): number {
  if (a === b) return 0;
  // PEP 440: 1.0a1.dev1 comes before 1.0a1.
  if (a === 'dev' || b === 'dev') return a === 'dev' ? -1 : 1;
  if (a === undefined || b === undefined) return a === undefined ? -1 : 1;
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : 1;
}

function compareKeys(a: VersionKey, b: VersionKey): number {
  if (a.epoch !== b.epoch) return a.epoch < b.epoch ? -1 : 1;
  for (let index = 0; index < Math.max(a.ranks.length, b.ranks.length); index++) {
    const difference = (a.ranks[index] ?? 0) - (b.ranks[index] ?? 0);
    if (difference !== 0) return difference;
  }
  if (a.phase !== b.phase) return a.phase - b.phase;
  for (let index = 0; index < Math.max(a.suffix.length, b.suffix.length); index++) {
    const order = compareSuffixParts(a.suffix[index], b.suffix[index]);
    if (order !== 0) return order;
  }
  return 0;
}

/**
 * Negative when `a` is older. `1.2` equals `v1.2.0`, `2.0.0b1` equals `2.0.0-beta.1`, and build metadata is ignored.
 * Text with no number, such as "Unreleased", is newer than every version.
 */
export function compareVersions(a: string, b: string): number {
  return a === b ? 0 : compareKeys(keyOf(a), keyOf(b));
}

/** A sorted copy. Equal versions keep their order. */
export function newestFirst<Item>(items: readonly Item[], versionOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(versionOf(item)) }))
    .sort((a, b) => compareKeys(b.key, a.key))
    .map(({ item }) => item);
}

export function oldestOf(versions: readonly string[]): string | undefined {
  return newestFirst(versions, (version) => version).at(-1);
}

/** Equal for exactly those versions that compare as equal. For keys of maps, not for display. */
export function versionKey(version: string): string {
  const key = keyOf(version);
  return (key.written ??= writeKey(key));
}

function writeKey({ epoch, ranks, phase, suffix }: VersionKey): string {
  const significant = ranks.slice(0, ranks.findLastIndex((number) => number !== 0) + 1);
  return `${epoch}!${significant.map((rank) => String(rank).replace('0.', '0')).join('.')}/${phase}/${suffix.join('.')}`;
}

export function isPrerelease(version: string): boolean {
  return keyOf(version).phase < 0;
}

/** `[2, 5, 0]` for `2.5.0b2`; empty where there is no number. */
export function releaseNumbers(version: string): readonly number[] {
  return keyOf(version).release;
}
