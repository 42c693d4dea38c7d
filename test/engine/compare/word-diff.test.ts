import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordDiff } from '../../../engine/compare/word-diff.ts';

test('shows neighbouring changed words as one change', () => {
  expect(wordDiff('goes in a later release.', 'goes in version 5 release.')).toEqual([
    { type: 'same', text: 'goes in ' },
    { type: 'removed', text: 'a later' },
    { type: 'added', text: 'version 5' },
    { type: 'same', text: ' release.' },
  ]);
});

test('shows a version as one word', () => {
  expect(wordDiff('Needs 2.19.', 'Needs 2.20.').map(({ text }) => text)).toEqual(['Needs ', '2.19', '2.20', '.']);
});

test('shows long texts with little in common whole', () => {
  const [older, newer] = ['a', 'b'].map((letter) => Array.from({ length: 5000 }, (_, at) => letter + at).join(' '));
  expect(wordDiff(older!, newer!).map(({ type }) => type)).toEqual(['removed', 'added']);
});

test('spells both texts', () => {
  const text = fc.array(fc.constantFrom('a', 'bc', ' ', '.', 'é', '😀')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (older, newer) => {
      const without = (type: string) =>
        wordDiff(older, newer)
          .flatMap((change) => (change.type === type ? [] : change.text))
          .join('');
      expect([without('added'), without('removed')]).toEqual([older, newer]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
