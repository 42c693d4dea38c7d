/** Harm that a text took when it was saved or merged, whatever its format. */

import { splitLines } from '../../parsers/changelog/lines.ts';
import type { Warning } from '../../parsers/model.ts';

const SIGNS = [
  {
    sign: '\uFFFD',
    pattern: /\uFFFD/,
    message: 'Some characters are not UTF-8, and show as \uFFFD. Save the file as UTF-8 if it has another encoding.',
  },
  {
    // V8 finds up to six characters much sooner than more.
    sign: '<<<<<<',
    pattern: /^<{7} /,
    message: 'A merge conflict is not resolved, so both of its sides are read.',
  },
];

/** One warning for each kind of harm, at the first line that has it. */
export function damageIn(text: string): Warning[] {
  return SIGNS.filter(({ sign }) => text.includes(sign)).flatMap(({ pattern, message }) => {
    const index = splitLines(text).findIndex((line) => pattern.test(line));
    return index === -1 ? [] : [{ message, line: index + 1 }];
  });
}
