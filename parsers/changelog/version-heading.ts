/** Reads one heading by itself. Whether it is a release also depends on its neighbours: see release-headings.ts. */

import { UNRELEASED } from '../model.ts';
import { remembering } from '../remember.ts';
import { findDate, type WrittenDate } from './dates.ts';

export interface VersionHeading {
  version: string;
  /** The further versions that it is the heading of: `7.0.5, 7.0.6`, `1.2.{1,2}`. */
  others: string[];
  /** `number` is the usual type. The others are releases only beside other releases: a `branch` is "Master" or "Next". */
  type: 'number' | 'unreleased' | 'branch' | 'date' | 'upgrade';
  /** Words before the version that are no usual lead-in, in lower case. Most likely the package's name. */
  name: string;
  /** What else the heading says. */
  title: string;
  date?: WrittenDate;
  yanked: boolean;
  unreleased: boolean;
}

const LONGEST_HEADING = 300;
const TWO_LETTERS = /\p{L}{2}/u;

const SUFFIX = '[a-z\\d]*(?:[-+._~][a-z\\d]+)*(?: (?:alpha|beta|rc|preview)(?:[ .-]?\\d+)?\\b)?';
const DOTTED = new RegExp(
  `(?<![a-z\\d.])(?:v\\.?|ver(?:sion)?|r(?:elease)?)?((?:\\d+!)?\\d+(?:\\.\\d+)+${SUFFIX})`,
  'i',
);
/** "Changes with 252", "Changes in Kettle 13". Not before a year. */
const AFTER_CHANGES = '(?<=^\\W*changes (?:in|with) (?:\\w+ )?)(?=\\d{1,3}\\W*$)';
/** A number with no dot needs a word that says what it is, unless it is a calendar version. */
const WHOLE = new RegExp(
  `(?:^\\W*(?=20\\d{6}\\b)|\\bv|\\b(?:version|release|build) |^r|${AFTER_CHANGES})(\\d+${SUFFIX})`,
  'i',
);
/** "Changes between 1.0 and 1.1" and "1.0 -> 1.1" are the notes of 1.1. */
const SPAN = /^(?:(?:\w+ ){0,3}change[sd] (?:between|from) (?:\S+ ){0,2}v?\d\S* (?:and|to)|v?\d[\w.]* (?:->|→|=>)) /i;

