import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { hashOfCode } from '../../../engine/cache/build-id.ts';
import { openCache } from '../../../engine/cache/cache.ts';
import { tempFolder, writeFiles } from '../../support/folders.ts';

const slot = { owner: 'kiln', name: 'firing', key: 'one' };
const fileIn = (home: string, name = slot.name) => path.join(home, 'cache/computed', slot.owner, name);

test('computes a value once for each key, across processes', async () => {
  const home = tempFolder();
  const value = { heat: new Uint32Array([900, 1200]), glazes: new Map([['ash', 'grün']]) };
  const compute = vi.fn(() => value);
  expect(await openCache(home).get(slot, compute)).toEqual(value);
  expect(await openCache(home).get(slot, compute)).toEqual(value);
  expect(compute).toHaveBeenCalledTimes(1);
  expect(await openCache(home).get({ ...slot, key: 'two' }, () => 'new')).toBe('new');
  expect(readdirSync(path.dirname(fileIn(home)))).toEqual([slot.name]);
});

test('does not take what another build wrote', async () => {
  const cache = openCache(tempFolder());
  vi.stubGlobal('BUILD_ID', 'earlier');
  await cache.get(slot, () => 'old').finally(() => vi.unstubAllGlobals());
  expect(await cache.get(slot, () => 'new')).toBe('new');
});

test('a build is told apart by any change to its code or libraries', () => {
  const files = { 'engine/a.ts': 'a', 'parsers/deep/b.ts': 'b', 'package-lock.json': '{}' };
  const hashes = Object.keys(files).map((file) => hashOfCode(tempFolder({ ...files, [file]: 'changed' })));
  expect(new Set([...hashes, hashOfCode(tempFolder(files)), hashOfCode(tempFolder(files))]).size).toBe(4);
});

test('a damaged list gives the values that were written, or a miss', async () => {
  const home = tempFolder();
  const cache = openCache(home);
  const values = Array.from({ length: 6 }, (_, cone) => ({ cone, note: 'é\ud800'.repeat(cone) }));
  await cache.writeList(slot, values);
  expect(cache.readList(slot, [4, 0])).toEqual([values[4], values[0]]);
  expect(cache.readList(slot, [6])).toBeUndefined();
  const whole = readFileSync(fileIn(home));
  const place = fc.nat(whole.length - 1);
  const damaged = fc.oneof(
    place.map((end) => whole.subarray(0, end)),
    fc.tuple(place, fc.nat(255)).map(([at, byte]) => Buffer.from(whole).fill(byte, at, at + 1)),
    place.map((end) => Buffer.from(whole).fill(0, 0, end)),
    fc
      .tuple(fc.nat(5), fc.nat(5))
      .map(([to, from]) => Buffer.from(whole).copyWithin(to * 12, from * 12, from * 12 + 12)),
  );
  fc.assert(
    fc.property(damaged, fc.nat(5), (bytes, position) => {
      writeFileSync(fileIn(home), bytes);
      expect([undefined, [values[position]]]).toContainEqual(cache.readList(slot, [position]));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('works where nothing can be written', async () => {
  const cache = openCache(tempFolder({ cache: 'a file in the place of the folder' }));
  expect(await cache.get(slot, () => 7)).toBe(7);
  expect(await cache.writeList(slot, [{}])).toBe(false);
  await expect(cache.remove(slot.owner)).resolves.toBeUndefined();
});

test('a failure to compute is passed on, and not kept', async () => {
  const cache = openCache(tempFolder());
  await expect(cache.get(slot, () => Promise.reject(new Error('cracked')))).rejects.toThrow('cracked');
  expect(await cache.get(slot, () => 'whole')).toBe('whole');
});

test('writers and a deleter at once each get the value for their own key', async () => {
  const home = tempFolder();
  const keys = Array.from({ length: 40 }, (_, at) => String(at % 3));
  const results = await Promise.all(
    keys.map(async (key, at) => {
      await new Promise((resolve) => setTimeout(resolve, at));
      if (at % 7 === 0) await openCache(home).remove(slot.owner);
      return openCache(home).get({ ...slot, key }, () => key.repeat(50_000));
    }),
  );
  expect(results).toEqual(keys.map((key) => key.repeat(50_000)));
});

test('stays within its size by deleting the oldest files', async () => {
  const home = tempFolder();
  const cache = openCache(home, 10_000);
  writeFiles(home, { 'cache/computed/kiln/left-by-a-kill.tmp': 'x'.repeat(20_000) });
  utimesSync(fileIn(home, 'left-by-a-kill.tmp'), 0, 0);
  for (let at = 1; at <= 30; at++) {
    await cache.get({ ...slot, name: `n${at}` }, () => 'x'.repeat(700));
    utimesSync(fileIn(home, `n${at}`), at, at);
    const names = readdirSync(path.dirname(fileIn(home)));
    expect(names.reduce((sum, name) => sum + statSync(fileIn(home, name)).size, 0)).toBeLessThanOrEqual(10_000);
  }
  expect(await cache.get({ ...slot, name: 'n25' }, () => 'again')).not.toBe('again');
  expect(await cache.writeList(slot, [{ text: 'x'.repeat(10_001) }])).toBe(false);
});

test('removes one owner and leaves the others', async () => {
  const home = tempFolder();
  const cache = openCache(home);
  const other = { ...slot, owner: 'wheel' };
  for (const each of [slot, other]) await cache.get(each, () => 'kept');
  await cache.remove(slot.owner);
  expect([await cache.get(slot, () => 'new'), await cache.get(other, () => 'new')]).toEqual(['new', 'kept']);
  rmSync(path.join(home, 'cache'), { recursive: true });
  expect(await cache.get(other, () => 'new')).toBe('new');
});
