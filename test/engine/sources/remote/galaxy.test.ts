import { describe, expect, test } from 'vitest';
import { diffHistory } from '../../../../engine/history/diff.ts';
import { joinHistory } from '../../../../engine/history/join.ts';
import { loadFiles } from '../../../../engine/sources/files-at.ts';
import { coversRange } from '../../../../engine/sources/remote/range.ts';
import { loopbackCertificate } from '../../../support/certificate.ts';
import { startCodeHost } from '../../../support/fake-code-host.ts';
import { startGalaxy, type FakeVersion } from '../../../support/fake-galaxy.ts';
import { writeFiles } from '../../../support/folders.ts';
import { droppedConnection, signInPage, startServer, tooManyRequests } from '../../../support/web-server.ts';
import { failure, load, notesOn, online, versionsOf } from './loading.ts';
import { inventoryAt } from '../../../support/inventory.ts';

/** As in real collections, each tarball has the notes of its own major only. */
function publish(...versions: string[]): Record<string, FakeVersion> {
  return Object.fromEntries(
    versions.map((version, index) => {
      const upToHere = versions.slice(0, index + 1).filter((each) => each[0] === version[0]);
      const files = { 'CHANGELOG.md': notesOn(...upToHere.reverse()), [`plugins/modules/knob_${version[0]}.py`]: '' };
      return [version, { files, date: `202${version[0]}-01-01` }];
    }),
  );
}

const VERSIONS = ['1.0.0', '1.2.0', '1.10.0', '2.0.0', '2.1.0', '3.0.0', '3.0.1'];
const WHOLE = VERSIONS.toReversed();

async function setUp(tools = publish(...VERSIONS), authorization?: string) {
  const galaxy = await startGalaxy({ 'acme.tools': tools }, { pageSize: 3, authorization });
  return { galaxy, tools, settings: online(galaxy.env) };
}

test('a collection is read from the newest tarball of each major', async () => {
  const { galaxy, settings } = await setUp();
  const history = await joinHistory(await load('acme.tools', settings));
  expect(history.versions.map(({ version }) => version)).toEqual(WHOLE);
  expect(history.versions[0]).toMatchObject({ date: '2023-01-01', file: 'CHANGELOG.md' });
  expect(diffHistory(history, '1.0.0').complete).toBe(true);
  expect(galaxy.downloads().sort()).toEqual(
    ['1.10.0', '2.1.0', '3.0.1'].map((version) => `acme-tools-${version}.tar.gz`),
  );
});

test('a refresh downloads only what is new, and gives what a first load would', async () => {
  const { galaxy, tools, settings } = await setUp();
  const first = await load('acme.tools', settings);
  expect(await load('acme.tools', settings, { previous: first })).toEqual(first);
  expect(galaxy.requests.at(-1)?.status).toBe(304);

  Object.assign(tools, publish('4.0.0', '5.0.0-b1'));
  const second = await load('acme.tools', settings, { previous: first });
  expect(galaxy.downloads().slice(3)).toEqual(['acme-tools-4.0.0.tar.gz', 'acme-tools-5.0.0-b1.tar.gz']);
  expect(await versionsOf(second)).toEqual(['5.0.0-b1', '4.0.0', ...WHOLE]);
  expect(second.documents).toEqual((await load('acme.tools', settings)).documents);
});

test('a range costs only its own majors, is never complete beyond them, and widens', async () => {
  const { galaxy, settings } = await setUp(publish(...VERSIONS, '4.0.0'));
  const limited = await load('acme.tools', settings, { range: { from: 'v3.0.0', to: '2.0' } });
  expect(galaxy.downloads().sort()).toEqual(['2.1.0', '3.0.1', '4.0.0'].map((each) => `acme-tools-${each}.tar.gz`));
  const history = await joinHistory(limited);
  expect(diffHistory(history, '2.0.0', '3.0.0').complete).toBe(true);
  expect(diffHistory(history, '1.0.0', '3.0.0').complete).toBe(false);
  const ranges = [{ from: '2.1.0', to: '3' }, { from: '1.10.0', to: '2.0.0' }, { from: '2', to: 'soon' }, undefined];
  expect(ranges.map((range) => coversRange(limited, range))).toEqual([true, false, false, false]);

  const whole = await load('acme.tools', settings, { previous: limited, range: { from: '1.0.0', to: '1.2.0' } });
  expect(galaxy.downloads().slice(3)).toEqual(['acme-tools-1.10.0.tar.gz']);
  expect(whole).toEqual(await load('acme.tools', settings));
  expect(await load('acme.tools', settings, { previous: whole, range: { from: '4.0.0' } })).toEqual(whole);
});

