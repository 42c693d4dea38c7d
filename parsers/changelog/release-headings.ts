/** Decides which headings are releases, by their words and by their place among the others. */

import { compareVersions, releaseNumbers } from '../version-order.ts';
import { BARE_VERSION_LEVEL, LABEL_LEVEL, textOf, type Block, type Inline } from './outline.ts';
import { readVersionHeading, type VersionHeading } from './version-heading.ts';

export interface Candidate extends VersionHeading {
  block: Block;
  /** Its place among the blocks. */
  index: number;
}

export function releaseHeadings(blocks: readonly Block[], inline: Inline): Candidate[] {
  const candidates: Candidate[] = [];
  blocks.forEach((block, index) => {
    const mayBe = block.type === 'heading' && block.level < LABEL_LEVEL;
    const heading = mayBe && readVersionHeading(textOf(block, inline));
    if (!heading) return;
    const { version, others, type, name, title, date, yanked, unreleased } = heading;
    candidates.push({ block, index, version, others, type, name, title, date, yanked, unreleased });
  });
  const numbered = candidates.filter(({ type }) => type === 'number');
  if (numbered.length > 0 && numbered.every(isChapterNumber)) return [];
  return chooseReleases(candidates.filter((one, index) => !headsSeries(one, candidates[index + 1], blocks)));
}

/** "2.1 Installing", as a manual numbers its chapters. */
function isChapterNumber({ version, name, title, date, block }: Candidate, index: number, all: Candidate[]): boolean {
  const ascends = (releaseNumbers(all[index - 1]?.version ?? '0')[0] ?? 0) <= (releaseNumbers(version)[0] ?? 0);
  return all.length > 1 && ascends && !name && !date && title !== '' && /^[1-9]\d?\.\d\.? \p{L}/u.test(block.source);
}

/** "Ansible 2.5 Release Notes" above v2.5.1, or "3.2" above 3.2.1 and 3.2.0, is a title. */
function headsSeries(one: Candidate, next: Candidate | undefined, blocks: readonly Block[]): boolean {
  if (!next || one.date || next.block.level <= one.block.level) return false;
  if (one.type !== 'number') return one.type === 'branch' && next.index === one.index + 1;
  if (next.type === 'date' || (next.title !== '' && !next.date && !next.unreleased)) return false;
  if (blocks.slice(one.index + 1, next.index).some(({ type }) => type === 'item')) return false;
  const series = releaseNumbers(one.version);
  const member = releaseNumbers(next.version);
  if (next.type !== 'number') return one.name !== '' && series.length < 3;
  return series.length < member.length && series.every((number, place) => number === member[place]);
}

/** Certainly a release: a version with nothing around it, or with a date. */
function isPlain({ type, name, title, date, unreleased }: Candidate): boolean {
  return type === 'number' && (date !== undefined || unreleased || (!name && !title));
}

/** Names that head so many of the versions that they must be the package's own. */
function recurringNames(candidates: readonly Candidate[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of candidates) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > Math.max(1, candidates.length / 2)).map(([name]) => name);
}

/** `kettle@3.0.0`, or `Kettle 3.0.0` with text of its own, above 2.1.0. */
function continuesList(one: Candidate, next: Candidate): boolean {
  if (/@v?\d/.test(one.block.source)) return true;
  const [own, older] = [releaseNumbers(one.version), releaseNumbers(next.version)];
  const isNext = own.length === older.length && (own[0] ?? 0) - (older[0] ?? 0) <= 1;
  return isNext && next.index > one.index + 1 && compareVersions(one.version, next.version) > 0;
}

function chooseReleases(candidates: readonly Candidate[]): Candidate[] {
  const plain = candidates.filter(isPlain);
  const plainNames = new Set([...plain.map(({ name }) => name), ...recurringNames(candidates)]);
  const plainLevels = new Set(plain.map(({ block }) => block.level));
  const numbered = candidates.filter(({ type }) => type === 'number').length;
  const goesByDate = candidates.filter(({ type }) => type === 'date').length > numbered;
  const chosen: Candidate[] = [];

  const isRelease = (candidate: Candidate, next: Candidate | undefined): boolean => {
    const { type, name, title, block } = candidate;
    const last = chosen.at(-1);
    const isInside = last !== undefined && block.level > last.block.level;
    const followsAtOnce = last?.index === candidate.index - 1;
    // An older changelog, with deeper headings, may have been appended whole.
    if (type === 'unreleased' && isInside && next?.block.level === block.level && isPlain(next)) return !followsAtOnce;
    // A bare "Unreleased" on the line below a version says that this version is.
    if (type === 'unreleased') return !isInside && !(followsAtOnce && block.level === BARE_VERSION_LEVEL);
    // "Changes in 2.0" under 2.0.0
    const mayBePart = isInside || (last !== undefined && block.level === BARE_VERSION_LEVEL && !candidate.date);
    if (mayBePart && !followsAtOnce && compareVersions(candidate.version, last.version) === 0) return false;
    if (isPlain(candidate)) return true;
    if (type === 'upgrade') return !isInside && numbered === 0;
    if (type === 'branch') return !last && (numbered > 0 || goesByDate);
    if (type === 'date') return !isInside && (goesByDate || (plainLevels.has(block.level) && !title));
    if (isInside)
      return plainNames.has(name) && (name ? !title : plainLevels.has(block.level) && !/^\p{Ll}/u.test(title));
    if (!name || plainNames.has(name)) return true;
    // The newest heading may be the first to name the package, and to have its level.
    if (!title && next && isPlain(next) && continuesList(candidate, next)) return true;
    if (!title || /^[^\d]{0,40}@v?\d/.test(title)) return plain.length === 0 || plainLevels.has(block.level);
    // "Python 3.12 support" is a topic, but `Widget 2.0 "Codename"` is a release.
    return !/^\p{L}/u.test(title) || (plain.length === 0 && numbered > 1 && !/^\p{Ll}/u.test(title));
  };

  for (const [index, candidate] of candidates.entries()) {
    if (isRelease(candidate, candidates[index + 1])) chosen.push(candidate);
  }
  return chosen;
}
