const RETIREMENT = /deprecat|remov|renam|instead|favou?r|supersede/i;
const ADVICE =
  /\b(?:use(?! of)|using|in favou?r of|(?:replaced|superseded) (?:by|with)|(?:migrated?|switch|renamed|moved?) to)\b(?:[^.;]|\.(?=\w)){0,400}/gi;

/**
 * Cuts advice such as "use `b` instead" from a text, after the index `from`. What replaces a retired thing is not what
 * the entry is about: a project that already uses it has nothing to check.
 */
export function withoutReplacements(text: string, from: number): string {
  return RETIREMENT.test(text) ? text.slice(0, from) + text.slice(from).replace(ADVICE, '') : text;
}
