import { describe, expect, test } from 'vitest';
import { joinHistory } from '../../../../engine/history/join.ts';
import { remoteOrigin } from '../../../../engine/sources/remote/address.ts';
import { hostAt, knownHost } from '../../../../engine/sources/remote/code-hosts/hosts.ts';
import { loadRepository } from '../../../../engine/sources/remote/code-hosts/load-repository.ts';
import { placeOf, type HostKind } from '../../../../engine/sources/remote/code-hosts/place.ts';
import { openRepository } from '../../../../engine/sources/remote/code-hosts/repository.ts';
import type { LoadContext } from '../../../../engine/sources/snapshot.ts';
import { startCodeHost, type FakeRepository } from '../../../support/fake-code-host.ts';
import { droppedConnection, redirect, signInPage, startServer, tooManyRequests } from '../../../support/web-server.ts';
import { failure, load, notesOn, online, versionsOf } from './loading.ts';
import { inventoryAt } from '../../../support/inventory.ts';

const dial: FakeRepository = {
  branches: {
    main: {
      'README.md': 'A dial.',
      'src/dial.c': '',
      'CHANGELOG.md': notesOn('4.1.0', '4.0.0'),
      'CHANGELOG_v1.md': notesOn('1.0.0'),
      'docs/guides/version-4-upgrade.md': '# Version 4 upgrade guide\n\n## The knob\n\nIt is gone.\n',
      'packages/knob/CHANGELOG.md': notesOn('0.2.0'),
      'packages/knob/NEWS': notesOn('0.1.0'),
    },
    'fix-17': { 'CHANGELOG.md': notesOn('9.9.9') },
    'release/3.x': { 'CHANGELOG.md': notesOn('3.0.1', '3.0.0') },
    'release/2.x': { 'HISTORY.md': notesOn('2.0.0') },
  },
};
const WHOLE = ['4.1.0', '4.0.0', '3.0.1', '3.0.0', '2.0.0', '1.0.0'];

const released: FakeRepository = {
  branches: { main: { 'README.md': 'No changelog.' } },
  releases: [
    { tag: 'v3.0.0', notes: '- Not out yet.', draft: true },
    { tag: 'v1.0.1', notes: '### Fixed\r\n\r\n- A loose knob.\r\n', date: '2024-03-01' },
    { tag: 'nightly', notes: '- Whatever there is.' },
    { tag: 'v2.0.0', notes: '### Breaking changes\n\n- No more knob.', date: '2024-02-01' },
    { tag: 'v1.0.0', notes: null, date: '2024-01-01' },
  ],
};

/** Each host's address for a file or folder. */
const PAGES: Record<HostKind, (ref: string, path: string) => string> = {
  github: (ref, path) => `/acme/dial/${path.includes('.') ? 'blob' : 'tree'}/${ref}/${path}`,
  gitlab: (ref, path) => `/acme/dial/-/${path.includes('.') ? 'blob' : 'tree'}/${ref}/${path}?ref_type=heads`,
  gitea: (ref, path) => `/acme/dial/src/branch/${ref}/${path}`,
  bitbucket: (ref, path) => `/acme/dial/src/${ref}/${path}`,
  'bitbucket-server': (ref, path) => `/projects/acme/repos/dial/browse/${path}?at=refs/heads/${ref}`,
};

/** github.com's raw host and Bitbucket Cloud have no self-hosted form, so no setting can point at them. */
function loadAsPublic(kind: HostKind, server: string, page: string, context: LoadContext, token?: string) {
  const host = { ...hostAt(kind, server), raw: `${server}/raw-host`, authorization: token && `Bearer ${token}` };
  const { pathname, searchParams } = new URL(page, server);
  return loadRepository(openRepository(host, placeOf(kind, pathname, searchParams)!, context), context);
}

async function setUp(kind: HostKind, repository = dial, token?: string) {
  const server = await startCodeHost(kind, { 'acme/dial': repository }, token);
  const settings = online(server.env);
  const root = kind === 'bitbucket-server' ? '/projects/acme/repos/dial' : '/acme/dial';
  const open = (page = root, more: Partial<LoadContext> = {}) =>
    kind === 'bitbucket'
      ? loadAsPublic(kind, server.url, page, { settings, ...more }, token)
      : load(server.url + page, settings, more);
  return { server, settings, root, open };
}

