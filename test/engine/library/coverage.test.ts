import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { uncheckedOf } from '../../../engine/library/coverage.ts';
import { openLibrary } from '../../../engine/library/library.ts';
import { keyOf } from '../../../engine/library/source-store.ts';
import { startGalaxy } from '../../support/fake-galaxy.ts';
import { testSettings } from '../../support/folders.ts';
import { KETTLE, kettleEngine, kettleSettings, withRelease } from '../../support/kettle.ts';
import { startFileServer } from '../../support/web-server.ts';

const HOUR = 60 * 60 * 1000;
const YEAR = 366 * 24 * HOUR;

/** A source that was stored `age` ago, and has had a release since. */
async function storedAgo(age: number, store: 'add' | 'open' | 'fill' = 'add') {
  const files = { 'CHANGELOG.md': KETTLE };
  const server = await startFileServer(files);
  const settings = kettleSettings({}, false);
  const address = `${server.url}/CHANGELOG.md`;
  const library = openLibrary(settings);
  if (store === 'fill') await library.fill('kettle', address);
  else await (store === 'add' ? library.add([address]) : library.open(address));
  files['CHANGELOG.md'] = withRelease(KETTLE, '3.0.0');
  vi.setSystemTime(Date.now() + age);
  onTestFinished(() => void vi.useRealTimers());

  async function ask(range?: { from?: string; to?: string }, offline = false) {
    const source = await openLibrary({ ...settings, offline }).open(store === 'fill' ? 'kettle' : address, { range });
    const unchecked = uncheckedOf(source, { toNewest: range?.to === undefined || range.to === 'latest' });
    return { newest: source.history.versions[0]?.version, unchecked };
  }
  return { server, settings, address, ask };
}

describe('a stored copy that is a year old', () => {
  test.each([{}, { to: 'latest' }, { to: '3' }, { to: '3.0.0' }])('is refreshed for %j', async (range) => {
    const { ask } = await storedAgo(YEAR);
    expect(await ask(range)).toEqual({ newest: '3.0.0', unchecked: [] });
  });

  test('is refreshed where it is the fill of a local source', async () => {
    const { ask } = await storedAgo(YEAR, 'fill');
    expect(await ask({})).toEqual({ newest: '3.0.0', unchecked: [] });
  });

  test('answers a closed question as it is', async () => {
    const { ask } = await storedAgo(YEAR);
    expect(await ask({ from: '1.0.0', to: '2.0.0' })).toEqual({ newest: '2.1.0', unchecked: [] });
  });

  test.each(['add', 'open', 'fill'] as const)('has its age said offline, after %s', async (store) => {
    const { ask } = await storedAgo(YEAR, store);
    expect((await ask({}, true)).unchecked).toEqual([expect.stringMatching(/read 1 year ago, so newer releases/)]);
  });

  test.each(['add', 'open', 'fill'] as const)('has its age said when the refresh fails, after %s', async (store) => {
    const { ask, server } = await storedAgo(YEAR, store);
    server.fail('CHANGELOG', { status: 404 });
    expect(await ask({})).toEqual({ newest: '2.1.0', unchecked: [expect.stringContaining('1 year ago')] });
  });
});

test('a copy of today is vouched for without a request', async () => {
  const { ask } = await storedAgo(23 * HOUR);
  expect(await ask({})).toEqual({ newest: '2.1.0', unchecked: [] });
});

test('a local file that has vanished is not vouched for, whatever the range', async () => {
  const { settings, source, file } = await kettleEngine();
  rmSync(file);
  expect(uncheckedOf(await openLibrary(settings).open(source), { toNewest: false })).toEqual([
    expect.stringMatching(/older copy.*does not exist/),
  ]);
});

test('a copy that is limited to a range never stands for a whole one', async () => {
  const { settings, address, ask } = await storedAgo(0, 'open');
  const file = path.join(settings.home, 'sources', keyOf({ address }), 'copy.json');
  const copy = JSON.parse(readFileSync(file, 'utf8'));
  copy.snapshot.limitedTo = { from: '2', to: '2' };
  writeFileSync(file, JSON.stringify(copy));

  expect((await ask({ from: '2.0.0', to: '2.1.0' }, true)).unchecked).toEqual([]);
  for (const wider of [{ from: '1.0.0', to: '2.1.0' }, { from: '2.0.0' }, undefined]) {
    expect((await ask(wider, true)).unchecked).toEqual([expect.stringContaining('Only the notes of 2.x')]);
  }
  await expect(openLibrary({ ...settings, offline: true }).add([address])).rejects.toThrow(/offline/);
  expect(await ask(undefined)).toEqual({ newest: '3.0.0', unchecked: [] });
});

test('a one-off question downloads only its majors, and a wider one the rest', async () => {
  const notes = (major: number) => ({ files: { 'CHANGELOG.md': `## ${major}.0.0\n\n- Change ${major}.\n` } });
  const galaxy = await startGalaxy({ 'acme.tea': { '1.0.0': notes(1), '2.0.0': notes(2), '3.0.0': notes(3) } });
  const library = openLibrary(testSettings({ env: galaxy.env, offline: false }));
  const versions = async (range?: { from: string }) =>
    (await library.open('galaxy:acme.tea', { range })).history.versions.map(({ version }) => version);
  expect(await versions({ from: '2.0.0' })).toEqual(['3.0.0', '2.0.0']);
  expect(await versions()).toEqual(['3.0.0', '2.0.0', '1.0.0']);
  expect(galaxy.downloads()).toHaveLength(3);
});