test('the files of a version cost no second download after its notes', async () => {
  const { galaxy, settings } = await setUp();
  await load('acme.tools', settings);
  const tree = await loadFiles({ type: 'galaxy', address: 'galaxy:acme.tools' }, '2.1.0', { settings });
  expect([await tree?.read('plugins/modules/knob_2.py'), galaxy.downloads().length]).toEqual(['', 3]);
});

test('an older tarball that fails is a problem and a gap, until a refresh gets it', async () => {
  const { galaxy, settings } = await setUp();
  galaxy.storage.fail('2.1.0', droppedConnection, 7);
  const partial = await load('acme.tools', settings);
  expect(partial.problems).toEqual([{ message: expect.stringMatching(/acme.tools 2.1.0 could not be read.*dropped/) }]);
  expect(diffHistory(await joinHistory(partial), '1.0.0').complete).toBe(false);
  expect(await versionsOf(load('acme.tools', settings, { previous: partial }))).toEqual(WHOLE);
});

test.each([
  ['/versions/', undefined, failure('not-found', /no collection acme.tools at http/)],
  ['/versions/', { body: { data: [], links: { next: null } } }, failure('not-found', /no collection/)],
  ['offset=3', undefined, failure('network', /breaks off/)],
  ['offset=3', tooManyRequests, failure('rate-limited', /in 10 minutes/)],
  ['/', signInPage, failure('denied', /sign in/)],
  ['/versions/', { body: { data: 'soon' } }, failure('unreadable', /expected JSON/)],
  ['/artifacts/', droppedConnection, failure('network', /dropped/)],
  ['/artifacts/', { body: 'something else' }, failure('unreadable', /does not match its checksum/)],
])('a fault at %s is a failure: %j', async (where, fault, expected) => {
  const { galaxy, settings } = await setUp();
  galaxy.fail(where, fault);
  await expect(load('acme.tools', settings)).rejects.toMatchObject(expected);
});

test('a server may list the versions under "results"', async () => {
  const { galaxy, settings } = await setUp();
  galaxy.fail('limit=100', { body: { results: [{ version: '1.0.0' }], next: null } });
  expect(await versionsOf(load('acme.tools', settings))).toEqual(['1.0.0']);
});

test.each([[{ 'CHANGELOG.md': 'See the repository.' }], [null]])(
  'with %j in the tarball, the notes come from the repository',
  async (files) => {
    const host = await startCodeHost('gitea', {
      'acme/tools': { branches: { main: { 'NEWS.md': notesOn('1.0.0') } } },
    });
    const { settings } = await setUp({ '1.0.0': { files, repository: `${host.url}/acme/tools.git` } });
    const previous = await load('acme.tools', settings);
    expect([previous.name, await versionsOf(previous)]).toEqual(['acme.tools', ['1.0.0']]);
    expect(await load('acme.tools', settings, { previous })).toEqual(previous);
  },
);

test('the repository that a collection names is sent no token', async () => {
  const host = await startCodeHost(
    'gitlab',
    { 'acme/private': { branches: { main: { NEWS: notesOn('1.0.0') } } } },
    'hush',
  );
  const { galaxy } = await setUp({ '1.0.0': { files: {}, repository: `${host.url}/acme/private` } });
  await expect(load('acme.tools', online({ ...galaxy.env, ...host.env }))).rejects.toThrow(/is sent no token/);
  expect(host.authorizations()).toEqual([]);
});

test('a collection with no changelog and no repository says so', async () => {
  const { settings } = await setUp({ '1.0.0': { files: {} } });
  await expect(load('acme.tools', settings)).rejects.toMatchObject(failure('no-versions', /names no repository/));
});

test('the plugins of any version can be had', async () => {
  const { settings } = await setUp();
  const at = (version: string) => inventoryAt({ type: 'galaxy', address: 'galaxy:acme.tools' }, version, { settings });
  expect(await at('2.0.0')).toMatchObject({ version: '2.0.0', plugins: { modules: ['knob_2'] } });
  expect(await at('2.0.5')).toBeUndefined();
});