describe.each(Object.keys(PAGES) as HostKind[])('%s', (kind) => {
  test('a private repository gives its split files, its guides and its release branches', async () => {
    const snapshot = await (await setUp(kind, dial, 'hush')).open();
    expect(await versionsOf(snapshot)).toEqual(WHOLE);
    expect((await joinHistory(snapshot)).guides).toHaveLength(1);
    expect(snapshot).toMatchObject({ name: 'dial', problems: [] });
    expect(JSON.stringify(snapshot)).not.toContain('hush');
  });

  test.each([
    ['release/3.x', 'CHANGELOG.md', ['3.0.1', '3.0.0']],
    ['main', 'packages/knob', ['0.2.0', '0.1.0']],
    ['main', 'packages/knob/NEWS', ['0.1.0']],
  ])('the page of %s:%s gives just that', async (ref, path, versions) => {
    expect(await versionsOf((await setUp(kind)).open(PAGES[kind](ref, path)))).toEqual(versions);
  });

  test('a second load is served by 304s', async () => {
    const { server, open } = await setUp(kind);
    const first = await open();
    server.requests.length = 0;
    expect(await open(undefined, { previous: first })).toEqual(first);
    expect(server.requests.map(({ status }) => status)).not.toContain(200);
  });

  test('what is missing says that it may be private', async () => {
    const { root, open } = await setUp(kind);
    for (const page of [root.replace('dial', 'gone'), PAGES[kind]('main', 'GONE.md'), PAGES[kind]('gone', 'docs')]) {
      await expect(open(page)).rejects.toMatchObject(failure('not-found', /was not found, or is private/));
    }
  });

  test.each([
    ['rate-limited', tooManyRequests, /Try again in 10 minutes/],
    ['denied', signInPage, /sign in/],
    ['network', droppedConnection, /dropped/],
  ])('a host that fails is %s', async (code, fault, message) => {
    const { server, open } = await setUp(kind);
    server.fail('/', fault);
    await expect(open()).rejects.toMatchObject(failure(code, message));
  });

  test('a branch that cannot be read is a problem, and the rest is kept', async () => {
    const { server, open } = await setUp(kind);
    server.fail('release/2.x', { status: 400 });
    const snapshot = await open();
    expect(await versionsOf(snapshot)).toEqual(WHOLE.filter((version) => version !== '2.0.0'));
    expect(snapshot.problems[0]?.message).toContain('400');
  });
});

describe.each(['github', 'gitlab', 'gitea', 'bitbucket-server'] as const)('self-hosted %s', (kind) => {
  test('is recognised with no setting, and is sent no token', async () => {
    const { server, root } = await setUp(kind);
    const settings = online({ GITHUB_TOKEN: 'a', GH_ENTERPRISE_TOKEN: 'b', GITLAB_TOKEN: 'c', FORGEJO_TOKEN: 'd' });
    expect(await versionsOf(load(server.url + root, settings))).toEqual(WHOLE);
    expect(await versionsOf(load(server.url + PAGES[kind]('main', 'CHANGELOG_v1.md'), settings))).toEqual(['1.0.0']);
    expect(server.authorizations()).toEqual([]);
  });

  test('is sent no token for an address that a project names', async () => {
    const { server, open } = await setUp(kind, dial, 'hush');
    await expect(open(undefined, { untrusted: true })).rejects.toThrow(/is sent no token/);
    expect(server.authorizations()).toEqual([]);
  });
});

