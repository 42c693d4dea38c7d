import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareItems } from '../../../engine/compare/compare.ts';
import { timelineItems } from '../../../engine/views/item.ts';
import { sourceOf } from '../../support/notes.ts';

const version = (number: string, ...entries: string[]) =>
  `## ${number}\n${entries.map((each) => `- ${each}\n`).join('')}\n`;

async function compare(older: string, newer: string) {
  const itemsOf = async (text: string) => timelineItems(await sourceOf('notes', { 'CHANGELOG.md': text }));
  return compareItems(await itemsOf(older), await itemsOf(newer), {});
}

const statuses = async (older: string, newer: string) => (await compare(older, newer)).map(({ status }) => status);

test('tells new, reworded, repeated and dropped entries apart', async () => {
  const older = version('1.0.0', 'Logs rotate daily.', 'The legacy socket is closed after ten idle minutes.', 'Gone.');
  const newer = version(
    '2.0.0',
    'Fresh.',
    'The legacy socket is now closed after five idle minutes.',
    'Logs rotate daily.',
  );
  expect((await compare(older, newer)).map(({ status, entry, oldText }) => [status, entry.text, oldText])).toEqual([
    ['new', 'Fresh.', undefined],
    ['reworded', expect.stringContaining('five'), 'The legacy socket is closed after ten idle minutes.'],
    ['repeated', 'Logs rotate daily.', undefined],
    ['dropped', 'Gone.', undefined],
  ]);
});

test.each([
  ['a spelling', 'Fix teh crash on start.', 'Fix the crash on start.'],
  ['a deadline', 'The `tls_mode` option will be removed in 4.0.0.', 'The `tls_mode` option will be removed in 5.0.0.'],
  ['an added reference', 'Retry uploads that time out.', 'Retry uploads that time out (#12).'],
  ['a name, under the same reference', 'Add the `max_retrys` option (#7).', 'Add the `max_retries` option (#7).'],
  ['one more subject', 'disk - the size is now checked first.', 'disk, volume - the size is now checked first.'],
])('sees a change of %s as a rewording', async (_, older, newer) => {
  expect(await statuses(version('1.0.0', older), version('1.0.0', newer))).toEqual(['reworded']);
});

const boilerplate = 'is deprecated and will be removed from this collection in the next major release';

test.each([
  ['subject', `disk - the module ${boilerplate}.`, `queue - the module ${boilerplate}.`],
  ['identifier', `disk - \`size_gb\` ${boilerplate}.`, `disk - \`zone_id\` ${boilerplate}.`],
  ['collection', `The acme.net collection ${boilerplate}.`, `The acme.mail collection ${boilerplate}.`],
  ['reference', `An old flag ${boilerplate} (#1).`, `An old key ${boilerplate} (#2).`],
])('keeps apart the same boilerplate about another %s', async (_, older, newer) => {
  expect(await statuses(version('1.0.0', older), version('2.0.0', newer))).toEqual(['new', 'dropped']);
});

test('learns what is boilerplate from the other entries', async () => {
  const about = (...things: string[]) => things.map((thing) => `The ${thing} option ${boilerplate}.`);
  const common = about('colour', 'width', 'height', 'depth', 'angle');
  const found = await statuses(
    version('1.0.0', ...common, ...about('speed')),
    version('2.0.0', ...common, ...about('mass')),
  );
  expect(found.slice(-2)).toEqual(['new', 'dropped']);
});

test('counts the same words in a later version as new', async () => {
  const first = version('1.0.0', 'Update dependencies.');
  const items = await compare(first, version('1.1.0', 'Update dependencies.') + first);
  expect(items.map((item) => [item.version, item.status])).toEqual([
    ['1.1.0', 'new'],
    ['1.0.0', 'repeated'],
  ]);
});

test('calls an entry repeated however often either guide has it', async () => {
  const twice = (major: number) =>
    version(`${major}.1.0`, 'Sockets may hang.') + version(`${major}.0.0`, 'Sockets may hang.');
  expect(await statuses(version('1.0.0', 'Sockets may hang.'), twice(2))).toEqual(['repeated', 'repeated']);
  expect(await statuses(twice(1), version('2.0.0', 'Sockets may hang.'))).toEqual(['repeated']);
});

test('follows an entry from Unreleased into its release', async () => {
  const older = version('Unreleased', 'Uploads resume after a lost connection.');
  const newer = version('Unreleased', 'Other.') + version('1.0.0', 'Uploads now resume after a lost connection.');
  expect(await statuses(older, newer)).toEqual(['new', 'reworded']);
});

test('accounts for each entry of both sides once, and finds a document equal to itself', async () => {
  const entry = fc.array(fc.constantFrom('mend', 'sail', 'mast', 'rope', 'deck_a', 'deck_b'), { minLength: 1 });
  const notes = fc.array(
    entry.map((words) => words.join(' ')),
    { minLength: 1 },
  );
  await fc.assert(
    fc.asyncProperty(notes, notes, async (older, newer) => {
      const found = await statuses(version('1.0.0', ...older), version('1.0.0', ...newer));
      expect(found.filter((status) => status !== 'dropped')).toHaveLength(newer.length);
      expect(found.filter((status) => status !== 'new')).toHaveLength(older.length);
      const same = version('1.0.0', ...older);
      expect(await statuses(same, same)).toEqual(older.map(() => 'repeated'));
    }),
    { seed: 1 },
  );
});

test('pairs 10,000 entries that were all reworded', async () => {
  const entries = (verb: string) =>
    Array.from({ length: 10_000 }, (_, at) => `The job${at} task ${verb} queue${at} twice.`);
  const items = await compare(version('1.0.0', ...entries('read')), version('1.0.0', ...entries('reads').reverse()));
  expect(items.filter(({ entry, oldText }) => oldText === entry.text.replace('reads', 'read'))).toHaveLength(10_000);
});

test.each([
  [
    version('1.0.0', 'firmware - This module now supports the new board.'),
    version('2.0.0', 'firmware - This role now supports the new board.'),
  ],
  [
    '## 1.0.0\n### New Modules\n- firmware - Update the firmware.\n',
    '## 2.0.0\n### New Roles\n- firmware - Update the firmware.\n',
  ],
])('does not pair a module with a role (%#)', async (older, newer) => {
  expect(await statuses(older, newer)).toEqual(['new', 'dropped']);
});
