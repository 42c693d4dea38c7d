import fc from 'fast-check';
import { expect, test } from 'vitest';
import { remoteOrigin } from '../../../../engine/sources/remote/address.ts';
import { knownRepository } from '../../../../engine/sources/remote/code-hosts/find-repository.ts';
import { knownHost } from '../../../../engine/sources/remote/code-hosts/hosts.ts';
import { placeOf, type HostKind } from '../../../../engine/sources/remote/code-hosts/place.ts';
import {
  conventionalRepository,
  registryPackage,
} from '../../../../engine/sources/remote/terraform/package-address.ts';
import { testSettings } from '../../../support/folders.ts';

test.each([
  ['acme.tools', 'galaxy', 'galaxy:acme.tools'],
  [' Galaxy:Acme.Tools ', 'galaxy', 'galaxy:acme.tools'],
  ['https://galaxy.ansible.com/ui/repo/published/acme/tools/docs/', 'galaxy', 'galaxy:acme.tools'],
  ['acme/cloud', 'terraform', 'terraform:acme/cloud'],
  ['registry.terraform.io/Acme/cloud', 'terraform', 'terraform:acme/cloud'],
  ['terraform:registry.opentofu.org/acme/cloud', 'terraform', 'opentofu:acme/cloud'],
  ['terraform:acme/network/cloud//modules/peering', 'terraform', 'terraform:acme/network/cloud'],
  ['opentofu:tf.example.com:8443/acme/cloud', 'terraform', 'terraform:tf.example.com:8443/acme/cloud'],
  ['https://registry.terraform.io/providers/acme/cloud/latest/docs', 'terraform', 'terraform:acme/cloud'],
  ['https://search.opentofu.org/module/acme/network/cloud/latest', 'terraform', 'opentofu:acme/network/cloud'],
  ['http://www.github.com/acme/dial.git/', 'repository', 'https://github.com/acme/dial'],
  ['github.com/acme/dial', 'repository', 'https://github.com/acme/dial'],
  ['git@github.com:acme/dial.git', 'repository', 'https://github.com/acme/dial'],
  ['https://github.com/acme/dial/issues/4?q=x#top', 'repository', 'https://github.com/acme/dial'],
  ['git::ssh://git@git.example.com:22/a/b.git//sub?ref=v1', 'repository', 'https://git.example.com/a/b.git'],
  ['https://github.com/a/b/blob/main/NEWS.md?plain=1#L3', 'url', 'https://github.com/a/b/blob/main/NEWS.md'],
  ['https://ann:hush@example.com/NEWS?at=2&private_token=hush', 'url', 'https://example.com/NEWS?at=2'],
  ['https://example.com/get?key=NEWS.md', 'url', 'https://example.com/get?key=NEWS.md'],
  ['git+https://oauth2:hush@gitlab.com/a/b/c.git', 'repository', 'https://gitlab.com/a/b/c'],
])('%s is the %s %s, which is its own address', (input, type, address) => {
  expect(remoteOrigin(input)).toEqual({ type, address });
  expect(remoteOrigin(address)).toEqual({ type, address });
});

test.each(['changelog.md', 'notes.pdf', 'docs/NEWS.txt', './a/b', 'a/b/c', 'C:\\notes', 'dial'])(
  '%s is no remote address',
  (input) => expect(remoteOrigin(input)).toBeUndefined(),
);

test.each(['galaxy:acme', 'galaxy:acme.tools:1.0.0', 'terraform:acme', 'terraform:../a/b', 'https://ann:hush@'])(
  '%s is refused without being repeated',
  (input) => expect(() => remoteOrigin(input)).toThrow(/^(?!.*hush).*(?:address is|not a valid URL)/),
);

test('any web address becomes one with no password, that stands for itself', () => {
  const hosts = fc.constantFrom('github.com', 'gitlab.com', 'codeberg.org', 'bitbucket.org', 'example.com');
  const parts = fc.oneof(fc.webSegment(), fc.constantFrom('-', 'blob', 'src', 'tree', 'x.git', 'NEWS.md', '%', '%2F'));
  const holds = fc.property(hosts, fc.array(parts), (host, path) => {
    const origin = remoteOrigin(`https://ann:hush@${host}/${path.join('/')}`)!;
    expect(origin.address).not.toContain('hush');
    expect(remoteOrigin(origin.address)).toEqual(origin);
  });
  fc.assert(holds, { seed: 4, numRuns: 2000 });
});

