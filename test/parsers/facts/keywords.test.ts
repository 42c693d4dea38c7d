import { expect, test } from 'vitest';
import { KEYWORDS, keywordsIn } from '../../../parsers/facts/keywords.ts';

test.each([
  ['Fix the lid', []],
  ['An unbreakable lid', []],
  ['RENAMED the Module', ['pluginType', 'rename']],
  ['Remove the lid', ['removal', 'requirement']],
  ['It will be fully removed', ['futureRemoval', 'removal', 'removed', 'requirement']],
])('finds every list that has a word of "%s"', (text, lists) => {
  const found = Object.entries(KEYWORDS).filter(([, list]) => keywordsIn(text) & list);
  expect(found.map(([name]) => name)).toEqual(lists);
});
