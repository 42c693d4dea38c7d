/** Where notes and versions come from, and what is said when they cannot be had. */

import { expect, test } from 'vitest';
import { openLibrary } from '../../../engine/library/library.ts';
import { startCodeHost } from '../../support/fake-code-host.ts';
import { startGalaxy } from '../../support/fake-galaxy.ts';
import { tempFolder, testSettings } from '../../support/folders.ts';
import { collectionNotes, impactOf, levelsOf, POND_REQUIREMENT, pondFiles } from '../../support/impact.ts';
import { changelogOf, manifestOf } from '../../support/local-sources.ts';

const FIRST = { '1.0.0': { bugfixes: ['pump - prime faster.'] } };
const OLD = pondFiles('1.0.0', collectionNotes(FIRST), ['modules/pump']);
const NEW = pondFiles(
  '2.0.0',
  collectionNotes({ ...FIRST, '2.0.0': { removed_features: ['pump - removed the ``flow`` option.'] } }),
  ['modules/pump'],
);

const PROJECT = { ...POND_REQUIREMENT, 'tasks/main.yml': '- acme.pond.pump: flow=3' };
const VENDORED = {
  ...PROJECT,
  ...Object.fromEntries(
    Object.entries({
      ...OLD,
      'MANIFEST.json': manifestOf('acme.pond', '1.0.0'),
      'roles/a/tasks/main.yml': '- acme.pond.pump: flow=4',
    }).map(([file, text]) => [`collections/ansible_collections/acme/pond/${file}`, text]),
  ),
};

test('a dependency with no notes is not checked, and says why', async () => {
  const { dependencies } = await impactOf(PROJECT);
  expect(dependencies).toMatchObject([
    { from: '1.0.0', complete: false, findings: [], notChecked: expect.stringMatching(/No release notes.*offline/i) },
  ]);
});

test('takes notes from the library by name', async () => {
  const settings = testSettings();
  const { sources } = await openLibrary(settings).add([tempFolder(NEW)]);
  const report = await impactOf(PROJECT, {}, settings);
  expect(levelsOf(report)).toEqual(['affected 1']);
  expect(report.dependencies[0]).toMatchObject({
    source: sources[0]?.id,
    complete: true,
    newestAllowed: '1.0.0',
    newest: '2.0.0',
  });
});

test('a vendored copy alone never passes for "nothing newer"', async () => {
  for (const to of [{}, { 'acme.pond': '2.0.0' }] as Record<string, string>[]) {
    const { dependencies } = await impactOf(VENDORED, { to });
    expect(dependencies).toMatchObject([
      { fromBasis: expect.stringContaining('installed in collections/'), complete: false, useCount: 1 },
    ]);
    expect(dependencies[0]?.gaps[0]?.fill).toBe('galaxy:acme.pond');
  }
});

test('goes upstream where a vendored copy does not reach the target', async () => {
  const galaxy = await startGalaxy({ 'acme.pond': { '1.0.0': { files: OLD }, '2.0.0': { files: NEW } } });
  const report = await impactOf(VENDORED, {}, testSettings({ offline: false, env: galaxy.env }));
  expect(report.dependencies).toMatchObject([{ to: '2.0.0', complete: true }]);
  expect(levelsOf(report)).toEqual(['affected 1']);
});

test('sends no token to an address that the project names', async () => {
  const changelog = '## 2.0.0\n### Removed\n- Removed the `depth` variable.\n## 1.0.0\n- First.';
  const host = await startCodeHost('gitea', { 'acme/pond': { branches: { main: { 'CHANGELOG.md': changelog } } } });
  const main = `module "a" {\n  source = "git::${host.url}/acme/pond.git?ref=v1.0.0"\n  depth = 2\n}`;
  const env = { ...host.env, FORGEJO_TOKEN: 'private' };
  expect(levelsOf(await impactOf({ 'main.tf': main }, {}, testSettings({ offline: false, env })))).toEqual([
    'affected 3',
  ]);
  expect(host.authorizations()).toEqual([]);
});

