/** Real histories, served by loopback stand-ins for the remote services. */

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { diffHistory } from '../../engine/history/diff.ts';
import { joinHistory } from '../../engine/history/join.ts';
import type { Snapshot } from '../../engine/sources/snapshot.ts';
import { load, online } from '../engine/sources/remote/loading.ts';
import { corpusPath } from '../support/corpus.ts';
import { startCodeHost } from '../support/fake-code-host.ts';
import { startGalaxy } from '../support/fake-galaxy.ts';
import { startRegistry } from '../support/fake-registry.ts';
import { tempFolder } from '../support/folders.ts';
import { git } from '../support/git.ts';

const MAJORS = [8, 9, 10, 11, 12];

function generalBranches() {
  const cwd = tempFolder();
  git(cwd, ['clone', '--bare', corpusPath('community.general.bundle'), '.']);
  const show = (object: string) => execFileSync('git', ['show', object], { cwd, encoding: 'utf8', maxBuffer: 2 ** 26 });
  const filesOf = (branch: string) =>
    Object.fromEntries(['CHANGELOG.rst', 'changelogs/changelog.yaml'].map((file) => [file, show(`${branch}:${file}`)]));
  return Object.fromEntries(['main', ...MAJORS.map((major) => `stable-${major}`)].map((name) => [name, filesOf(name)]));
}

function publishedFrom(branches: ReturnType<typeof generalBranches>) {
  const versions = Object.values(branches).flatMap((files) =>
    [...files['CHANGELOG.rst']!.matchAll(/^v(\d\S+)$/gm)].map(([, version]) => [version, { files }]),
  );
  return Object.fromEntries(versions);
}

async function upgradeFrom8To12(snapshot: Snapshot) {
  const { complete, entries } = diffHistory(await joinHistory(snapshot), '8.6.11', '12.4.0');
  const count = (kind: string) => entries.filter(({ entry }) => entry.kind === kind).length;
  return { complete, breaking: count('breaking'), removed: count('removed'), problems: snapshot.problems };
}

const UPGRADE = { complete: true, breaking: 11, removed: 53, problems: [] };

test('community.general is whole from its repository', async () => {
  const host = await startCodeHost('github', { 'ansible/general': { branches: generalBranches() } });
  expect(await upgradeFrom8To12(await load(`${host.url}/ansible/general`, online(host.env)))).toEqual(UPGRADE);
});

test('community.general is whole from one tarball for each major', async () => {
  const galaxy = await startGalaxy({ 'community.general': publishedFrom(generalBranches()) });
  expect(await upgradeFrom8To12(await load('community.general', online(galaxy.env)))).toEqual(UPGRADE);
  expect(galaxy.downloads()).toHaveLength(MAJORS.length);
});

test('a load for a range gives the diff that the whole history gives', { timeout: 300_000 }, async () => {
  const branches = generalBranches();
  const host = await startCodeHost('github', { 'ansible/general': { branches } });
  const galaxy = await startGalaxy({ 'community.general': publishedFrom(branches) });
  const settings = online({ ...host.env, ...galaxy.env });
  const ranges = [
    { from: '8.2.0', to: '8.6.11' },
    { from: '8.6.11', to: '9.5.0' },
    { from: '9.5.13', to: '10.0.0' },
    { from: '11.1.0', to: '10.7.3' },
    { from: '11.4.0', to: 'latest' },
  ];
  for (const address of ['community.general', `${host.url}/ansible/general`]) {
    const whole = await joinHistory(await load(address, settings));
    for (const range of ranges) {
      const [limited, expected] = [await joinHistory(await load(address, settings, { range })), whole].map(
        (history) => {
          const { complete, versions, entries, alreadyHad } = diffHistory(history, range.from, range.to);
          return { complete, versions, ids: [...entries, ...alreadyHad].map(({ entry }) => entry.id) };
        },
      );
      expect(limited).toEqual(expected);
    }
  }
});

test('the google provider is whole from its registry', async () => {
  const root = corpusPath('terraform-provider-google');
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(?:md|markdown)$/.test(file))
    .map((file) => [file.replaceAll(path.sep, '/'), readFileSync(path.join(root, file), 'utf8')]);
  const host = await startCodeHost('github', { 'hashicorp/google': { branches: { main: Object.fromEntries(files) } } });
  const source = `${host.url}/hashicorp/google`;
  const registry = await startRegistry({ 'hashicorp/google': { versions: { '7.45.0': '2026-08-01' }, source } });

  const history = await joinHistory(await load('hashicorp/google', online({ ...host.env, ...registry.env })));
  const { complete, entries, guides } = diffHistory(history, '1.20.0', '7.45.0');
  expect(complete).toBe(true);
  expect(guides.length).toBeGreaterThan(0);
  expect(
    entries.filter(({ entry: { kind }, version }) => kind === 'breaking' && version === '3.0.0-beta.1'),
  ).toHaveLength(109);
});
