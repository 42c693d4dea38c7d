/** The parser takes the commonest lines by a short way, which must lead where the general rules do. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withBareHeadings } from '../../../parsers/changelog/bare-headings.ts';
import { cleanText } from '../../../parsers/changelog/clean-text.ts';
import { markdownGrammar } from '../../../parsers/changelog/markdown/grammar.ts';
import { markdownInline } from '../../../parsers/changelog/markdown/plain-text.ts';
import { outline } from '../../../parsers/changelog/outline.ts';
import { textGrammar } from '../../../parsers/changelog/pasted-text.ts';
import { rstGrammar } from '../../../parsers/changelog/rst/grammar.ts';

const ITEMS = ['- Boil', '* `lid`', '- ``lid``', '* **Pot:** tea', '- [Tea](#tea)', '- 1.2.0', '- Fixes:', '- _ _'];
const OTHERS = [
  '',
  '',
  '  more',
  ' - one',
  'FIXES:',
  'words',
  '---',
  '===',
  '```',
  '## 1.0',
  '* * *',
  '-',
  '<!--',
  '-->',
];
const lines = fc.array(fc.oneof(fc.constantFrom(...ITEMS), fc.constantFrom(...OTHERS)), {
  size: 'medium',
  maxLength: 12,
});

test.each([
  ['Markdown', markdownGrammar],
  ['RST', rstGrammar],
  ['pasted text', textGrammar],
])('a plain item of %s is the block that the rules would make', (_, grammarFor) => {
  const property = fc.property(lines, (text) => {
    const read = (claimsItems: boolean) =>
      outline(text, { ...withBareHeadings(grammarFor(text, []), text, 'dated'), claimsItems });
    expect(read(false)).toEqual(read(true));
  });
  fc.assert(property, { seed: 6, numRuns: 3000 });
});

test('running Markdown has the text that it would have as a block among others', () => {
  const inline = markdownInline(cleanText(''));
  const word = fc.constantFrom(
    'tea',
    '`lid`',
    '**hot**',
    '*é',
    'x*',
    '[a](b)',
    '[',
    '(c)',
    '<b>',
    '&amp;',
    '1.',
    '#2',
    '😀',
  );
  const source = fc.array(fc.tuple(word, fc.constantFrom(' ', ' ', '  ', '\n', ' \n')), { minLength: 1 });
  const property = fc.property(source, word, (parts, last) => {
    const text = `The ${parts.flat().join('')}${last}`;
    expect(inline.plainText(text)).toBe(inline.plainText(`${text}\n\n`));
  });
  fc.assert(property, { seed: 7, numRuns: 1500 });
});