describe.each(['github', 'gitlab', 'gitea'] as const)('the releases on %s', (kind) => {
  test('stand in for a changelog, through every page', async () => {
    const history = await joinHistory(await (await setUp(kind, released)).open());
    expect(history.versions).toMatchObject([
      { version: '2.0.0', date: '2024-02-01', sections: [{ kind: 'breaking' }] },
      { version: '1.0.1', date: '2024-03-01', sections: [{ kind: 'fixed' }] },
    ]);
    expect(history.releases.at(-1)).toEqual({ version: '1.0.0', date: '2024-01-01' });
  });

  test('continue a changelog that has stopped, and stand alone on their own page', async () => {
    const { open } = await setUp(kind, {
      ...released,
      branches: { main: { 'CHANGELOG.md': notesOn('1.0.1', '1.0.0') } },
    });
    const files = async (page?: string) => (await open(page)).documents.map(({ file }) => file);
    expect(await files()).toEqual(['CHANGELOG.md', 'releases/v2.0.0.md']);
    expect(await files(`/acme/dial/${kind === 'gitlab' ? '-/' : ''}releases`)).toEqual([
      'releases/v1.0.1.md',
      'releases/v2.0.0.md',
    ]);
  });

  test('are partial where the list breaks off, and a failure where it never starts', async () => {
    const { server, open } = await setUp(kind, released);
    server.fail('&page=2', { status: 422 });
    expect((await open()).problems).toEqual([{ message: expect.stringMatching(/older releases.*422/) }]);
    server.fail('/releases', tooManyRequests);
    await expect(open()).rejects.toMatchObject({ code: 'rate-limited' });
  });

  test('are read where the code is hidden', async () => {
    expect(await versionsOf((await setUp(kind, { ...released, branches: {} })).open())).toEqual(['2.0.0', '1.0.1']);
  });

  test('may be none', async () => {
    const { open } = await setUp(kind, { ...released, releases: [] });
    expect(await open()).toMatchObject({ documents: [], problems: [] });
  });
});

describe('github.com without a token', () => {
  test('costs three calls, and one more for a branch whose changelog has another name', async () => {
    const { server, settings } = await setUp('github');
    expect(await versionsOf(loadAsPublic('github', server.url, '/acme/dial', { settings }))).toEqual(WHOLE);
    expect(server.requests.filter(({ path }) => path.startsWith('/api/'))).toHaveLength(4);
  });

  test('does not spend the quota on release branches that have no changelog', async () => {
    const branches = Object.fromEntries(Array.from({ length: 70 }, (_, minor) => [`release-1.${minor}`, { a: '' }]));
    const { server, settings } = await setUp('github', {
      ...released,
      branches: { ...released.branches, ...branches },
    });
    const snapshot = await loadAsPublic('github', server.url, '/acme/dial', { settings });
    expect([await versionsOf(snapshot), snapshot.problems]).toEqual([['2.0.0', '1.0.1'], []]);
    expect(server.requests.filter(({ path }) => path.includes('/git/trees/'))).toHaveLength(4);
  });

  test('still gives the main changelog once the quota is spent, and asks no more', async () => {
    const { server, settings } = await setUp('github');
    const raw = await startCodeHost('github', { 'acme/dial': dial });
    server.fail('/api/', { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '9999999999' } });
    const host = { ...hostAt('github', server.url), raw: `${raw.url}/raw-host` };
    const repository = openRepository(host, { project: 'acme/dial', view: 'tree', rest: [] }, { settings });
    const snapshot = await loadRepository(repository, {});
    expect(await versionsOf(snapshot)).toEqual(['4.1.0', '4.0.0']);
    expect(snapshot.problems[0]?.message).toMatch(/Only the main changelog was read.*Try again/);
    expect(server.requests).toHaveLength(1);
  });
});

test('a range leaves out the branches of other majors, and a wider one adds them', async () => {
  const { server, open } = await setUp('github');
  const previous = await open(undefined, { range: { from: '3.0.0' } });
  expect([await versionsOf(previous), previous.limitedTo]).toEqual([
    WHOLE.filter((each) => each !== '2.0.0'),
    { from: '3' },
  ]);
  expect(server.requests.filter(({ url }) => decodeURIComponent(url.href).includes('release/2.x'))).toEqual([]);
  expect(await open(undefined, { previous, range: { from: '2.0.0', to: '2.1.0' } })).toEqual(await open());
});

test("a Forgejo runner's GITHUB_SERVER_URL does not make its server a GitHub", async () => {
  const server = await startCodeHost('gitea', { 'acme/dial': dial }, 'hush');
  const env = { GITHUB_SERVER_URL: server.url, FORGEJO_SERVER_URL: server.url, GITHUB_TOKEN: 'hush' };
  expect(await versionsOf(load(`${server.url}/acme/dial`, online(env)))).toEqual(WHOLE);
  expect(knownHost(new URL('https://github.com/acme/dial'), env)?.authorization).toBeUndefined();
});

