import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readAnsibleConfig } from '../../../engine/sources/ansible-config.ts';
import { discover } from '../../../engine/sources/discover.ts';
import { tempFolder, testSettings, type Files } from '../../support/folders.ts';
import { manifestOf } from '../../support/local-sources.ts';

/** `home` and `project` are folders of `files`. What is really installed on this machine is left out. */
async function discovered(files: Files, project?: string) {
  const root = tempFolder(files);
  const settings = testSettings({ cwd: root, env: { HOME: path.join(root, 'home') } });
  const found = (await discover(project, settings)).filter(({ address }) => address.startsWith(root));
  return found.map(({ name, version, address }) => [name, version, path.relative(root, address).replaceAll('\\', '/')]);
}

test("finds collections and roles in the user's own folders and in Python's", async () => {
  const python = 'home/.local/lib/python3.12/site-packages/ansible_collections/acme/tea';
  const files = {
    [`${python}/MANIFEST.json`]: manifestOf('acme.tea', '1.0.0'),
    'home/.ansible/collections/ansible_collections/acme/tea/MANIFEST.json': manifestOf('acme.tea', '2.0.0'),
    'home/.ansible/collections/ansible_collections/acme.tea-2.0.0.info/GALAXY.yml': '',
    'home/.ansible/roles/acme.pot/CHANGELOG.md': '',
    'home/.ansible/roles/acme.pot/tasks/main.yml': '',
    'home/.ansible/roles/acme.pot/meta/.galaxy_install_info': 'version: v1.10\n',
    'home/.ansible/roles/no_notes/tasks/main.yml': '',
  };
  expect(await discovered(files)).toEqual([
    ['acme.tea', '2.0.0', 'home/.ansible/collections/ansible_collections/acme/tea'],
    ['acme.tea', '1.0.0', python],
    ['acme.pot', '1.10', 'home/.ansible/roles/acme.pot'],
  ]);
});

test("finds a project's collections, in the order in which Ansible looks", async () => {
  const files = {
    'project/ansible.cfg': '[defaults]\ncollections_path = ../shared:vendor ; two places\n',
    'project/CHANGELOG.md': '',
    'project/vendor/ansible_collections/acme/tea/MANIFEST.json': manifestOf('acme.tea', '1.0.0'),
    'project/collections/ansible_collections/acme/tea/galaxy.yml': '{ namespace: acme, name: tea, version: 3.0.0 }',
    'shared/ansible_collections/acme/tea/MANIFEST.json': manifestOf('acme.tea', '2.0.0'),
    'home/.ansible/collections/ansible_collections/acme/cups/MANIFEST.json': manifestOf('acme.cups', '1.0.0'),
  };
  expect((await discovered(files, 'project')).map(([, version]) => version)).toEqual(['3.0.0', '2.0.0', '1.0.0']);
});

test('finds the modules and providers that came with notes', async () => {
  const data = 'project/live/.terraform';
  const provider = `${data}/providers/registry.terraform.io/acme/tea/4.1.0/linux_amd64`;
  const Modules = [
    { Key: '', Source: '', Dir: '.' },
    { Key: 'net', Source: 'registry.terraform.io/acme/net/aws//modules/peer', Version: '5.1.0' },
    { Key: 'pot', Source: 'git::https://me:secret@example.org/acme/pot.git?ref=v1.2.0' },
    { Key: 'bare', Source: 'acme/bare/aws', Version: '1.0.0' },
    { Key: '../../../../elsewhere', Source: 'acme/out/aws', Version: '1.0.0' },
  ];
  const files = {
    'project/live/CHANGELOG.md': '',
    [`${data}/modules/modules.json`]: JSON.stringify({ Modules }),
    [`${data}/modules/net/CHANGELOG.md`]: '',
    [`${data}/modules/pot/CHANGELOG.md`]: '',
    [`${data}/modules/bare/main.tf`]: '',
    [`${provider}/CHANGELOG.md`]: '',
    'elsewhere/CHANGELOG.md': '',
  };
  expect(await discovered(files, 'project')).toEqual([
    ['acme/net/aws', '5.1.0', `${data}/modules/net`],
    ['example.org/acme/pot', '1.2.0', `${data}/modules/pot`],
    ['acme/tea', '4.1.0', provider],
  ]);
});

test('says that a project does not exist', async () => {
  await expect(discovered({}, 'project')).rejects.toMatchObject({ code: 'not-found' });
});

describe('ansible.cfg', () => {
  const hub = (url: string) => `[galaxy_server.hub]\nurl = ${url}\n`;

  test("is a project's only where the project is named", async () => {
    const cwd = tempFolder({ 'ansible.cfg': hub('theirs'), 'home/.ansible.cfg': hub('mine') });
    const settings = testSettings({ cwd, env: { HOME: path.join(cwd, 'home') } });
    expect((await readAnsibleConfig(settings)).get('galaxy_server.hub', 'url')).toBe('mine');
    expect((await readAnsibleConfig(settings, cwd)).get('galaxy_server.hub', 'url')).toBe('theirs');
  });

  test('keeps comment marks that are part of a value', async () => {
    const cwd = tempFolder({ 'ansible.cfg': '[hub]\npassword: hu#sh;now ; secret\n# password = old\n' });
    expect((await readAnsibleConfig(testSettings(), cwd)).get('hub', 'password')).toBe('hu#sh;now');
  });

  test('gives way to the environment, and has its paths expanded', async () => {
    const cwd = tempFolder({ 'etc/ansible.cfg': '[defaults]\ncollections_path = a\nroles_path = ~/r:$SITE/r:r\n' });
    const env = { HOME: cwd, SITE: 'site', ANSIBLE_CONFIG: 'etc', ANSIBLE_COLLECTIONS_PATH: 'b/ansible_collections' };
    expect(await readAnsibleConfig(testSettings({ cwd, env }))).toMatchObject({
      collectionsPaths: [path.join(cwd, 'b')],
      rolesPaths: [path.join(cwd, 'r'), path.join(cwd, 'etc/site/r'), path.join(cwd, 'etc/r')],
    });
  });
});
