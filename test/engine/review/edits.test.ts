import { describe, expect, test } from 'vitest';
import { changelog, reviewer } from '../../support/reviewer.ts';

const LINK = '(https://example.com/acme/pull/31)';
const IDLE = 'The idle socket is closed after ten minutes.';

/** Marks the first entry that holds `words`, then replaces the changelog. */
async function edited(before: Record<string, string[]>, words: string, after: Record<string, string[]>) {
  const review = reviewer({ 'sdk/CHANGELOG.md': changelog(before) });
  await review.mark('sdk', words, { status: 'done', note: 'Checked' });
  review.write({ 'sdk/CHANGELOG.md': changelog(after) });
  return review;
}

describe('an edited entry', () => {
  test.for([
    [IDLE, IDLE.replace('ten', 'five')],
    [IDLE, `${IDLE} Set keep_alive to a number of seconds to restore the old behaviour on slow or metered links.`],
    ['Fixed.', 'Fixed. The pool no longer leaks when a worker is killed.'],
    [`${IDLE} Nothing else about the connection pool changes in this release.`, IDLE],
    [`various modules - drop the force alias ${LINK}.`, `all modules - drop the force alias ${LINK}.`],
    ['various modules - drop the force alias.', 'all modules - drop the force alias.'],
    [`pump - fix a crash ${LINK}.`, `pump - no longer fails when the tank is empty ${LINK}.`],
    [`pomp - drop the force alias ${LINK}.`, `pump - drop the force alias ${LINK}.`],
    ['Remove the max_tries option of the client.', 'Remove the max_retries option of the client.'],
  ] as const)('keeps its mark, flagged: %s → %s', async ([before, after]) => {
    const other = 'Logs rotate daily.';
    const { rows, orphans } = await edited({ '1.0.0': [before, other] }, before, { '1.0.0': [other, after] });
    expect((await rows('sdk')).map(({ mark }) => mark)).toMatchObject([
      undefined,
      { status: 'done', note: 'Checked', earlierText: before },
    ]);
    expect(await orphans('sdk')).toEqual([]);
  });

  test('stays flagged after a note, and not after a status', async () => {
    const { mark, row, orphans } = await edited({ '1.0.0': [IDLE] }, 'idle', { '1.0.0': [`${IDLE} Or five.`] });
    await mark('sdk', 'idle', { note: 'Look again' });
    expect((await row('sdk', 'idle')).mark).toMatchObject({ status: 'done', earlierText: IDLE });
    await mark('sdk', 'idle', { status: 'done' });
    expect((await row('sdk', 'idle')).mark).toEqual({
      status: 'done',
      note: 'Look again',
      updatedAt: expect.any(String),
    });
    expect(await orphans('sdk')).toEqual([]);
  });

  test('is cleared for good', async () => {
    const { mark, notes, orphans } = await edited({ '1.0.0': [IDLE] }, 'idle', { '1.0.0': [`${IDLE} Or five.`] });
    await mark('sdk', 'idle', { status: null, note: '' });
    expect([await notes('sdk'), await orphans('sdk')]).toEqual([[undefined], []]);
  });

  test('is flagged although another release has the old words', async () => {
    const { notes } = await edited({ '1.0.0': [IDLE] }, 'idle', { '2.0.0': [IDLE], '1.0.0': [`${IDLE} Or five.`] });
    expect(await notes('sdk')).toEqual([undefined, 'Checked']);
  });
});

describe('a moved entry', () => {
  test.for(['Unreleased', '1.1.0-rc.1'])('is followed from %s into its release, and no older one', async (version) => {
    const { rows } = await edited({ [version]: [IDLE], '1.0.0': [IDLE] }, 'idle', { '1.1.0': [IDLE], '1.0.0': [IDLE] });
    expect((await rows('sdk')).map(({ mark }) => mark && [mark.status, mark.earlierText])).toEqual([
      ['done', undefined],
      undefined,
    ]);
  });

  test('is followed from Unreleased when it is edited on the way', async () => {
    const after = { '1.1.0': [`${IDLE} Set keep_alive to a number of seconds for the old way.`], '1.0.0': ['First.'] };
    const { notes } = await edited({ Unreleased: [IDLE], '1.0.0': ['First.'] }, 'idle', after);
    expect(await notes('sdk')).toEqual(['Checked', undefined]);
  });

  test('shares its mark with a backport that cites the same issue', async () => {
    const cited = ['Close idle sockets (#31).'];
    const { mark, notes } = await edited({ '1.0.1': cited }, 'idle', { '2.0.0': cited, '1.0.1': cited });
    expect(await notes('sdk')).toEqual(['Checked', 'Checked']);
    await mark('sdk', 'idle', { note: 'Both' });
    expect(await notes('sdk')).toEqual(['Both', 'Both']);
  });
});

describe('an entry that is gone', () => {
  const [pump, skimmer] = ['pump', 'skimmer'].map((name) => `${name} - drop the force alias ${LINK}.`) as [
    string,
    string,
  ];

  test.for([
    ['a neighbour with the same link', { '1.0.0': [skimmer] }],
    ['a new entry about something else', { '1.0.0': [skimmer, 'filter - drop the force alias.'] }],
    ['a new entry that cites another issue', { '1.0.0': [skimmer, pump.replace('31', '77')] }],
    ['another release', { '2.0.0': [pump.replace('force', 'forced')], '1.0.0': [skimmer] }],
    ['nothing, with its whole version', { '0.9.0': ['First.'] }],
  ] as [string, Record<string, string[]>][])('leaves an orphan, and no mark on %s', async ([, after]) => {
    const { notes, orphans } = await edited({ '1.0.0': [pump, skimmer] }, 'pump', after);
    expect(await notes('sdk')).not.toContain('Checked');
    expect(await orphans('sdk')).toMatchObject([{ target: { text: pump }, mark: { status: 'done', note: 'Checked' } }]);
  });

  test('has a mark that can be moved, beneath the note that is there', async () => {
    const { call, mark, row, orphans } = await edited({ '1.0.0': [pump, skimmer] }, 'pump', {
      '1.0.0': [IDLE, skimmer],
    });
    await mark('sdk', 'skimmer', { note: 'Own' });
    const [orphan] = await orphans('sdk');
    await call('moveMark', { from: orphan!.target, to: orphan!.suggestions[0] });
    expect((await row('sdk', 'skimmer')).mark).toMatchObject({ status: 'done', note: 'Own\nChecked' });
    expect(await orphans('sdk')).toEqual([]);
  });

  test('has a mark that can be dropped', async () => {
    const { call, orphans } = await edited({ '1.0.0': [pump] }, 'pump', { '1.0.0': [IDLE] });
    await call('mark', { target: (await orphans('sdk'))[0]!.target, status: null, note: '' });
    expect(await orphans('sdk')).toEqual([]);
  });

  test('is not one that an older copy of the package has yet to get', async () => {
    const manifest = 'namespace: acme\nname: pond\nversion: 1.0.0\n';
    const { mark, orphans } = reviewer({
      'new/galaxy.yml': manifest,
      'new/CHANGELOG.md': changelog({ '2.0.0': [pump], '1.0.0': [IDLE] }),
      'old/galaxy.yml': manifest,
      'old/CHANGELOG.md': changelog({ '1.0.0': [IDLE] }),
    });
    await mark('new', 'pump', { status: 'done' });
    expect(await orphans('old')).toEqual([]);
  });
});
