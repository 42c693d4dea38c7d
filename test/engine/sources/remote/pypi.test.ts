import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { openLibrary } from '../../../../engine/library/library.ts';
import { coreFiles, majorNotes, playbook } from '../../../support/ansible-package.ts';
import { tarball } from '../../../support/fake-galaxy.ts';
import { testSettings, type Files } from '../../../support/folders.ts';
import { effectsOf, impactOf } from '../../../support/impact.ts';
import { changelogOf } from '../../../support/local-sources.ts';
import { startServer } from '../../../support/web-server.ts';

const core = (version: string, ...notes: string[]): Files => ({
  ...coreFiles(version, 'lib/ansible'),
  [`changelogs/CHANGELOG-v${version.slice(0, 4)}.md`]: changelogOf(...notes),
});

const PROJECTS: Record<string, Record<string, Files>> = {
  ansible: {
    '2.9.0': {},
    '20.0.0': {},
    '21.0.0': majorNotes('21.0.0', true),
    '22.0.0': majorNotes('22.0.0', true),
    '22.0.1': {},
  },
  'ansible-core': {
    '2.31.0': core('2.31.0', '2.31.0'),
    '2.31.1': core('2.31.1', '2.31.1', '2.31.0'),
    '2.32.0': core('2.32.0', '2.32.0'),
  },
};

/** As on PyPI, the files are on another host than the API. */
async function setUp(login = '') {
  const archives = new Map<string, Uint8Array>();
  const storage = await startServer(({ path }) => (archives.has(path) ? { body: archives.get(path) } : undefined));
  const replies = new Map<string, object>();
  for (const [name, versions] of Object.entries(PROJECTS)) {
    const releases: Record<string, object[]> = { '0.1': [] };
    for (const [version, files] of Object.entries(versions)) {
      const filename = `${name}-${version}.tar.gz`;
      const inFolder = Object.entries({ 'PKG-INFO': '', ...files }).map(([file, text]) => [
        `${name}-${version}/${file}`,
        text,
      ]);
      const bytes = tarball(Object.fromEntries(inFolder));
      archives.set(`/${filename}`, bytes);
      const file = { upload_time: '2030-01-02T03:04:05', yanked: version === '22.0.1' };
      const digests = { sha256: createHash('sha256').update(bytes).digest('hex') };
      releases[version] = [
        { ...file, filename: `${name}.whl`, url: `${storage.url}/${name}.whl` },
        { ...file, filename, url: `${storage.url}/${filename}`, digests },
      ];
    }
    replies.set(`/mirror/pypi/${name}/json`, { releases });
  }
  const index = await startServer(({ path }) => (replies.has(path) ? { body: replies.get(path) } : undefined));
  const settings = testSettings({
    offline: false,
    env: { PIP_INDEX_URL: `http://${login}${index.host}/mirror/simple/` },
  });
  return {
    index,
    storage,
    settings,
    downloads: () => storage.requests.map(({ path }) => path.slice(1, -'.tar.gz'.length)),
  };
}

test('core has the notes of the newest release of each line, and a refresh downloads nothing', async () => {
  const { settings, downloads } = await setUp();
  const library = openLibrary(settings);
  await library.add(['pypi:ansible_core']);
  await library.refresh(['ansible-core']);
  const { history } = await library.open('ansible-core');
  expect(history.versions.map(({ version, date }) => `${version} ${date}`)).toEqual(
    ['2.32.0', '2.31.1', '2.31.0'].map((each) => `${each} 2030-01-02`),
  );
  expect(downloads()).toEqual(['ansible-core-2.32.0', 'ansible-core-2.31.1']);
});

test('an upgrade needs only its target, and then works offline', async () => {
  const { settings, downloads } = await setUp();
  const files = { ...playbook('user: {colour: red}', 'acme.moat.pump:'), 'requirements.txt': 'ansible==21.0.0\n' };
  for (const offline of [false, true]) {
    const report = await impactOf(files, { to: { ansible: 'latest' } }, { ...settings, offline });
    expect([report.complete, effectsOf(report)]).toEqual([true, ['fails 3', 'fails 4']]);
  }
  expect(downloads().toSorted()).toEqual([
    'ansible-21.0.0',
    'ansible-22.0.0',
    'ansible-core-2.31.0',
    'ansible-core-2.32.0',
  ]);
});

test("an index's login goes to that index alone", async () => {
  const { settings, index, storage } = await setUp('ann:hu%23sh@');
  await openLibrary(settings).open('pypi:ansible-core');
  expect([index.authorizations(), storage.authorizations()]).toEqual([[`Basic ${btoa('ann:hu#sh')}`], []]);
});

test('a download that does not match its checksum makes the source partial', async () => {
  const { settings, storage } = await setUp();
  storage.fail('2.31.1', { body: tarball({ 'a/CHANGELOG.md': changelogOf('2.31.1') }) });
  const { history } = await openLibrary(settings).open('pypi:ansible-core');
  expect(history.partial).toEqual([{ message: expect.stringContaining('does not match its checksum') }]);
});

test('no other package is read', async () => {
  await expect(openLibrary(testSettings()).open('pypi:kettle')).rejects.toMatchObject({ code: 'usage' });
});
