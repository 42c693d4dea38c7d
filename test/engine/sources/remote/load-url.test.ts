import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openLibrary } from '../../../../engine/library/library.ts';
import { tarball } from '../../../support/fake-galaxy.ts';
import { redirect, signInPage, startFileServer, startServer } from '../../../support/web-server.ts';
import { failure, load, notesOn, online, versionsOf } from './loading.ts';

const notes = notesOn('1.1.0', '1.0.0');

test('a file is named for its folder, and is still there once the server is gone', async () => {
  const server = await startFileServer({ 'dial/docs/CHANGELOG.md': notes });
  const settings = online();
  await openLibrary(settings).add([`${server.url}/dial/docs/CHANGELOG.md#top`]);
  await server.stop();
  const library = openLibrary(settings);
  expect((await library.refresh(['dial'])).sources[0]).toMatchObject({
    failure: expect.stringContaining('could not be fetched'),
  });
  expect((await library.open('dial')).history.versions).toHaveLength(2);
});

test('UTF-16 with Windows line ends reads as the clean file does', async () => {
  const server = await startFileServer({ NEWS: Buffer.from(`\uFEFF${notes.replaceAll('\n', '\r\n')}`, 'utf16le') });
  expect(await versionsOf(load(`${server.url}/NEWS`))).toEqual(['1.1.0', '1.0.0']);
});

test('a compressed changelog is one text', async () => {
  const server = await startFileServer({ 'changelog.gz': gzipSync(notes) });
  expect(await versionsOf(load(`${server.url}/changelog.gz`))).toEqual(['1.1.0', '1.0.0']);
});

test('a tarball is searched for its notes', async () => {
  const server = await startFileServer({ 'dial.tar.gz': tarball({ 'dial-1.1.0/CHANGELOG.md': notes }) });
  const snapshot = await load(`${server.url}/dial.tar.gz`);
  expect([snapshot.name, await versionsOf(snapshot)]).toEqual(['dial', ['1.1.0', '1.0.0']]);
});

test.each([
  [undefined, failure('not-found', /CHANGELOG\.md was not found/)],
  [redirect('/login'), failure('denied', /leads to a sign-in page/)],
  [{ body: '<!doctype html><h2>1.0.0</h2>' }, failure('denied', /is a web page/)],
])('what is no changelog is a failure: %j', async (answer, expected) => {
  const server = await startServer(({ path }) => (path === '/login' ? signInPage : answer));
  await expect(load(`${server.url}/a/b/CHANGELOG.md`)).rejects.toMatchObject(expected);
  expect(server.requests.filter(({ path }) => path.includes('/api/'))).toEqual([]);
});

test('credentials typed in a URL are sent, and are stored nowhere', async () => {
  const server = await startServer(({ url, headers }) =>
    headers.authorization === `Basic ${btoa('ann:hush@1')}` && url.search === '?token=hush'
      ? { body: notes }
      : { status: 401 },
  );
  const settings = online();
  const added = await openLibrary(settings).add([`http://ann:hush%401@${server.host}/CHANGELOG.md?token=hush`]);
  expect(added.sources[0]?.origin.address).toBe(`${server.url}/CHANGELOG.md`);
  const stored = readdirSync(settings.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'utf8'));
  expect(stored.join()).toContain('Tuned the dial');
  expect(stored.join()).not.toContain('hush');

  const untrusted = load(`${server.url}/CHANGELOG.md`, settings, { untrusted: true });
  await expect(untrusted).rejects.toMatchObject({ code: 'denied' });
});
