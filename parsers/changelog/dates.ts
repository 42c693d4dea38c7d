/** Dates as changelogs write them. */

export interface WrittenDate {
  /** The words that it was read from. */
  text: string;
  /** YYYY-MM-DD when the day is read first, and when the month is. They differ only for such as `01/02/2024`. */
  dayFirst: string | null;
  monthFirst: string | null;
}

type DateOrder = 'dayFirst' | 'monthFirst';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

// Three letters tell the month, so "Sept." and "Janary" are read too.
const MONTH = `(?<month>(?:${MONTHS.join('|')})[a-z]{0,7})\\.?`;
const DAY = '(?<day>\\d\\d?)(?:st|nd|rd|th)?';
const YEAR = '(?<year>(?:19|20)\\d\\d)';
const WEEKDAYS = 'mon|tue|wed|thu|fri|sat|sun';
const WEEKDAY = `(?:(?:${WEEKDAYS})[a-z]{0,6}\\.?,? +)?`;
const TIME =
  '(?:[T ] ?\\d\\d?:\\d\\d(?::\\d\\d)?(?: ?[ap]\\.?m\\.?)?(?: ?(?:Z|[+-]\\d\\d:?\\d\\d|[A-Z]{1,5}T|UTC)\\b)?)?';
const AFTER_VERSION = '(?<=\\d\\.\\d[\\w.-]{0,20}\\]? (?:[-–—/] |\\())';

const FORMS = [
  // `2024-03-02.2` is the second release of that day.
  `${YEAR}-(?<month>\\d\\d?)-(?<day>\\d\\d?)(?:\\.\\d)?`,
  `${YEAR}(?<mark>[/._–‑]|\\. | - | (?=\\d\\d \\d\\d))(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)`,
  `${MONTH}[, /-]*${DAY}${TIME}(?: ?, *|[ ./-]+)${YEAR}`,
  `${DAY}(?: of|\\.)?[ /-]*${MONTH}[, /-]*${YEAR}`,
  `${YEAR},?[ ./-]${MONTH}[ /-]?${DAY}`,
  `${DAY}(?<mark>[ -])${MONTH}\\k<mark>(?<year>\\d\\d)`,
  `${YEAR} ?年 ?(?<month>\\d\\d?) ?月 ?(?<day>\\d\\d?) ?日`,
  `(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?${YEAR}`,
  `(?<first>\\d\\d?)(?<mark>[-/])(?<second>\\d\\d?)\\k<mark>${YEAR}`,
  `(?<first>\\d\\d?)/(?<second>\\d\\d?)/(?<year>\\d\\d)`,
  // By themselves, these would be versions.
  `${AFTER_VERSION}(?<month>\\d\\d?)\\.(?<day>\\d\\d)\\.${YEAR}`,
  `${AFTER_VERSION}${YEAR}(?<month>\\d\\d)(?<day>\\d\\d)`,
  `${AFTER_VERSION}(?<day>\\d\\d)\\.(?<month>\\d\\d)\\.(?<year>\\d\\d)`,
].map((form) => new RegExp(`(?<![\\da-z]|\\d\\.)${WEEKDAY}${form}${TIME}(?!\\d|\\.\\d)`, 'i'));

/** How every date starts. A regex source. */
export const DATE_START = `\\d|${MONTHS.join('|')}|${WEEKDAYS}`;

const MAY_HOLD_DATE = /(?:19|20)\d\d|\d\/\d|[ (]\d\d\.\d\d\.\d\d|\d[ -][a-z]{3,9}[ -]\d\d/i;

/** False for most text that has no date, at little cost. */
export function mayHoldDate(text: string): boolean {
  return MAY_HOLD_DATE.test(text);
}

/** The first date in the text. Addresses must have been taken out of it. */
export function findDate(text: string): WrittenDate | undefined {
  // Compiling the patterns would be a good part of a short run on a file with no dates.
  if (!mayHoldDate(text)) return undefined;
  for (const form of FORMS) {
    const match = form.exec(text);
    if (!match) continue;
    const { year = '', month, day, first = '', second = '' } = match.groups ?? {};
    const dayFirst = isoDate(year, month ?? second, day ?? first);
    const monthFirst = month ? dayFirst : isoDate(year, first, second);
    if (!dayFirst && !monthFirst) continue;
    // Figures further left may be a version, but a month's name is not.
    const earlier = findDate(text.slice(0, match.index));
    return earlier && /[a-z]{3}/i.test(earlier.text) ? earlier : { text: match[0], dayFirst, monthFirst };
  }
  return undefined;
}

/** How a file orders day and month, where its dates show it: by one such as 25/03, or by running in sequence. */
export function dateOrderOf(dates: readonly WrittenDate[]): DateOrder | undefined {
  if (dates.every(({ dayFirst, monthFirst }) => dayFirst === monthFirst)) return undefined;
  const faults = (order: DateOrder): number => {
    const read = dates.flatMap((date) => date[order] ?? []);
    const rises = read.filter((date, index) => date > (read[index - 1] ?? date)).length;
    const falls = read.filter((date, index) => date < (read[index - 1] ?? date)).length;
    return (dates.length - read.length) * dates.length + Math.min(rises, falls);
  };
  const lead = faults('monthFirst') - faults('dayFirst');
  if (lead === 0) return undefined;
  return lead > 0 ? 'dayFirst' : 'monthFirst';
}

/** Null where the date can be read in two ways and the order is not known. */
export function resolveDate(date: WrittenDate, order: DateOrder | undefined): string | null {
  const { dayFirst, monthFirst } = date;
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return dayFirst ?? monthFirst;
  return order ? date[order] : null;
}

function isoDate(yearText: string, monthText: string, dayText: string): string | null {
  const shortYear = Number(yearText) < 70 ? 2000 : 1900;
  const year = Number(yearText) + (yearText.length === 2 ? shortYear : 0);
  const month = Number(monthText) || MONTHS.indexOf(monthText.slice(0, 3).toLowerCase()) + 1;
  const day = Number(dayText);
  if (month < 1 || month > 12 || day < 1 || Date.UTC(year, month - 1, day) >= Date.UTC(year, month)) return null;
  return `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
}