test.each<[HostKind, string, string | undefined]>([
  ['github', '/a/b/blob/release/2.x/NEWS', 'a/b file release/2.x/NEWS'],
  ['github', '/a/b/raw/refs/heads/main/My%20notes.md', 'a/b file main/My notes.md'],
  ['github', '/a/b/releases/tag/v1.0.0', 'a/b releases '],
  ['github', '/a/b/releases/download/v1/b.tar.gz', undefined],
  ['github', '/a', undefined],
  ['gitlab', '/a/b/c/-/tree/main/docs', 'a/b/c tree main/docs'],
  ['gitlab', '/a/b/c/blob/main/NEWS.md', 'a/b/c file main/NEWS.md'],
  ['gitlab', '/a/b/-/jobs/7/artifacts/raw/NEWS.md', undefined],
  ['gitea', '/a/b/src/tag/v1.2', 'a/b tree v1.2'],
  ['bitbucket', '/a/b/src/main/NEWS.md', 'a/b file main/NEWS.md'],
  ['bitbucket-server', '/users/ann/repos/b/browse/NEWS.md?at=refs%2Fheads%2Fv2', '~ann/b file v2/NEWS.md'],
])('on %s, %s is %s', (kind, page, expected) => {
  const { pathname, searchParams } = new URL(page, 'https://example.com');
  const place = placeOf(kind, pathname, searchParams);
  expect(place && `${place.project} ${place.view} ${place.rest.join('/')}`).toBe(expected);
});

test.each([
  ['https://github.com/a/b', { GITHUB_TOKEN: 't\n' }, 'https://api.github.com', 'Bearer t'],
  [
    'https://github.com/a/b',
    { GH_TOKEN: 't', GITHUB_SERVER_URL: 'https://github.com' },
    'https://api.github.com',
    'Bearer t',
  ],
  ['https://github.com/a/b', { GITHUB_TOKEN: 't', GITHUB_SERVER_URL: 'https://ghe.example' }, 'https://api.github.com'],
  ['https://ghe.example/a/b', { GITHUB_TOKEN: 't', GH_HOST: 'ghe.example' }, 'https://ghe.example/api/v3'],
  ['https://gitlab.com/a/b', { GITLAB_TOKEN: 't' }, 'https://gitlab.com/api/v4', 'Bearer t'],
  ['https://gitlab.com/a/b', { GITLAB_TOKEN: 't', GITLAB_HOST: 'git.example' }, 'https://gitlab.com/api/v4'],
  [
    'https://example.com/git/a/b',
    { GITLAB_TOKEN: 't', GITLAB_HOST: 'example.com/git/' },
    'https://example.com/git/api/v4',
    'Bearer t',
  ],
  ['https://git.example.org/a/b', { GITLAB_TOKEN: 't', GITLAB_HOST: 'git.example' }],
  ['http://git.example/a/b', { GITLAB_TOKEN: 't', GITLAB_HOST: 'git.example' }],
  ['https://codeberg.org/a/b', { FORGEJO_TOKEN: 't', GITEA_TOKEN: 't' }, 'https://codeberg.org/api/v1'],
  [
    'https://bitbucket.org/a/b',
    { BITBUCKET_EMAIL: 'e', BITBUCKET_API_TOKEN: 't' },
    'https://api.bitbucket.org/2.0',
    'Basic ZTp0',
  ],
])('a token is for one host: %s with %j', (url, env, api?: string, authorization?: string) => {
  const host = knownHost(new URL(url), env);
  expect([host?.api, host?.authorization]).toEqual([api, authorization]);
});

test.each([
  ['opentofu:acme/cloud', 'https://github.com/acme/terraform-provider-cloud'],
  ['terraform:acme/network/cloud', 'https://github.com/acme/terraform-cloud-network'],
  ['terraform:tf.example.com/acme/cloud', undefined],
])('by the naming rule, %s is at %s', (address, expected) => {
  expect(conventionalRepository(registryPackage(address)!)?.href).toBe(expected);
});

test("a file on GitHub's raw host is one in its repository", () => {
  const url = new URL('https://raw.githubusercontent.com/acme/dial/refs/heads/main/NEWS.md');
  expect(knownRepository(url, { settings: testSettings() })).toMatchObject({
    host: { web: 'https://github.com' },
    place: { project: 'acme/dial', view: 'file', rest: ['main', 'NEWS.md'] },
  });
});
