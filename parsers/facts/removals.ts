import type { Removal } from '../model.ts';

/** Announces that something goes later. A regex source. */
export const FUTURE_REMOVAL = String.raw`\b(?:(?:will|shall|going to|(?:scheduled|planned|slated|set|due|expected) to) (?:\w+ly |then |also |likely )?(?:be (?:\w+ly )?(?:removed|dropped|disallowed|retired)|stop working|no longer (?:work|be (?:supported|available|accepted|allowed))|(?:remove|drop) (?:support|it|them|this))|to be removed (?=in|after)|(?:scheduled|slated|marked|planned|targeted|deprecated) for removal|removal (?:of [^.]{1,100} )?(?:is (?:planned|scheduled)|has been (?:assigned|postponed|moved)))`;

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const ANNOUNCEMENT = new RegExp(`${FUTURE_REMOVAL}(.{0,120})`, 'i');
const VERSION =
  /\b(?:in|from|with|by|for|to|at|after|as of|starting) (?:[a-z][\w.-]*,? ){0,4}?\(?["']?v?(\d{1,4}(?:\.(?:\d+|x))*)(?![\w%-]|\.\d| (?:days|weeks|months|years|releases))/i;
const ISO_DATE = /\b(20\d\d)[-/](\d\d)[-/](\d\d)\b/;
const WRITTEN_DATE = new RegExp(
  String.raw`\b(?:(\d\d?) )?(${MONTHS.join('|')})[a-z]*\.? (?:(\d\d?)(?:st|nd|rd|th)?,? )?(20\d\d)\b`,
  'i',
);

/** When a sentence says that something will be removed. A month with no day is taken as its first. */
export function removalIn(sentence: string): Removal | undefined {
  const when = ANNOUNCEMENT.exec(sentence)?.[1]?.split(/,? (?:if|unless|because|since|use|please) /i, 1)[0];
  if (!when) return undefined;
  const date = dateIn(when);
  const version = VERSION.exec(when.replace(WRITTEN_DATE, '').replace(ISO_DATE, ''))?.[1];
  const isYear = /^20\d\d$/.test(version ?? '');
  if (version && !isYear) return date ? { version, date } : { version };
  return date ? { date } : undefined;
}

function dateIn(words: string): string | undefined {
  const iso = ISO_DATE.exec(words);
  if (iso) return iso.slice(1).join('-');
  const [, dayBefore, month, dayAfter, year] = WRITTEN_DATE.exec(words) ?? [];
  if (!month) return undefined;
  const twoDigits = (value: string | number): string => String(value).padStart(2, '0');
  return `${year}-${twoDigits(MONTHS.indexOf(month.toLowerCase()) + 1)}-${twoDigits(dayBefore ?? dayAfter ?? 1)}`;
}
