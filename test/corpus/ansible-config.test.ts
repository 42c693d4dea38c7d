/** Ansible's own commands say what a configuration means. */

import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { Settings } from '../../engine/settings.ts';
import { readAnsibleConfig } from '../../engine/sources/ansible-config.ts';
import { load, online } from '../engine/sources/remote/loading.ts';
import { loopbackCertificate } from '../support/certificate.ts';
import { writeFiles } from '../support/folders.ts';
import { realAnsible } from '../support/real-tools.ts';
import { startServer } from '../support/web-server.ts';

function configured(config: string, env = {}) {
  const settings = online({ ...env, LC_ALL: 'C.UTF-8' });
  writeFiles(settings.env.HOME!, { '.ansible.cfg': config });
  return settings;
}

function run(release: 8 | 13, command: string, args: string[], { env, cwd }: Settings) {
  return promisify(execFile)(path.join(realAnsible(release).bin, command), args, { env, cwd });
}

test.for<[string, object]>([
  ['collections_paths = ./old:~/more ; both\nroles_path: roles', {}],
  ['collections_path = new\nCollections_Paths = old', {}],
  ['collections_path = new\nroles_path = a#b', { ANSIBLE_COLLECTIONS_PATHS: '/old' }],
  ['home = /opt/ansible', { ANSIBLE_COLLECTIONS_PATHS: '/old', ANSIBLE_COLLECTIONS_PATH: '/new' }],
  ['[DEFAULT]\ncollections_path = $HOME/shared', {}],
])('the paths of %j are those of ansible-config', { timeout: 60_000 }, async ([lines, env]) => {
  const settings = configured(`[defaults]\n${lines}\n`, env);
  const dump: { name: string; value: unknown }[] = JSON.parse(
    (await run(8, 'ansible-config', ['dump', '--format=json'], settings)).stdout,
  );
  const valueOf = (name: string) => dump.find((each) => each.name === name)?.value;
  expect(await readAnsibleConfig(settings)).toMatchObject({
    collectionsPaths: valueOf('COLLECTIONS_PATHS'),
    rolesPaths: valueOf('DEFAULT_ROLES_PATH'),
  });
});

test.for([
  'server_list =\n  # ours\n  hub,\n  spare\nignore_certs = yes\n[galaxy_server.hub]\nurl = URL/api/ansible/repo\ntoken = a#b;c ; old\n[galaxy_server.spare]\nurl: URL/api\nusername = ann\npassword = x=y',
  'server_list = hub\n[galaxy_server.hub]\nURL = "URL/api/"\ntoken = \'quoted\'\nvalidate_certs = off',
  'server_list = hub\nignore_certs = yes\n[galaxy_server.hub]\nurl = URL/api/\nvalidate_certs = true',
  'server = URL\nignore_certs = 1',
])('the servers of %j are asked as ansible-galaxy asks them', { timeout: 60_000 }, async (lines) => {
  const server = await startServer(
    ({ path: asked }) => {
      if (asked.endsWith('/versions/')) return { body: { data: [], links: { next: null } } };
      return /\/api\/?$/.test(asked) ? { body: { available_versions: { v3: 'v3/' } } } : undefined;
    },
    (await loopbackCertificate()).tls,
  );
  const settings = configured(`[galaxy]\n${lines.replaceAll(/URL(?! =)/g, server.url)}\n`);
  // The collection is not there, so both commands fail once they have asked every server.
  async function asked(work: Promise<unknown>) {
    await expect(work).rejects.toThrow(/./);
    const requests = server.requests.splice(0).filter((request) => request.path.includes('/acme/pond/'));
    return [...new Set(requests.map((each) => `${each.path.split('/acme/')[0]} ${each.headers.authorization}`))].sort();
  }
  const theirs = await asked(run(13, 'ansible-galaxy', ['collection', 'download', '--no-deps', 'acme.pond'], settings));
  expect(await asked(load('acme.pond', settings))).toEqual(theirs);
  expect(theirs.length > 0).toBe(!lines.includes('validate_certs = true'));
});