test('unreleased fragments are fetched last, and not at all for a range', async () => {
  const main = {
    'changelogs/changelog.yaml': 'ancestor: 1.0.0\nreleases: {}\n',
    'changelogs/fragments/knob.yml': 'bugfixes:\n  - knob - tightened.\n',
  };
  const { server, open } = await setUp('github', {
    branches: { main, 'stable-1': { 'CHANGELOG.md': notesOn('1.0.0') } },
  });
  const previous = await open(undefined, { range: { from: '1.0.0' } });
  expect([await versionsOf(previous), previous.limitedTo]).toEqual([['1.0.0'], { from: '1' }]);
  expect(server.requests.filter(({ path }) => path.includes('knob.yml'))).toEqual([]);
  expect(await versionsOf(open(undefined, { previous }))).toEqual(['Unreleased', '1.0.0']);
  expect(server.requests.at(-1)?.path).toContain('knob.yml');
});

test("a package in a folder has the releases that bear its name, and no other product's", async () => {
  const releases = [
    { tag: 'knob-v0.3.0', notes: null },
    { tag: 'v4.1.0', notes: '- Of the dial.' },
  ];
  const snapshot = await (await setUp('github', { ...dial, releases })).open(PAGES.github('main', 'packages/knob'));
  expect(snapshot.releases).toEqual([{ version: '0.3.0', date: null }]);
});

test('a repository too large for one listing is listed by folder', async () => {
  const { server, open } = await setUp('github');
  server.fail('git/trees', { body: { tree: [], truncated: true } });
  expect(await versionsOf(open())).toEqual(WHOLE);
});

test('a file that has not changed is not asked for again', async () => {
  const { server, open } = await setUp('github');
  const previous = await open();
  server.requests.length = 0;
  await open(undefined, { previous });
  expect(server.requests.filter(({ path }) => path.includes('CHANGELOG_v1.md'))).toEqual([]);
});

test('a repository that has moved is followed, with the token only on its own host', async () => {
  const elsewhere = await startServer(() => ({ body: notesOn('7.0.0') }));
  const { server, open } = await setUp('github', dial, 'hush');
  server.fail('/acme/old/contents/CHANGELOG.md', redirect('/api/v3/repos/acme/dial/contents/CHANGELOG.md', 301));
  server.fail('/acme/away/', redirect(elsewhere.url));
  expect(await versionsOf(open('/acme/old/blob/main/CHANGELOG.md'))).toEqual(['4.1.0', '4.0.0']);
  expect(await versionsOf(open('/acme/away/blob/main/CHANGELOG.md'))).toEqual(['7.0.0']);
  expect(elsewhere.authorizations()).toEqual([]);
});

test('a token typed in a clone address opens a host that no setting names', async () => {
  const server = await startCodeHost('gitlab', { 'acme/tools/dial': dial }, 'hush');
  expect(await versionsOf(load(`http://oauth2:hush@${server.host}/acme/tools/dial.git`))).toEqual(WHOLE);
});

test('a symbolic link is followed, but not out of its repository', async () => {
  const main = { 'CHANGELOG.md': 'core/log.md', 'core/log.md': notesOn('1.0.0'), 'NEWS.md': '../../secret/raw/x.md' };
  const { server, open } = await setUp('gitea', { branches: { main } });
  const snapshot = await open();
  expect(await versionsOf(snapshot)).toEqual(['1.0.0']);
  expect(snapshot.problems).toMatchObject([{ file: 'NEWS.md' }]);
  expect(server.requests.filter(({ path }) => path.includes('secret'))).toEqual([]);
});

test("a collection's plugins are read at the tag of a version", async () => {
  const tags = { 'v2.0.0': { 'plugins/modules/knob.py': '', 'meta/runtime.yml': 'requires_ansible: ">=2.16"' } };
  const { server, settings } = await setUp('gitlab', { ...dial, tags });
  const at = (version: string) => inventoryAt(remoteOrigin(`${server.url}/acme/dial`)!, version, { settings });
  expect(await at('2.0.0')).toMatchObject({ plugins: { modules: ['knob'] }, runtime: expect.stringContaining('2.16') });
  expect(await at('2.5.0')).toBeUndefined();
});
