import { expect, test } from 'vitest';
import { createEngine } from '../../engine/engine.ts';
import { testSettings } from '../support/folders.ts';

test('the samples show interface changes in a diff, a history and impact, with no git', async () => {
  const engine = createEngine(testSettings({ env: { PATH: '' } }));
  await engine.call('addSamples', {});
  const { project } = await engine.call('addSamples', {});
  const changesOf = async (query) => {
    const { rows, diff } = await engine.call('list', { query });
    return { diff, changes: rows.flatMap((row) => (row.change ? [{ ...row.change, version: row.version }] : [])) };
  };

  const { diff, changes } = await changesOf({ view: 'diff', source: 'lantern.edge', from: '2.4.1', part: 'interface' });
  expect(diff).toMatchObject({ complete: true, interface: { unannouncedCount: 3, inMinorCount: 1 } });
  expect(changes.filter(({ fragment }) => fragment).map(({ option }) => option)).toEqual(['api_key']);
  expect(changes.filter(({ action }) => action === 'moved')).toHaveLength(1);

  const provider = await changesOf({ view: 'diff', source: 'example/tidepool', from: '1.8.1', part: 'interface' });
  expect(provider.changes.filter(({ unannounced }) => unannounced).map(({ option }) => option)).toEqual(['max_delay']);

  const history = await changesOf({ view: 'timeline', source: 'lantern.edge', filter: { subject: 'edge_route' } });
  expect(history.changes).toContainEqual(expect.objectContaining({ option: 'affinity', version: '2.4.1' }));

  const { dependencies } = await engine.call('impact', { project });
  const exact = dependencies
    .flatMap(({ findings }) => findings)
    .filter(({ evidence }) => evidence[0].type === 'interface');
  expect(exact.map(({ text }) => text).join()).toContain('path');
});
