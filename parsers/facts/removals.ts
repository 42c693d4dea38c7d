import { findDate } from '../changelog/dates.ts';
import type { Removal } from '../model.ts';

/** Announces that something goes later. A regex source. */
export const FUTURE_REMOVAL = String.raw`\b(?:(?:will|shall|going to|(?:scheduled|planned|slated|set|due|expected) to) (?:\w+ly |then |also |likely )?(?:be (?:\w+ly )?(?:removed|dropped|disallowed|retired)|stop working|no longer (?:work|be (?:supported|available|accepted|allowed))|(?:remove|drop) (?:support|it|them|this))|to be removed (?=in|after)|(?:scheduled|slated|marked|planned|targeted|deprecated) for removal|(?:defer|postpon|delay)\w{0,4} (?:the )?removal|removal (?:of [^.]{1,100} )?(?:is (?:planned|scheduled)|has been (?:assigned|postponed|moved)))`;

const ANNOUNCEMENT = new RegExp(`${FUTURE_REMOVAL}(.{0,120})`);
const VERSION =
  /\b(?:in|from|with|by|for|to|at|after|as of|starting) (?:\(?[a-z][\w.-]*,? ){0,6}?(?:[a-z][a-z-]*(?:-|>=))?\(?["']?v?(\d{1,4}(?:\.(?:\d+|x))*)(?![\w%-]|\.\d| (?:days|weeks|months|years|releases))/;

/** When a sentence, in lower case, says that something will be removed. A month with no day is taken as its first. */
export function removalIn(sentence: string): Removal | undefined {
  const when = ANNOUNCEMENT.exec(sentence)?.[1]?.split(/,? (?:if|unless|because|since|use|please) |https?:/, 1)[0];
  if (!when) return undefined;
  const written = findDate(when) ?? findDate(when.replace(/(?<=[a-z]) (?=20\d\d\b)/, ' 1, '));
  const date = written?.dayFirst === written?.monthFirst ? written?.dayFirst : undefined;
  const version = VERSION.exec(written ? when.replace(written.text, '') : when)?.[1];
  const isYear = /^20\d\d$/.test(version ?? '');
  if (version && !isYear) return date ? { version, date } : { version };
  return date ? { date } : undefined;
}
