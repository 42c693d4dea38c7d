import { expect, test } from 'vitest';
import { rememberingFiles, rememberingLast } from '../../parsers/remember.ts';

test('the last answer serves only for the very same arguments', () => {
  const list = rememberingLast((...given: [object, ...unknown[]]) => [...given]);
  const [key, other] = [{}, {}];
  expect(list(key, other)).toBe(list(key, other));
  expect(list(key, other)).not.toBe(list(key, {}));
  expect(list(key)).toEqual([key]);
});

test('past the limit, the file that was asked for longest ago is forgotten', () => {
  const read: string[] = [];
  const lengthOf = rememberingFiles((text) => read.push(text) && text.length, 4);
  expect(['aa', 'bb', 'aa', 'cc', 'aa', 'bb', 'too long', 'too long'].map(lengthOf)).toEqual([2, 2, 2, 2, 2, 2, 8, 8]);
  expect(read).toEqual(['aa', 'bb', 'cc', 'bb', 'too long', 'too long']);
});
