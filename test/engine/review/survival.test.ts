import { expect, test } from 'vitest';
import type { EntryRow, Listing } from '../../../engine/api.ts';
import { createEngine } from '../../../engine/engine.ts';
import { testSettings, writeFiles } from '../../support/folders.ts';

const before = '## 1.1.0\n- Idle sockets close after ten minutes.\n- Logs rotate daily.\n\n## 1.0.0\n- First.\n';
const after = `## 1.2.0\n- Logs rotate daily.\n\n${before.replace('ten', 'fifteen').replace('Logs rotate', 'Logs\n  rotate')}`;

test('marks outlive a restart, a removal, a wider range, re-wrapping and rewording', async () => {
  const settings = testSettings();
  const source = 'CHANGELOG.md';
  const call = (name: 'add' | 'remove' | 'mark' | 'list', input: object) =>
    createEngine(settings).call(name, input, {});
  async function entries() {
    const { rows } = (await call('list', { query: { view: 'diff', source, from: '1.0.0' } })) as Listing;
    return rows.filter((row): row is EntryRow => row.type === 'entry');
  }

  writeFiles(settings.cwd, { [source]: before });
  await call('add', { addresses: [source] });
  for (const { target } of await entries()) await call('mark', { target, status: 'done', note: '' });
  expect(await call('remove', { source })).toMatchObject({ marksKept: 2 });

  writeFiles(settings.cwd, { [source]: after });
  await call('add', { addresses: [source] });
  expect((await entries()).map(({ version, mark }) => [version, mark?.status, mark?.earlierText])).toEqual([
    ['1.2.0', undefined, undefined],
    ['1.1.0', 'done', 'Idle sockets close after ten minutes.'],
    ['1.1.0', 'done', undefined],
  ]);
});