test.each([
  ['a URL that the user has not configured', (url: string) => url, false],
  ['the URL of a configured server', (url: string) => url, true],
  ['the id of a configured server', () => 'hub', true],
])("asks only a requirement's own source, with its token or none: %s", async (_, sourceOf, isConfigured) => {
  const collections = { 'acme.pond': { '1.0.0': { files: OLD }, '2.0.0': { files: NEW } } };
  const [other, hub] = [await startGalaxy(collections), await startGalaxy(collections)];
  const env = {
    ANSIBLE_GALAXY_SERVER_LIST: isConfigured ? 'other,hub' : 'other',
    ANSIBLE_GALAXY_SERVER_OTHER_URL: `${other.url}/api/`,
    ANSIBLE_GALAXY_SERVER_OTHER_TOKEN: 'for-other',
    ANSIBLE_GALAXY_SERVER_HUB_URL: `${hub.url}/api/`,
    ANSIBLE_GALAXY_SERVER_HUB_TOKEN: 'for-hub',
  };
  const requirements = `collections:\n  - { name: acme.pond, version: 1.0.0, source: '${sourceOf(hub.url)}' }`;
  const project = { ...PROJECT, 'requirements.yml': requirements };
  const report = await impactOf(project, {}, testSettings({ offline: false, env }));

  expect(levelsOf(report)).toEqual(['affected 1']);
  expect(other.requests).toEqual([]);
  expect(new Set(hub.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([isConfigured ? 'Token for-hub' : undefined]),
  );
});

const provider = (version: string) =>
  `provider "pond" {\n  version = "${version}"\n}\nresource "pond_pump" "a" {\n  flow = 1\n}\n`;
const pondNotes = () => ({
  pond: tempFolder({
    'CHANGELOG.md': `## 3.0.0\n- Newer.\n## 2.0.0\n### Removed\n- resource/pond_pump: Remove \`flow\`\n${changelogOf('1.2.0', '1.1.0')}`,
  }),
});

test.each([
  ['~> 1.1', { from: '1.2.0', fromBasis: 'highest match of ~> 1.1, as there is no lock file', complete: true }],
  ['~> 0.4', { from: '0.4', complete: false }],
  ['5.0.0', { from: '5.0.0', complete: false }],
  ['^1.1', { from: null, complete: false, unchecked: [expect.stringContaining('constraint is not valid')] }],
])('starts the constraint %s from %j', async (constraint, expected) => {
  expect((await impactOf({ 'main.tf': provider(constraint) }, { notes: pondNotes() })).dependencies[0]).toMatchObject(
    expected,
  );
});

test('a root that is past a new default is not hit by it', async () => {
  const changelog = `## 2.0.0\nBREAKING CHANGES:\n\n* resource/pond_pump: The default of \`speed\` is now 2\n${changelogOf('1.1.0')}`;
  const { dependencies } = await impactOf(
    { 'old/main.tf': provider('1.1.0'), 'new/main.tf': provider('2.0.0') },
    { notes: { pond: tempFolder({ 'CHANGELOG.md': changelog }) } },
  );
  expect(dependencies[0]).toMatchObject({
    from: '1.1.0',
    findings: [{ level: 'affected', uses: [{ file: 'old/main.tf' }] }],
  });
});

test('refuses a name or a version that does not exist', async () => {
  const project = { 'main.tf': provider('1.1.0') };
  await expect(impactOf(project, { to: { lake: '2.0.0' } })).rejects.toThrow(
    /no dependency named lake. It has hashicorp\/pond/,
  );
  await expect(impactOf(project, { notes: pondNotes(), to: { pond: '1.1.7' } })).rejects.toThrow(
    /nearest are 1.1.0 and 1.2.0/,
  );
});
