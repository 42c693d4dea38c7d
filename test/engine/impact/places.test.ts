import { expect, it } from 'vitest';
import { placesOf } from '../../../engine/impact/places.ts';

const call = { file: 'z.tf', line: 3, name: 'pond' };
const option = (file, line, path) => ({ file, line, path });

it('lists each line once, in order, with the names on it', () => {
  const sites = [option('b.tf', 10, 'size'), option('a.tf', 9, 'size'), option('b.tf', 2, 'size')];
  const places = placesOf([...sites, option('a.tf', 9, 'tags'), ...sites]);
  expect(places.map(({ line, key }) => `${line}: ${key}`)).toEqual([
    '9: a.tf size, tags 1',
    '2: b.tf size 1',
    '10: b.tf size 2',
  ]);
});

it("puts the project's own lines before those in a package that they bring in", () => {
  const inner = (line) => ({ ...option('.terraform/modules/pond/main.tf', line, 'size'), via: [call] });
  expect(placesOf([inner(8), inner(4), option('a.tf', 1, 'size')]).map(({ file, line }) => `${file}:${line}`)).toEqual([
    'a.tf:1',
    'z.tf:3',
    '.terraform/modules/pond/main.tf:4',
    '.terraform/modules/pond/main.tf:8',
  ]);
});
