import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cuesIn } from '../../../parsers/changelog/fingerprint.ts';
import { CUE, CUE_WORDS } from '../../../parsers/facts/cues.ts';

const names = Object.keys(CUE_WORDS) as (keyof typeof CUE)[];
const namesIn = (text: string) => names.filter((name) => cuesIn(text) & CUE[name]);

test('each cue has a bit of its own', () => {
  expect(new Set(Object.values(CUE).filter((bit) => bit > 0)).size).toBe(names.length);
});

test('finds what a search for each word would, in any case and wherever words overlap', () => {
  const word = fc.constantFrom(...Object.values(CUE_WORDS).flat());
  const piece = fc.oneof(
    word,
    word.map((each) => each.trim().toUpperCase()),
    fc.tuple(word, fc.nat(8)).map(([each, length]) => each.slice(0, length)),
    fc.constantFrom(' ', '-', '_', '7', 'é', '中', 'x'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const text = pieces.join('');
      const spaced = ` ${text.toLowerCase().replace(/\W/g, ' ')} `;
      expect(namesIn(text)).toEqual(names.filter((name) => CUE_WORDS[name].some((each) => spaced.includes(each))));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
