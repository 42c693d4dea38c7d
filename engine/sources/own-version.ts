/** Which version a folder or a tarball is a copy of. */

import { compareVersions, newestFirst } from '../../parsers/version-order.ts';
import { parseYaml, yamlText } from '../../parsers/yaml-tree.ts';
import { readManifest } from './manifest.ts';
import { parseDocument } from './parse-document.ts';
import { readTree } from './read-tree.ts';
import type { Tree } from './tree.ts';

export function isSameVersion(own: string | undefined, version: string): boolean {
  return own !== undefined && compareVersions(own.replace(/^v/, ''), version.replace(/^v/, '')) === 0;
}

/** What a collection's manifest says, or the record that ansible-galaxy leaves in an installed role. */
export async function declaredVersion(tree: Tree): Promise<string | undefined> {
  const version = (await readManifest(tree))?.version;
  if (version) return version;
  const [installInfo] = parseYaml((await tree.read('meta/.galaxy_install_info')) ?? '');
  return yamlText(installInfo, 'version') || undefined;
}

/** A Terraform module has no manifest. A released copy is of the newest version in its changelog, with nothing above it. */
export async function releasedVersion(tree: Tree): Promise<string | undefined> {
  const declared = await declaredVersion(tree);
  if (declared) return declared;
  const { documents } = await readTree(tree, { name: 'This copy', fragments: false });
  const entries = await tree.list('');
  if (entries.every(({ name }) => documents.some(({ path }) => path.split('/')[0] === name))) return undefined;
  const changelogs = documents.filter(({ role }) => role === 'changelog' || role === 'release');
  const versions = changelogs.flatMap((document) => parseDocument(document, undefined).versions);
  if (versions.some(({ unreleased }) => unreleased)) return undefined;
  return newestFirst(versions, ({ version }) => version)[0]?.version;
}
