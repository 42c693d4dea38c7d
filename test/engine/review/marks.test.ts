import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { MarkTarget } from '../../../engine/api.ts';
import { damagedFiles } from '../../../engine/library/stored-file.ts';
import { attachMarks } from '../../../engine/review/attach.ts';
import { countMarks, markFolder, readMarks, setMark } from '../../../engine/review/marks.ts';
import { tempFolder } from '../../support/folders.ts';

const text = 'The idle socket is closed after ten minutes.';
const entry: MarkTarget = { source: 'acme.cloud', id: 'a', version: '1.0.0', text };
const reworded = { ...entry, id: 'b', text: text.replace('ten', 'five') };

async function homeWith(target: MarkTarget) {
  const home = tempFolder();
  await setMark(home, target, 'done', 'Checked.');
  return home;
}

function shown(home: string, target: MarkTarget & { versions?: string[] }, knownIds?: string[]) {
  return attachMarks(readMarks(home, target.source, target.project), [target], knownIds && new Set(knownIds))[0]!;
}

describe('storing', () => {
  test('replaces and clears a mark, and keeps one file for it', async () => {
    const home = await homeWith(entry);
    const mark = await setMark(home, entry, null, 'Ask the network team.');
    expect(shown(home, entry).mark).toEqual(mark);
    expect(countMarks(home, entry.source)).toBe(1);

    expect(await setMark(home, entry, null, ' ')).toBeNull();
    expect(shown(home, entry).mark).toBeUndefined();
    expect(countMarks(home, entry.source)).toBe(0);
    expect(readdirSync(markFolder(home, entry.source, undefined))).toHaveLength(1);
  });

  test('keeps the last of marks that are sent together', async () => {
    const home = tempFolder();
    await Promise.all(Array.from({ length: 20 }, (_, at) => setMark(home, entry, 'action', `note ${at}`)));
    expect(shown(home, entry).mark?.note).toBe('note 19');
  });

  test('gives the same array until something changes', async () => {
    const home = await homeWith(entry);
    const before = readMarks(home, entry.source);
    expect(readMarks(home, entry.source)).toBe(before);
    await setMark(home, entry, 'action', '');
    expect(readMarks(home, entry.source)).not.toBe(before);
  });

  test('keeps the marks of each project apart, and counts them all', async () => {
    const finding = { ...entry, project: path.resolve('one') };
    const home = await homeWith(finding);
    expect(shown(home, finding).mark?.status).toBe('done');
    expect(shown(home, { ...finding, project: path.resolve('two') }).mark).toBeUndefined();
    expect(shown(home, entry).mark).toBeUndefined();
    expect(countMarks(home, entry.source)).toBe(1);
  });

  test('sets a damaged file aside and reads the rest', async () => {
    const home = await homeWith(entry);
    writeFileSync(path.join(markFolder(home, entry.source, undefined), 'half.json'), '{"format":1,"id');
    expect(readMarks(home, entry.source)).toHaveLength(1);
    expect(damagedFiles(home)).toHaveLength(1);
  });

  test('says so when the data folder cannot be written', async () => {
    const home = path.join(tempFolder({ file: '' }), 'file');
    await expect(setMark(home, entry, 'done', '')).rejects.toMatchObject({ code: 'storage' });
  });
});

describe('following an entry', () => {
  test('flags a rewording until it is marked again', async () => {
    const home = await homeWith(entry);
    const { target, mark } = shown(home, reworded);
    expect(mark).toMatchObject({ status: 'done', note: 'Checked.', earlierText: text });

    await setMark(home, target, 'done', 'Checked.');
    expect(shown(home, reworded).mark).not.toHaveProperty('earlierText');
    expect(countMarks(home, entry.source)).toBe(1);
  });

  test('flags a rewording although another release still has the old words', async () => {
    const marks = readMarks(await homeWith(entry), entry.source);
    const attached = attachMarks(marks, [{ ...entry, id: 'c', version: '2.0.0' }, reworded]);
    expect(attached.map(({ mark }) => mark?.earlierText)).toEqual([undefined, text]);
  });

  test('clears a flagged mark for good', async () => {
    const home = await homeWith(entry);
    await setMark(home, shown(home, reworded).target, null, '');
    expect(shown(home, reworded).mark).toBeUndefined();
  });

  test('gives no mark to a look-alike', async () => {
    const home = await homeWith(entry);
    expect(shown(home, reworded, ['a', 'b']).mark).toBeUndefined();
    expect(shown(home, { ...reworded, version: '2.0.0' }).mark).toBeUndefined();
    expect(shown(home, { ...reworded, group: 'acme.net' }).mark).toBeUndefined();
    expect(shown(home, { ...reworded, text: 'Something else entirely.' }).mark).toBeUndefined();
  });

  test('shares one mark between an entry and its backport', async () => {
    const home = await homeWith(entry);
    const { target, mark } = shown(home, { ...entry, id: 'b', version: '2.0.0', versions: ['2.0.0', '1.0.0'] }, [
      'a',
      'b',
    ]);
    expect(mark).toEqual(shown(home, entry).mark);

    await setMark(home, target, 'action', '');
    expect(shown(home, entry).mark?.status).toBe('action');
  });

  test('knows a backport by its issue number, and the same words with none as another change', async () => {
    const cited = { ...entry, text: 'Close idle sockets (#31).' };
    const later = { id: 'b', version: '2.0.0' };
    expect(shown(await homeWith(cited), { ...cited, ...later }, ['a', 'b']).mark?.status).toBe('done');
    expect(shown(await homeWith(entry), { ...entry, ...later }, ['a', 'b']).mark).toBeUndefined();
  });

  test('follows an entry from Unreleased into its release, and no older one', async () => {
    const home = await homeWith({ ...entry, version: 'Unreleased' });
    const both = [
      { ...entry, id: 'b', version: '1.1.0' },
      { ...entry, id: 'c' },
    ];
    expect(attachMarks(readMarks(home, entry.source), both).map(({ mark }) => mark?.status)).toEqual([
      'done',
      undefined,
    ]);
    expect(shown(home, reworded).mark?.earlierText).toBe(text);
  });

  test('follows an entry when its pre-release is folded into the release', async () => {
    const home = await homeWith({ ...entry, version: '1.0.0-rc.1' });
    expect(shown(home, { ...entry, id: 'b' }).mark?.status).toBe('done');
  });

  test('does not pass a mark to another finding of the same entry', async () => {
    const finding = { ...entry, project: path.resolve('one') };
    expect(shown(await homeWith(finding), { ...finding, id: 'b' }).mark).toBeUndefined();
  });
});
