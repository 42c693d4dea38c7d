import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { entriesIn, entriesOf } from './reading.ts';

const textOf = (source: string) => entriesIn(`## 1.0.0\n\n- pot ${source}`)[0]!.text;

test('marks are cut at the same places whatever number of bytes a character takes', () => {
  const marks = ['`', '*', '**', '_', '[', ']', '](x)', '](Q)', '![', '<b>', '<br>', '<!--', '-->', '&rarr;', '\\*'];
  const piece = fc.constantFrom(...marks, ' ', '  ', '\t', 'Q', 'Q', '%', '%');
  const wide = fc.record({ letter: fc.constantFrom('é', '中'), sign: fc.constantFrom('—', '😀') });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), wide, (pieces, { letter, sign }) => {
      const widen = (text: string) => text.replaceAll('Q', letter).replaceAll('%', sign);
      const source = pieces.join('');
      expect(textOf(widen(source))).toBe(widen(textOf(source)));
    }),
    { seed: 7, numRuns: 2000 },
  );
});

test('an entry of any length loses its marks and nothing else', () => {
  for (const words of [1, 100, 2000, 20_000]) {
    expect(textOf('`é`  **中** '.repeat(words))).toBe(`pot${' é 中'.repeat(words)}`);
  }
});

test('a link keeps only its words, however long its address and whatever marks those words have', () => {
  const address = `https://example.org/${'x'.repeat(5000)}`;
  expect(textOf(`[lid](${address}) [\`lid\`](${address})`)).toBe('pot lid lid');
});

test('one wide character in a long file changes no line, link definition or odd space elsewhere', () => {
  const items = Array.from({ length: 3000 }, (_, index) => `- pot\u00a0[${index}][lid]${index === 1500 ? ' —' : ''}`);
  const { versions } = parseChangelog(['## 1.0.0', ...items, '', '[lid]: https://example.org/lid'].join('\n'));
  expect(entriesOf(...versions).map(({ line, text }) => `${line} ${text}`)).toEqual(
    items.map((_, index) => `${index + 2} pot ${index}${index === 1500 ? ' —' : ''}`),
  );
});
