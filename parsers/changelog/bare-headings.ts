/** Versions that stand on a line with no heading marks, as in a pasted page, a Perl `Changes` or a GNU `NEWS` file. */

import { findDate } from './dates.ts';
import { debianBlock } from './debian.ts';
import { indentOf } from './lines.ts';
import { BARE_VERSION_LEVEL, blockAt, bulletWidth, type Block, type Grammar } from './outline.ts';
import { readVersionHeading } from './version-heading.ts';

const LONGEST_LINE = 200;
const STARTS_AS_VERSION = /^[*_[]{0,3}(?:v|version |release )?\d+\.\d/i;
const ANNOUNCED = /^\W*(?:version|release|(?:\w+ )?changes (?:in|with|for|between)|what.s new in)\b/i;

/**
 * Adds the rule to a format's own. In a file that has real version headings (`only: 'dated'`), a bare line needs a
 * date too: there, a paragraph that says `4.0.0b1` is a remark.
 */
export function withBareHeadings(grammar: Grammar, lines: readonly string[], only?: 'dated'): Grammar {
  const bareHeading = (index: number): Block | undefined => {
    const line = lines[index] ?? '';
    if (line.length > LONGEST_LINE || (only && !STARTS_AS_VERSION.test(line))) return undefined;
    const debian = debianBlock(lines, index);
    if (debian) return debian;
    const source = line.slice(bulletWidth(line)).trim();
    const standsApart = indentOf(lines[index - 1] ?? '') < 0;
    return isVersionLine(lines, index, source, standsApart, only)
      ? blockAt('heading', index, index + 1, source, BARE_VERSION_LEVEL)
      : undefined;
  };
  /** A version and its date on a line each, with one underline for both. */
  const twoLineHeading = (index: number): Block | undefined => {
    if (!lines[index + 2]?.startsWith('===')) return undefined;
    const [first = '', second = ''] = lines.slice(index, index + 2);
    if (second.length > LONGEST_LINE || findDate(second)?.text !== second.trim()) return undefined;
    const source = `${first} ${second}`;
    const isVersion = bulletWidth(first) === 0 && readVersionHeading(source)?.type === 'number';
    return isVersion ? blockAt('heading', index, index + 3, source, 1) : undefined;
  };
  return {
    ...grammar,
    ownBlock: (index) => grammar.ownBlock(index) ?? twoLineHeading(index) ?? bareHeading(index),
    interrupts: (index) => grammar.interrupts(index) || bareHeading(index) !== undefined,
  };
}

function isVersionLine(
  lines: readonly string[],
  index: number,
  source: string,
  standsApart: boolean,
  only: 'dated' | undefined,
): boolean {
  const line = lines[index] ?? '';
  const heading = readVersionHeading(source.replace(/\]\([^()]*\)|[*`\\]|\b_+|_+\b/g, ''));
  if (!heading) return false;
  const { type, name, title, date } = heading;
  const isAnnounced = standsApart && /^(?:Version|Release) \S+(?:: \w+)?$/.test(source) && !lines[index + 1];
  if (only) return type === 'number' && (isAnnounced || ((date !== undefined || heading.unreleased) && title === ''));
  // `1.5.4 (second try)`, `1.5.4 - April 2001`
  const isAside = /^\([^()]*\)$|^[A-Z]\w+,? \d{4}$/.test(title);
  const next = lines[index + 1] || (lines[index + 2] ?? '');
  if (bulletWidth(line) > 0) {
    const opensList = indentOf(next) > indentOf(line) || ANNOUNCED.test(source);
    return indentOf(line) < 2 && opensList && type === 'number' && !name && (!title || isAside || date !== undefined);
  }
  if (type !== 'number') return source.length < 30 && /^\W*(?:un-?released|upcoming)/i.test(source);
  if (indentOf(line) > 1 && !standsApart) return /^Version [\d.]+\d$/.test(source);
  // The end of a wrapped sentence: "…will be removed in⏎2.9."
  if (/[.,]$/.test(source) && !date && !(standsApart && !title && !name)) return false;
  if (name && indentOf(line) > 0) return false;
  if (name) return date ? !/^\p{L}\S* /u.test(title) : standsApart && bulletWidth(next) > 0 && !title.includes(' ');
  if (!title) return true;
  if (date) return !/^[a-z]+ /.test(title);
  const opensBody = bulletWidth(next) > 0 || indentOf(next) > indentOf(line);
  return standsApart && (isAside || (opensBody && !/^[a-z]/.test(title)));
}
