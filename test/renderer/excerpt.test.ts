import { expect, test } from 'vitest';
import { excerptOf } from '../../renderer/search/excerpt.ts';

const filler = 'Some more words. '.repeat(60);

test('leaves a short hit whole', () => {
  expect(excerptOf('Descale the kettle.', ['kettle'])).toBeUndefined();
});

test('cuts a long hit between words, round its first match', () => {
  const excerpt = excerptOf(`${filler}Descale the Kettle. ${filler}`, ['kettle'])!;
  expect(excerpt).toMatch(/^…(Some|more|words\.) .*Descale the Kettle\..* (Some|more|words\.)…$/);
  expect(excerpt.length).toBeLessThan(400);
});

test('starts at the start where only a filter matched', () => {
  expect(excerptOf(filler, [])).toMatch(/^Some more words/);
});
