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

test.for([
  ['8.6.1', ['8.6.11', '8.6.10', '8.6.1'], '8.6.1'],
  ['6.1', ['16.1.0', '6.19.0', '6.1.2', '6.1.0'], '6.1.0'],
  ['google_sql_database', ['google_sql_database_instance', 'google_sql_database'], 'google_sql_database'],
] as const)('puts the exact match of %s first', ([typed, names, first]) => {
  expect(narrow(names, typed, (name) => name)[0]).toBe(first);
});
