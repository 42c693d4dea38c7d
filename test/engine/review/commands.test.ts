import { renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { collectionNotes, pondFiles, POND_REQUIREMENT } from '../../support/impact.ts';
import { relnotes } from '../../support/relnotes.ts';
import { changelog, reviewer } from '../../support/reviewer.ts';

function terminal({ settings }: ReturnType<typeof reviewer>) {
  return async (...args: string[]) => {
    const { status, stdout, stderr } = await relnotes([...args, '--offline'], { settings });
    expect({ status, stderr }).toMatchObject({ status: 0 });
    return stdout;
  };
}

test("an entry's orphaned mark is listed, exported, moved and dropped", async () => {
  const review = reviewer({ 'sdk/CHANGELOG.md': changelog({ '1.0.0': ['Uploads resume.', 'Prices show in euros.'] }) });
  const run = terminal(review);
  const [uploads, prices] = (await review.rows('sdk')).map(({ entry }) => entry.id) as [string, string];
  for (const words of ['Uploads', 'Prices']) await review.mark('sdk', words, { status: 'action', note: `On ${words}` });
  review.write({ 'sdk/CHANGELOG.md': changelog({ '1.0.0': ['Logs rotate daily.'] }) });

  expect(await run('orphans', 'sdk')).toMatch(
    new RegExp(`Uploads resume\\. \\(id ${uploads}\\)\\s+Needs action: On Uploads`),
  );
  for (const format of ['checklist', 'html']) {
    expect(await review.exported('sdk', format)).toMatch(/Orphaned marks[^]*On Uploads/);
  }
  expect(JSON.parse(await review.exported('sdk')).marks).toMatchObject([{ orphaned: true }, { orphaned: true }]);

  await run('move-mark', 'sdk', uploads, (await review.row('sdk', 'Logs')).entry.id);
  await run('drop-mark', 'sdk', prices);
  expect(await review.notes('sdk')).toEqual(['On Uploads']);
  expect(JSON.parse(await run('orphans', 'sdk', '--json'))).toEqual({ orphans: [] });
});

test("a finding's mark is copied to a moved project, orphaned by a fix, and dropped", async () => {
  const notes = collectionNotes({
    '1.0.0': {},
    '2.0.0': { removed_features: ['valve - the module has been removed.'] },
  });
  const review = reviewer({
    ...Object.fromEntries(
      Object.entries(pondFiles('2.0.0', notes, ['modules/pump'])).map(([file, text]) => [`pond/${file}`, text]),
    ),
    'site/requirements.yml': POND_REQUIREMENT['requirements.yml'],
    'site/play.yml': '- hosts: all\n  tasks:\n    - acme.pond.valve:\n',
  });
  const run = terminal(review);
  await review.call('add', { addresses: ['pond'] });
  const { id } = (await review.impact({ project: 'site' })).found[0]!.target;
  await run('mark', 'acme.pond', id, 'action', '--note', 'Use a tap', '--project', 'site');

  renameSync(path.join(review.settings.cwd, 'site'), path.join(review.settings.cwd, 'moved'));
  expect(await run('impact', 'moved')).toContain('copy-marks');
  await run('copy-marks', 'site', 'moved');
  review.write({ 'moved/play.yml': '- hosts: all\n  tasks:\n    - acme.pond.pump:\n' });
  expect(await run('orphans', '--project', 'moved')).toContain('Use a tap');
  expect(await review.exported({ project: 'moved' }, 'checklist')).toMatch(/Orphaned marks[^]*Use a tap/);
  await run('drop-mark', 'acme.pond', id, '--project', 'moved');
  expect((await review.impact({ project: 'moved' })).orphans).toEqual([]);
});

test("a moved source's marks are offered to its new folder, and not to a twin while it is there", async () => {
  const notes = changelog({ '1.0.0': ['Uploads resume.', 'Prices show in euros.'] });
  const review = reviewer({
    'old/sdk/CHANGELOG.md': notes,
    'twin/CHANGELOG.md': notes,
    'other/CHANGELOG.md': changelog({ '1.0.0': ['Logs rotate.'] }),
  });
  const { settings } = review;
  await review.call('add', { addresses: ['old/sdk'] });
  await review.mark('old/sdk', 'Uploads', { status: 'action', note: 'Ask billing' });
  expect(await review.call('markOffers', { source: 'twin' })).toEqual([]);

  renameSync(path.join(settings.cwd, 'old'), path.join(settings.cwd, 'new'));
  const { stderr } = await relnotes(['show', 'new/sdk', '--offline'], { settings });
  expect(stderr).toContain(`Marks made in ${path.join(settings.cwd, 'old/sdk')} fit 1 entry here.`);
  await expect(review.call('copyMarks', { from: 'old/sdk', to: 'other' })).rejects.toThrow('has none of the entries');
  await terminal(review)('copy-marks', 'old/sdk', 'new/sdk');
  expect(await review.notes('new/sdk')).toEqual(['Ask billing', undefined]);
  expect(await review.call('markOffers', { source: 'new/sdk' })).toEqual([]);
});