const BRACES = /(\d+(?:\.\d+){0,3}\.)\{(\d+(?:, ?\d+){1,20})\}/;
const NEXT_IN_LIST = /^\]?(?:,? (?:and|&) |, ?| ?\/ ?)\[?v?(\d+(?:\.\d+)+(?:-?[a-z]+\.?\d+)?)(?![\w.+-])/;

const UPGRADE =
  /^(?:(?:upgrad|migrat)\w+ (?:guide |notes )?)?(?:(?:from )?(?:\w+ )?\S*\d\S* |(?<= ))to (?:\w+ )??v?(\d+(?:\.\d+)*)(?:\.x)*\W*$/i;
const SERIES = /^\d+\.\d+\.x\b/i;

const LEAD_IN =
  /\b(?:(?:(?:noteworthy|major|notable|important|overview of) )?(?:release notes|change ?log|changes|news|notes|porting guide|what.s new|new)(?: (?:for|in|with|of|leading to)(?: the)?)?|(?:(?:supported|breaking|security|(?:bug ?)?fix) )(?:release|update)|version|ver|release of|(?:pre-?)?release[ds]?|tag|build|patch|hotfix)\b/gi;
/** Before a version, these make the heading a sentence about it. */
const SENTENCE_WORD =
  /(?:^| )(?:since|from|to|for|in|of|on|with|by|before|after|until|than|and|or|the|is|are|as|at|see|using|use[sd]?|upgrad\w+|migrat\w+|updat\w+|bump\w*|add(?:s|ed)?|drop(?:s|ped)?|remov\w+|fix(?:e[sd])?|support\w*|requir\w+|deprecat\w+|breaking|prior|pre-?|older|earlier|previous|step|section|chapter|figure|table)(?: |$)/;
const MOST_NAME_WORDS = 4;
/** "Kettle for Windows" is no sentence, if it heads a dated version. */
const PROPER_NAME = /^(?!Support|Fix|Add|Drop|Remov|Up[dg])(?:[A-Z][\w.-]* ){1,4}(?:for|on|of) (?:[A-Z][\w.-]* ){1,3}$/;

const NOT_RELEASED =
  /\b(?:un-?released|not (?:yet )?released(?: yet)?|in (?:development|progress)|under development|upcoming|tb[ad]|wip|pending|[\dxy]{4}-[\dxm]{2}-(?:xx|dd)|release ?date(?=\W*$))\b/i;
const YANKED = /\b(?:yanked|retracted|withdrawn)\b/i;
const UNRELEASED_TITLE =
  /^(?:\S+ ){0,3}(?:un ?released|not (?:yet )?released|development version)(?: \S+){0,3}$|^(?:unreleased changes |未发布$)/;
const BRANCH_TITLE =
  /^(?:(?:the|current|git|version|on) )?(?:changes since (?:the )?last|unpublished|nightly|master|main|head|trunk|edge|tip|latest|current|v? ?next|upcoming|pending|future|dev|devel|develop|(?:in |under )?development|(?:work )?in progress|wip|tb[ad]|to be released)(?: (?:release|version|changes|branch|major|minor|tb[ad]|dev|in development))*$/;
/** What stands in for a number or a date that is not known yet: "Next (2.x)". */
const PLACEHOLDER = / (?:v?[\d.]+x|[\dxy]{4} [\dxm]{2} (?:xx|dd))$/;

/** The same few titles stand under every version. */
const readWords = remembering((text) => readUnnumbered(text, undefined));

export function readVersionHeading(heading: string): VersionHeading | undefined {
  const text = heading.slice(0, LONGEST_HEADING).replace(/https?:\/\/\S+|\{#[^{}]*\}/g, '');
  if (!/\d/.test(text)) return readWords(text);
  const target = UPGRADE.exec(text)?.[1];
  if (target && !SPAN.test(text)) return unnamed(target, 'upgrade');
  const date = findDate(text);
  const undated = date ? text.replace(date.text, ' ') : text;
  const numbered = readNumbered(undated, date);
  if (!date) return numbered ?? readUnnumbered(text, undefined);
  // 2024.10.1 is a calendar version, unless a version stands right beside it.
  if (/^\d{4}\.[\d.]+$/.test(date.text) && (!numbered || (numbered.name && /^\W*\d{4}\./.test(text)))) {
    const second = findDate(undated);
    return readNumbered(second ? text.replace(second.text, ' ') : text, second);
  }
  return numbered ?? readUnnumbered(undated, date);
}

function readNumbered(heading: string, date: WrittenDate | undefined): VersionHeading | undefined {
  const text = heading
    .replace(SPAN, 'version ')
    .replace(BRACES, (_, series: string, ends: string) => ends.replace(/\d+/g, `${series}$&`));
  const match = DOTTED.exec(text) ?? WHOLE.exec(text) ?? (date ? /^\W*(\d+)\W*$/.exec(text) : null);
  const version = match?.[1];
  if (!match || !version || (SERIES.test(version) && !date)) return undefined;
  const before = text.slice(0, match.index);
  const { others, after } = listedAfter(version, text.slice(match.index + match[0].length));
  const name = before && wordsOf(before.replace(NOT_RELEASED, '').replace(LEAD_IN, ''));
  const isSentence = name !== '' && (SENTENCE_WORD.test(name) || name.split(' ').length > MOST_NAME_WORDS);
  if ((isSentence && !(date && PROPER_NAME.test(before))) || /[<>=^~] ?$/.test(before)) return undefined;
  return {
    version,
    others,
    type: 'number',
    name,
    title: titleOf(after),
    date,
    yanked: YANKED.test(after),
    unreleased: !date && NOT_RELEASED.test(name ? after : before + after),
  };
}

/** A list goes on with versions of the same length, and after a slash of the same major: not `2.1.0 / 1.29.0`. */
function listedAfter(version: string, rest: string): { others: string[]; after: string } {
  const { 0: written, 1: next } = NEXT_IN_LIST.exec(rest) ?? [];
  const shapeOf = (number: string): string =>
    number.replace(/[a-z-].*/, '').replace(written?.includes('/') ? /(?<=\.)\d+/g : /\d+/g, '');
  if (!written || !next || shapeOf(next) !== shapeOf(version)) return { others: [], after: rest };
  const { others, after } = listedAfter(next, rest.slice(written.length));
  return { others: next === version ? others : [next, ...others], after };
}

function readUnnumbered(text: string, date: WrittenDate | undefined): VersionHeading | undefined {
  const words = wordsOf(text.replace(/[-/]/g, ' '));
  if (UNRELEASED_TITLE.test(words)) return unnamed(UNRELEASED, 'unreleased');
  if (BRANCH_TITLE.test(words.replace(PLACEHOLDER, ''))) return unnamed(UNRELEASED, 'branch');
  const day = date?.dayFirst ?? date?.monthFirst;
  return day ? unnamed(day, 'date', titleOf(text), date) : undefined;
}

function unnamed(
  version: string,
  type: VersionHeading['type'],
  title: string = '',
  date?: WrittenDate,
): VersionHeading {
  return { version, others: [], type, name: '', title, date, yanked: false, unreleased: version === UNRELEASED };
}

function wordsOf(text: string): string {
  const words = text.toLowerCase().replace(/:[a-z_]+:/g, '');
  return (words.match(/[\p{L}\d][\p{L}\d./_-]*/gu) ?? []).join(' ');
}

/** The words after a version, less those that the model has a field for. */
function titleOf(after: string): string {
  if (!TWO_LETTERS.test(after)) return '';
  const rest = after
    .replace(NOT_RELEASED, '')
    .replace(YANKED, '')
    .replace(/(?<![a-z] )\b(?:released?(?: on|[ -]date| notes)?|(?:full )?change ?log)\b(?=\W*$|:? +[)\]])/i, '')
    .replace(/[([][\s,:/–—-]*[)\]]/g, '');
  return TWO_LETTERS.test(rest) ? rest.replace(/^[\s\]).,:;/|#=*–—-]+/, '').replace(/[\s,:/|#=*–—-]+$/, '') : '';
}
