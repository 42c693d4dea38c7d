import { expect, test } from 'vitest';
import { filterByName } from '../../renderer/controls/filter-by-name.ts';

const NAMES = ['12.1.0', '2.1.0', '2.2.0', 'kitchen.kettle', 'kitchen.toaster'];

test.for([
  ['', NAMES],
  ['2.1', ['2.1.0', '12.1.0']],
  [' KETTLE', ['kitchen.kettle']],
  ['toastr', ['kitchen.toaster']],
  ['blender', []],
] as const)('filters by %j', ([typed, expected]) => {
  expect(filterByName(NAMES, typed, (name) => name)).toEqual(expected);
});

test.for([
  ['8.6.1', ['8.6.11', '8.6.10', '8.6.1'], '8.6.1'],
  ['6.1', ['16.1.0', '6.19.0', '6.1.2', '6.1.0'], '6.1.0'],
  ['google_sql_database', ['google_sql_database_instance', 'google_sql_database'], 'google_sql_database'],
] as const)('puts the exact match of %s first', ([typed, names, first]) => {
  expect(filterByName(names, typed, (name) => name)[0]).toBe(first);
});
