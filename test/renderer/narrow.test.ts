import { expect, test } from 'vitest';
import { narrow } from '../../renderer/controls/narrow.ts';

const NAMES = ['12.1.0', '2.1.0', '2.2.0', 'kitchen.kettle', 'kitchen.toaster'];

test.for([
  ['', NAMES],
  ['2.1', ['2.1.0', '12.1.0']],
  [' KETTLE', ['kitchen.kettle']],
  ['toastr', ['kitchen.toaster']],
  ['blender', []],
] as const)('narrows by %j', ([typed, expected]) => {
  expect(narrow(NAMES, typed, (name) => name)).toEqual(expected);
});