describe('configured hubs', () => {
  function configured(config: string, env = {}) {
    const settings = online(env);
    writeFiles(settings.env.HOME!, { '.ansible.cfg': config });
    return settings;
  }
  const hubAt = (url: string, options = '') =>
    `[galaxy]\nserver_list = hub\n[galaxy_server.hub]\nurl = ${url}\n${options}`;

  test.each([
    ['token = hush', 'Token hush'],
    ['username = ann\npassword = hu#sh', `Basic ${btoa('ann:hu#sh')}`],
  ])('are signed in to with %j, but not their storage', async (options, authorization) => {
    const { galaxy } = await setUp(undefined, authorization);
    const snapshot = await load('acme.tools', configured(hubAt(`${galaxy.url}/api`, options)));
    expect(await versionsOf(snapshot)).toEqual(WHOLE);
    expect(galaxy.storage.authorizations()).toEqual([]);
  });

  test.each([
    ['token = hush', 'grant_type=refresh_token&client_id=cloud-services&refresh_token=hush'],
    [
      'client_id = me\nclient_secret = hush',
      'grant_type=client_credentials&client_id=me&client_secret=hush&scope=api.console',
    ],
  ])('trade %j for an access token', async (options, form) => {
    const sso = await startServer(({ body }) =>
      body === form ? { body: { access_token: 'fresh' } } : { status: 401 },
    );
    const { galaxy } = await setUp(undefined, 'Bearer fresh');
    const withOptions = (lines: string) => configured(hubAt(galaxy.url, `auth_url = ${sso.url}\n${lines}`));
    expect(await versionsOf(load('acme.tools', withOptions(options)))).toEqual(WHOLE);
    await expect(load('acme.tools', withOptions('token = old'))).rejects.toMatchObject(failure('denied', /HUB_TOKEN/));
  });

  test('pool their versions, each with its own token, and one that is down is a problem', async () => {
    const [old, current] = [await setUp(publish('1.0.0'), 'Token a'), await setUp(publish('2.0.0'))];
    const settings = online({
      ANSIBLE_GALAXY_SERVER_LIST: 'old, current',
      ANSIBLE_GALAXY_SERVER_OLD_URL: old.galaxy.url,
      ANSIBLE_GALAXY_SERVER_OLD_TOKEN: 'a',
      ANSIBLE_GALAXY_SERVER_CURRENT_URL: current.galaxy.url,
    });
    expect(await versionsOf(load('acme.tools', settings))).toEqual(['2.0.0', '1.0.0']);
    expect(current.galaxy.authorizations()).toEqual([]);
    old.galaxy.fail('/', tooManyRequests);
    expect((await load('acme.tools', settings)).problems).toHaveLength(1);
    await expect(load('acme.other', settings)).rejects.toMatchObject({ code: 'rate-limited' });
  });

  test('may be listed on lines of their own, and have /api/ in the middle of their address', async () => {
    const { galaxy } = await setUp();
    galaxy.fail('/api/ansible/tools/api/', { body: { available_versions: { v3: '/api/v3/' } } });
    const config = hubAt(`"${galaxy.url}/api/ansible/tools"`).replace('= hub', '=\n  # ours\n  hub,\n');
    expect(await versionsOf(load('acme.tools', configured(config)))).toEqual(WHOLE);
  });

  test('take their timeout and their certificate check from [galaxy], unless they have their own', async () => {
    const { tls } = await loopbackCertificate();
    const silent = await startServer(() => () => {}, tls);
    const config = hubAt(`${silent.url}/api`).replace('\n', '\nignore_certs = True\nserver_timeout = 0.3\n');
    await expect(load('acme.tools', configured(config))).rejects.toThrow(/silent for 0.3 seconds/);
    await expect(load('acme.tools', configured(`${config}timeout = 0.2`))).rejects.toThrow(/silent for 0.2 seconds/);
    await expect(load('acme.tools', configured(`${config}validate_certs = yes`))).rejects.toThrow(/SSL_CERT_FILE/);
  });

  test("are not taken from the current folder's ansible.cfg", async () => {
    const { galaxy } = await setUp(undefined, 'Token hush');
    const projects = await startServer(() => undefined);
    const settings = configured(hubAt(galaxy.url), { ANSIBLE_GALAXY_SERVER_HUB_TOKEN: 'hush' });
    writeFiles(settings.cwd, { 'ansible.cfg': hubAt(projects.url, `auth_url = ${projects.url}`) });
    expect(await versionsOf(load('acme.tools', settings))).toEqual(WHOLE);
    expect(projects.requests).toEqual([]);
  });
});
