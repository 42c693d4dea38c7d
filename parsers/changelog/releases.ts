/** Decides which headings are releases, by their words and by their place among the others, and dates them. */

import type { Version, Warning } from '../model.ts';
import { compareVersions, releaseNumbers } from '../version-order.ts';
import { dateOrderOf, findDate, settleDate, type WrittenDate } from './dates.ts';
import { LABEL_LEVEL, type Block, type Inline } from './outline.ts';
import { readVersionHeading, type VersionHeading } from './version-heading.ts';

/** A version with no sections yet, and the blocks that they will be made of. */
export interface Release {
  version: Version;
  heading: Block;
  /** What the heading says besides version and date. */
  title: string;
  body: Block[];
}

export interface Candidate extends VersionHeading {
  block: Block;
  /** Its place among the blocks. */
  index: number;
}

export function releaseHeadings(blocks: readonly Block[], inline: Inline): Candidate[] {
  const candidates: Candidate[] = [];
  blocks.forEach((block, index) => {
    const mayBe = block.type === 'heading' && block.level < LABEL_LEVEL;
    const heading = mayBe && readVersionHeading(inline.plainText(block.source));
    if (heading) candidates.push(Object.assign(heading, { block, index }));
  });
  const numbered = candidates.filter(({ sort }) => sort === 'number');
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
  if (one.sort !== 'number') return one.sort === 'branch' && next.index === one.index + 1;
  if (next.sort === 'date' || (next.title !== '' && !next.date && !next.unreleased)) return false;
  if (blocks.slice(one.index + 1, next.index).some(({ type }) => type === 'item')) return false;
  const series = releaseNumbers(one.version);
  const member = releaseNumbers(next.version);
  if (next.sort !== 'number') return one.name !== '' && series.length < 3;
  return series.length < member.length && series.every((number, place) => number === member[place]);
}

/** Beyond doubt: a version with nothing around it, or with a date. */
function isPlain({ sort, name, title, date, unreleased }: Candidate): boolean {
  return sort === 'number' && (date !== undefined || unreleased || (!name && !title));
}

/** Names that head so many of the versions that they must be the package's own. */
function recurringNames(candidates: readonly Candidate[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of candidates) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > Math.max(1, candidates.length / 2)).map(([name]) => name);
}

function chooseReleases(candidates: readonly Candidate[]): Candidate[] {
  const plain = candidates.filter(isPlain);
  const plainNames = new Set([...plain.map(({ name }) => name), ...recurringNames(candidates)]);
  const plainLevels = new Set(plain.map(({ block }) => block.level));
  const numbered = candidates.filter(({ sort }) => sort === 'number').length;
  const goesByDate = candidates.filter(({ sort }) => sort === 'date').length > numbered;
  const chosen: Candidate[] = [];

  const isRelease = (candidate: Candidate): boolean => {
    const { sort, name, title, block } = candidate;
    const last = chosen.at(-1);
    const isInside = last !== undefined && block.level > last.block.level;
    // "Unreleased" on the line below a version says that this version is.
    if (sort === 'unreleased') return !(isInside && candidate.index === last.index + 1);
    // "Changes in 2.0" under 2.0.0
    if (isInside && candidate.index > last.index + 1 && compareVersions(candidate.version, last.version) === 0)
      return false;
    if (isPlain(candidate)) return true;
    if (sort === 'upgrade') return !isInside && numbered === 0;
    if (sort === 'branch') return !last && (numbered > 0 || goesByDate);
    if (sort === 'date') return !isInside && (goesByDate || (plainLevels.has(block.level) && !title));
    if (isInside)
      return plainNames.has(name) && (name ? !title : plainLevels.has(block.level) && !/^\p{Ll}/u.test(title));
    if (!name || plainNames.has(name)) return true;
    if (!title || /^[^\d]{0,40}@v?\d/.test(title)) return plain.length === 0 || plainLevels.has(block.level);
    // "Python 3.12 support" is a topic, but `Widget 2.0 "Codename"` is a release.
    return !/^\p{L}/u.test(title) || (plain.length === 0 && numbered > 1 && !/^\p{Ll}/u.test(title));
  };

  for (const candidate of candidates) if (isRelease(candidate)) chosen.push(candidate);
  return chosen;
}

/** Cuts the blocks at the release headings. */
export function readReleases(
  headings: readonly Candidate[],
  blocks: readonly Block[],
  inline: Inline,
  warnings: Warning[],
): Release[] {
  const drafts = headings.map((heading, index) => {
    const body = blocks.slice(heading.index + 1, headings[index + 1]?.index);
    const opening = heading.date ? [] : openingLines(body, inline);
    return { heading, body, opening, date: heading.date ?? dateBelow(opening) };
  });
  const order = dateOrderOf(drafts.flatMap(({ date }) => date ?? []));
  const releases: Release[] = [];
  const seen = new Set<string>();

  for (const { heading, body, opening, date } of drafts) {
    const { line } = heading.block;
    const version: Version = { version: heading.version, date: null, sections: [], line };
    if (date && heading.sort !== 'unreleased') version.date = settleDate(date, order);
    if (date && !version.date) {
      warnings.push({
        message: `The date ${date.text} can be read day first or month first, so it is left out.`,
        line,
      });
    }
    if (heading.sort === 'date') version.version = version.date ?? heading.version;
    if (heading.yanked) version.yanked = true;
    if (heading.unreleased || opening.some((text) => UNRELEASED_LINE.test(text))) version.unreleased = true;

    const previous = releases.at(-1);
    // Two release tools, each writing its own heading for the one release.
    if (previous?.version.version === version.version && previous.body.length === 0) {
      previous.version.date ??= version.date;
      previous.title ||= heading.title;
      previous.body = body;
      continue;
    }
    const key = `${heading.name} ${version.version}`;
    if (seen.has(key)) warnings.push({ message: `Version ${version.version} appears more than once.`, line });
    seen.add(key);
    releases.push({ version, heading: heading.block, title: heading.title, body });
  }
  return releases;
}

const OPENING_BLOCKS = 4;
const UNRELEASED_LINE = /^\W*(?:unreleased|not yet released|in development)\W*$/i;
const DATE_LEAD =
  /^[^\p{L}\d]*(?:(?:[^,.;]{1,40}[,.;] )?(?:this (?:version|release) was |first )?(?:released?|published|date[d]?)(?: by \S+)?(?:[ -](?:date|on|at))?(?: the)?\W*)?$/iu;

/** The first lines under a heading, as plain text. */
function openingLines(body: readonly Block[], inline: Inline): string[] {
  return body
    .slice(0, OPENING_BLOCKS)
    .flatMap(({ source }) => source.split('\n', OPENING_BLOCKS))
    .filter((line) => /\d\d|released|development/i.test(line))
    .map((line) => inline.plainText(line.slice(0, 300)).replace(/https?:\/\/\S+/g, ''));
}

/** `Released 2024-03-02`, `Release Date: …`, or a date by itself. */
function dateBelow(opening: readonly string[]): WrittenDate | undefined {
  for (const text of opening) {
    const date = findDate(text);
    if (!date) continue;
    const [before = '', after = ''] = text.split(date.text);
    if (DATE_LEAD.test(before) && (/\p{L}/u.test(before) || !/^\W*\p{L}+ \p{L}+ /u.test(after))) return date;
  }
  return undefined;
}
