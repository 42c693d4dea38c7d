/** Cuts a document at its release headings, and dates each release. */

import type { Version, Warning } from '../model.ts';
import { DATE_START, dateOrderOf, findDate, mayHoldDate, resolveDate, type WrittenDate } from './dates.ts';
import type { Block, Inline } from './outline.ts';
import type { Candidate } from './release-headings.ts';
import { checkBlockCount } from './size-limits.ts';

/** A version with no sections yet, and the blocks that they will be made of. */
export interface Release {
  version: Omit<Version, 'sections'>;
  heading: Block;
  /** What the heading says besides version and date. */
  title: string;
  body: Block[];
}

export function readReleases(
  headings: readonly Candidate[],
  blocks: readonly Block[],
  inline: Inline,
  warnings: Warning[],
): Release[] {
  const drafts = headings.map((heading, index) => {
    const body = blocks.slice(heading.index + 1, headings[index + 1]?.index);
    const opening = heading.date ? [] : openingLines(body, inline);
    return {
      heading,
      body,
      opening,
      date:
        heading.type === 'unreleased' ? undefined : (heading.date ?? dateBelow(opening) ?? labelledDate(body, inline)),
    };
  });
  const order = dateOrderOf(drafts.flatMap(({ date }) => date ?? []));
  const releases: Release[] = [];
  const seen = new Set<string>();

  for (const { heading, body, opening, date } of drafts) {
    const { line } = heading.block;
    const version: Release['version'] = { version: heading.version, date: null, line };
    if (date) version.date = resolveDate(date, order);
    if (date && !version.date) {
      warnings.push({
        message: `The date ${date.text} can be read day first or month first, so it is left out.`,
        line,
      });
    }
    if (heading.type === 'date') version.version = version.date ?? heading.version;
    if (heading.yanked) version.yanked = true;
    if (heading.unreleased || opening.some(({ text }) => UNRELEASED_LINE.test(text))) version.unreleased = true;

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
    // Which version of a list brought a change is not said, so each has them all.
    const release = { version, heading: heading.block, title: heading.title, body };
    releases.push(release, ...heading.others.map((other) => ({ ...release, version: { ...version, version: other } })));
  }
  checkBlockCount(releases.reduce((sum, { body }) => sum + body.length, 0));
  return releases;
}

const OPENING_BLOCKS = 4;
const UNRELEASED_LINE = /^\W*(?:unreleased|not yet released|in development)\W*$/i;
const VERB = 'released?|published|tagged|dated?';
const OTHER_LEAD = 'full changelog|calendar:|time>';
const RELEASED =
  '(?:[^,.;]{1,40}[,.;] )?(?:this (?:version|release) was |(?:\\S+ ){0,2}v?\\d\\S* (?:was )?|first |date )?' +
  `(?:${VERB})(?: by \\S+)?(?:[ -](?:date|day|time|on|at))*(?: the)?`;
/** What may stand before the date. */
const DATE_LEAD = new RegExp(`^[^\\p{L}\\d]*(?:(?:${RELEASED}|${OTHER_LEAD})\\W*)?$`, 'iu');
/** Markup that may have a date after such a lead, or be an `UNRELEASED_LINE`. Most lines are entries, and are not read. */
const MAY_DATE_RELEASE = new RegExp(
  `^[^a-z\\d]*(?:[<&:]|http|${DATE_START})|(?<![a-z])(?:${VERB}|${OTHER_LEAD}|unreleased|development)`,
  'i',
);

interface OpeningLine {
  text: string;
  isItem: boolean;
}

/** The first lines under a heading, as plain text. */
function openingLines(body: readonly Block[], inline: Inline): OpeningLine[] {
  const opening: OpeningLine[] = [];
  for (const { source, type } of body.slice(0, OPENING_BLOCKS)) {
    for (const line of source.split('\n', OPENING_BLOCKS)) {
      const start = line.slice(0, 300);
      const text = mayDateRelease(start) ? inline.plainText(start).replace(/https?:\/\/\S+/g, '') : '';
      if (text || (opening.length === 0 && /\d\d|released|development/i.test(line)))
        opening.push({ text, isItem: type === 'item' });
    }
  }
  return opening;
}

/** Most numbers under a heading are those of pull requests. */
function mayDateRelease(markup: string): boolean {
  if (!MAY_DATE_RELEASE.test(markup)) return false;
  return /released|development/i.test(markup) || mayHoldDate(markup.replace(/\]\(http[^\s)]*|[\\*_`]/g, ''));
}

/** `Released 2024-03-02`, `Release Date: …`, or a date by itself. One that leads a list entry is that entry's own. */
function dateBelow(opening: readonly OpeningLine[]): WrittenDate | undefined {
  for (const [index, { text, isItem }] of opening.entries()) {
    const date = findDate(text);
    if (!date) continue;
    const [before = '', after = ''] = text.split(date.text);
    const isMeant = /\p{L}/u.test(before) || !/\p{L}/u.test(after) || (index === 0 && !isItem);
    if (isMeant && DATE_LEAD.test(before)) return date;
  }
  return undefined;
}

const DATE_LINE =
  /^[^\w\n]{0,6}_{0,2}(?:release[ -]date|date(?: of)? released?|released(?: on)?)[\s:*_]{1,6}(.{1,60})/im;

/** A line that says nothing but "Release date: …" counts wherever it stands in the version's prose. */
function labelledDate(body: readonly Block[], inline: Inline): WrittenDate | undefined {
  for (const { type, source } of body) {
    const written = type === 'paragraph' || type === 'heading' ? DATE_LINE.exec(source)?.[1] : undefined;
    const text = written && inline.plainText(written);
    const date = text ? findDate(text) : undefined;
    if (date && !/\p{L}/u.test(text?.replace(date.text, '') ?? '')) return date;
  }
  return undefined;
}
