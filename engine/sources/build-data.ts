/** The Ansible package's build data: a folder for each major, with its notes and a `.deps` file for each release. */

import { releaseNumbers } from '../../parsers/version-order.ts';
import { DEPS_FILE } from './declared-requirements.ts';
import { hasMajorOf } from './remote/range.ts';
import type { Release, VersionRange } from './snapshot.ts';
import { subtree, type Tree, type TreeEntry } from './tree.ts';

const MAJOR_FOLDER = /^(?:\d+|2\.10)$/;

export function depsFile(version: string): string {
  return `ansible-${version}.deps`;
}

/** The folder that has the `.deps` file of `version`. */
export async function buildDataAt(tree: Tree, version: string): Promise<Tree | undefined> {
  const [major = 0] = releaseNumbers(version);
  for (const folder of ['', major === 2 ? '2.10' : String(major)]) {
    if ((await tree.list(folder)).some(({ name }) => name === depsFile(version))) return subtree(tree, folder);
  }
  return undefined;
}

/** The final releases, of every major. Empty where the tree is no build data. */
export async function buildDataReleases(tree: Tree): Promise<Release[]> {
  const releases: Release[] = [];
  for (const { name } of (await tree.list('')).filter(isMajorFolder)) {
    for (const entry of await tree.list(name)) {
      if (DEPS_FILE.test(entry.name))
        releases.push({ version: entry.name.slice('ansible-'.length, -'.deps'.length), date: null });
    }
  }
  return releases;
}

/** Leaves out the majors that are not in `range`, and each Markdown rendering of an RST file. Each is about a megabyte. */
export function buildDataFor(tree: Tree, range: VersionRange | undefined): Tree {
  return {
    read: (file) => tree.read(file),
    async list(folder) {
      const entries = await tree.list(folder);
      const names = new Set(entries.map(({ name }) => name));
      return entries.filter((entry) =>
        folder === ''
          ? !isMajorFolder(entry) || hasMajorOf(range, entry.name)
          : !(entry.name.endsWith('.md') && names.has(entry.name.replace(/md$/, 'rst'))),
      );
    },
  };
}

function isMajorFolder({ name, folder }: TreeEntry): boolean {
  return folder && MAJOR_FOLDER.test(name);
}
