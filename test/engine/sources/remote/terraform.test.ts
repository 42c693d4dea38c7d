import { describe, expect, test } from 'vitest';
import { diffHistory } from '../../../../engine/history/diff.ts';
import { joinHistory } from '../../../../engine/history/join.ts';
import { hostConfig } from '../../../../engine/sources/remote/terraform/cli-config.ts';
import { loopbackCertificate } from '../../../support/certificate.ts';
import { startCodeHost } from '../../../support/fake-code-host.ts';
import { tarball } from '../../../support/fake-galaxy.ts';
import { startRegistry } from '../../../support/fake-registry.ts';
import { writeFiles } from '../../../support/folders.ts';
import { droppedConnection, redirect, signInPage, startServer, tooManyRequests } from '../../../support/web-server.ts';
import { failure, load, notesOn, online, versionsOf } from './loading.ts';

const versions = { '1.0.0': '2021-01-01', '2.1.0': '2022-06-01', '2.0.0': '2022-01-01' };
const WHOLE = ['2.1.0', '2.0.0', '1.0.0'];
const branches = {
  main: { 'CHANGELOG.md': notesOn('2.1.0', '2.0.0') },
  'release/1.x': { 'CHANGELOG.md': notesOn('1.0.0') },
};

async function setUp(options: Parameters<typeof startRegistry>[1] = {}, published: Record<string, string> = versions) {
  const host = await startCodeHost('github', { 'moved/code': { branches } });
  const found = { versions: published, source: `${host.url}/moved/code` };
  const registry = await startRegistry({ 'acme/cloud': found, 'acme/network/cloud': found }, options);
  return { host, registry };
}

describe('the default registry', () => {
  test.each(['acme/cloud', 'acme/network/cloud'])('gives the dates and the repository of %s', async (name) => {
    const { host, registry } = await setUp();
    const settings = online({ ...registry.env, ...host.env });
    const snapshot = await load(`terraform:${name}`, settings);
    const history = await joinHistory(snapshot);
    expect(history.name).toBe(name);
    expect(history.versions.map(({ date }) => date)).toEqual(['2022-06-01', '2022-01-01', '2021-01-01']);
    expect(host.requests.filter(({ path }) => path.endsWith('/releases'))).toEqual([]);
    expect(await load(`terraform:${name}`, settings, { previous: snapshot })).toEqual(snapshot);
    expect(registry.requests.at(-1)?.status).toBe(304);
  });

  test('shows up a published version that has no notes', async () => {
    const { host, registry } = await setUp({}, { ...versions, '2.2.0': '2023-01-01' });
    const history = await joinHistory(await load('acme/cloud', online({ ...registry.env, ...host.env })));
    expect(diffHistory(history, '2.0.0', '2.2.0').gaps).toMatchObject([{ to: '2.2.0' }]);
  });

  test.each([{ status: 400 }, tooManyRequests, () => {}])(
    'need not answer at the undocumented endpoint, and may redirect: %j',
    async (fault) => {
      const { host, registry } = await setUp();
      registry.fail('/v2/', fault);
      registry.fail('/versions', redirect('/v1/providers/acme/cloud/versions?again'), 1);
      expect(
        await versionsOf(load('acme/cloud', online({ ...registry.env, ...host.env, RELNOTES_HTTP_TIMEOUT: '2' }))),
      ).toEqual(WHOLE);
    },
  );

  test.each([
    [undefined, failure('not-found', /registry.terraform.io has no provider acme\/cloud/)],
    [{ body: { versions: [] } }, failure('not-found', /has no provider/)],
    [tooManyRequests, failure('rate-limited', /in 10 minutes/)],
    [signInPage, failure('denied', /sign in/)],
    [droppedConnection, failure('network', /dropped/)],
  ])('may fail: %j', async (fault, expected) => {
    const { registry } = await setUp();
    registry.fail('/versions', fault);
    await expect(load('acme/cloud', online(registry.env))).rejects.toMatchObject(expected);
  });

  test('tells a missing repository from a missing provider', async () => {
    const { host, registry } = await setUp();
    host.fail('/', undefined);
    await expect(load('acme/cloud', online({ ...registry.env, ...host.env }))).rejects.toThrow(
      /^The repository of acme\/cloud could not be read.*moved\/code was not found/,
    );
  });
});

describe('a private registry', () => {
  async function setUpPrivate(flavour: 'plain' | 'opentofu' = 'plain') {
    const { tls, env } = await loopbackCertificate();
    const { host, registry } = await setUp({ flavour, token: 'hush', tls });
    const settings = online({ ...env, ...host.env });
    const credentials = JSON.stringify({ credentials: { [registry.host]: { token: 'hush' } } });
    writeFiles(settings.env.HOME!, { '.terraform.d/credentials.tfrc.json': credentials });
    return { host, registry, settings, tls, address: `terraform:${registry.host}/acme/network/cloud` };
  }

  test.each(['plain', 'opentofu'] as const)('is discovered, and alone gets its token: %s', async (flavour) => {
    const { host, settings, address } = await setUpPrivate(flavour);
    expect(await versionsOf(load(address, settings))).toEqual(WHOLE);
    expect(host.authorizations()).toEqual([]);
  });

  test('may serve a module as an archive', async () => {
    const { registry, settings, address } = await setUpPrivate();
    registry.fail('/download', { status: 204, headers: { 'x-terraform-get': './code//sub?archive=tgz' } });
    registry.fail('/2.1.0/code', { body: tarball(branches.main) });
    expect(await versionsOf(load(address, settings))).toEqual(['2.1.0', '2.0.0']);
  });

  test('that does not name the repository of a provider says so', async () => {
    const { settings, address } = await setUpPrivate();
    await expect(load(address.replace('/network', ''), settings)).rejects.toThrow(/does not say where the notes/);
  });

  test('gets no token when a project names it', async () => {
    const { registry, settings, address } = await setUpPrivate();
    await expect(load(address, settings, { untrusted: true })).rejects.toMatchObject(failure('denied', /no token/));
    expect(registry.authorizations()).toEqual([]);
  });

  test('cannot pass its token on to another host', async () => {
    const { registry, settings, address, tls } = await setUpPrivate();
    const other = await startServer(() => ({ status: 401 }), tls);
    registry.fail('.well-known', { body: { 'modules.v1': `${other.url}/modules/` } });
    await expect(load(address, settings)).rejects.toMatchObject({ code: 'denied' });
    expect(other.authorizations()).toEqual([]);
  });
});

test('a token is found for its own host, in the environment first', async () => {
  const settings = online({ TF_TOKEN_my__registry_example_com: 'from-env' });
  writeFiles(settings.env.HOME!, {
    '.tofurc':
      'credentials "my-registry.example.com" { token = "a" }\ncredentials "TF.example.com" {\n  token = "b"\n}\n',
  });
  const hosts = ['my-registry.example.com', 'my-registry_example.com', 'tf.example.com', 'example.com'];
  const tokens = await Promise.all(hosts.map(async (host) => (await hostConfig(host, settings)).token));
  expect(tokens).toEqual(['from-env', undefined, 'b', undefined]);
});
