import path from 'node:path';
import { expect, test } from 'vitest';
import type { MarkTarget } from '../../../engine/api.ts';
import { listReport } from '../../../engine/reports/list-report.ts';
import { attachMarks } from '../../../engine/review/attach.ts';
import { importReview } from '../../../engine/review/import.ts';
import { countMarks, readMarks, setMark } from '../../../engine/review/marks.ts';
import { tempFolder } from '../../support/folders.ts';
import { entryRow } from '../reports/samples.ts';

const target: MarkTarget = {
  source: 'acme.cloud',
  id: 'a',
  version: '1.0.0',
  text: 'Idle sockets close after a minute.',
};
const mark = { target, status: 'action', note: 'Raise ours.', updatedAt: '2020-01-01T00:00:00.000Z' };

const review = (...marks: object[]) => JSON.stringify({ type: 'relnotes-review', format: 1, marks });
const shown = (home: string, on: MarkTarget) => attachMarks(readMarks(home, on.source, on.project), [on])[0]!;

test.each([
  ['a mark', target],
  ['a flagged mark', { ...target, id: 'b', text: 'Idle sockets now close after a minute.' }],
])('carries %s to another machine', async (_, current) => {
  const [here, there] = [tempFolder(), tempFolder()];
  await setMark(here, target, 'action', 'Two\nlines');
  const rows = [{ ...entryRow(current.text), ...shown(here, current) }];
  const { text } = await listReport({ title: 'Review', notices: [], rows }, 'json');

  expect(await importReview(there, `\ufeff${text.replaceAll('\n', '\r\n')}`)).toMatchObject({
    imported: 1,
    keptNewer: 0,
  });
  expect(shown(there, current)).toEqual(shown(here, current));
  expect(await importReview(there, text)).toMatchObject({ imported: 0, keptNewer: 1 });
});

test('keeps a newer mark, even a cleared one', async () => {
  const home = tempFolder();
  await setMark(home, target, null, '');
  expect(await importReview(home, review(mark))).toMatchObject({ imported: 0, keptNewer: 1 });
  expect(shown(home, target).mark).toBeUndefined();
});

test('takes a mark from a clock that runs ahead, and still lets it be changed', async () => {
  const home = tempFolder();
  await setMark(home, target, 'done', '');
  await importReview(home, review({ ...mark, updatedAt: '2999-01-01T00:00:00.000Z' }));
  expect(shown(home, target).mark?.status).toBe('action');
  await setMark(home, target, 'irrelevant', '');
  expect(shown(home, target).mark?.status).toBe('irrelevant');
});

test('puts marks on findings into the given project', async () => {
  const home = tempFolder();
  const project = path.resolve('mine');
  await importReview(home, review(mark, { ...mark, target: { ...target, id: 'f', project: '/theirs' } }), project);
  expect(readMarks(home, target.source, project).map(({ id }) => id)).toEqual(['f']);
  expect(readMarks(home, target.source).map(({ id }) => id)).toEqual(['a']);
});

test.each([
  ['a checklist', '- [x] Done', /not a review that Relnotes exported as JSON/],
  ['other JSON', '{"entries":[]}', /not a review/],
  ['half a file', review(mark).slice(0, 90), /cut short/],
  ['a newer format', '{"type":"relnotes-review","format":2}', /newer Relnotes/],
  ['a wrong status', review(mark, { ...mark, status: 'maybe' }), /marks\.1\.status/],
  ['a wrong date', review(mark, { ...mark, updatedAt: 'May 5' }), /marks\.1\.updatedAt/],
])('refuses %s and imports nothing', async (_, text, message) => {
  const home = tempFolder();
  await expect(importReview(home, text)).rejects.toThrow(message);
  expect(countMarks(home, target.source)).toBe(0);
});
