/** What a word is, and how well some letters of a text match what was typed. */

/** A higher grade is a better match. For `port`: `report`, `portal`, `port_range`, `port`, and an entry about `port`. */
export const GRADE = { none: 0, inside: 1, start: 2, part: 3, whole: 5, subject: 9 } as const;

const ASCII_END = 128;
const LETTER_OR_DIGIT = /[\p{L}\p{M}\p{N}]/u;
const ASCII_IN_WORD = Array.from({ length: ASCII_END }, (_, code) => LETTER_OR_DIGIT.test(String.fromCharCode(code)));

/** Chinese, Japanese, Thai and the like put no space between words, so each of their characters stands as one. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff]/;

/** False outside the text. */
function isInWord(text: string, at: number): boolean {
  if (at < 0 || at >= text.length) return false;
  const code = text.charCodeAt(at);
  if (code < ASCII_END) return ASCII_IN_WORD[code] === true;
  return LETTER_OR_DIGIT.test(text.charAt(at)) && !UNSPACED.test(text.charAt(at));
}

/** Visits each run of letters and digits, so `max_retries` is two words. */
export function forEachWord(text: string, visit: (start: number, end: number) => void): void {
  for (let start = 0; start < text.length; start++) {
    if (isInWord(text, start)) {
      let end = start + 1;
      while (isInWord(text, end)) end++;
      visit(start, end);
      start = end - 1;
    } else if (text.charCodeAt(start) >= ASCII_END && UNSPACED.test(text.charAt(start))) {
      visit(start, start + 1);
    }
  }
}

/** Whether the letters from `start` to `end` are tied to more of an identifier, as in `max_retries` or `dry-run`. */
export function isJoined(text: string, start: number, end: number): boolean {
  const before = text[start - 1];
  const after = text[end];
  return (
    before === '_' ||
    after === '_' ||
    (before === '-' && isInWord(text, start - 2)) ||
    (after === '-' && isInWord(text, end + 1))
  );
}

export function gradeAt(text: string, start: number, end: number): number {
  if (isInWord(text, start - 1) && isInWord(text, start)) return GRADE.inside;
  if (isInWord(text, end - 1) && isInWord(text, end)) return GRADE.start;
  return isJoined(text, start, end) ? GRADE.part : GRADE.whole;
}

/** One bit for each letter. Other characters share bits with a to z, so words that differ may have the same set. */
export function letterSet(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) % 32);
  return bits;
}
