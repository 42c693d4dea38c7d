import path from 'node:path';
import { unlessFailed } from '../../failure.ts';
import { decodeFile } from '../../text-file.ts';
import { followLinks, treeOfFiles, type Tree, type TreeEntry } from '../tree.ts';
import type { GitObject, Repository } from './repository.ts';

interface GitEntry {
  mode: string;
  id: string;
}

export const FOLDER_MODE = '40000';
export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** The files of one commit, read from the object store as they are asked for. `label` is for messages. */
export function gitTree(repository: Repository, commit: string, label: string): Tree {
  const folders = new Map<string, Map<string, GitEntry>>();

  async function entriesOf(folder: string): Promise<Map<string, GitEntry>> {
    let entries = folders.get(folder);
    if (!entries) {
      const own = folder === '' ? { mode: FOLDER_MODE, id: `${commit}^{tree}` } : await entryAt(folder);
      entries = own?.mode === FOLDER_MODE ? parseTree(await repository.object(own.id, label)) : new Map();
      for (const [name, { mode }] of entries) if (mode === SUBMODULE_MODE) entries.delete(name);
      folders.set(folder, entries);
    }
    return entries;
  }

  async function entryAt(file: string): Promise<GitEntry | undefined> {
    const { dir, base } = path.posix.parse(file);
    return (await entriesOf(dir)).get(base);
  }

  async function textOf(file: string, isWanted: (mode: string) => boolean): Promise<string | undefined> {
    const entry = await entryAt(file);
    const name = `${label}:${file}`;
    if (!entry || !isWanted(entry.mode)) return undefined;
    const { content } = await repository.object(entry.id, name);
    return entry.mode === LINK_MODE ? content.toString() : decodeFile(content, name);
  }

  return {
    list: async (folder) => [...(await entriesOf(folder))].map(([name, entry]) => treeEntry(name, entry)),
    async read(file) {
      const target = await followLinks(file, (each) => textOf(each, (mode) => mode === LINK_MODE));
      return textOf(target, (mode) => mode !== FOLDER_MODE);
    },
  };
}

/** What a bare repository has in place of a work tree. It is empty where HEAD names a branch that is not there. */
export async function headTree(repository: Repository): Promise<Tree> {
  const head = await unlessFailed(() => repository.object('HEAD', 'HEAD'));
  return head ? gitTree(repository, head.id, 'HEAD') : treeOfFiles([]);
}

/** A link's id stands for its target's name, not for the text that it leads to. */
function treeEntry(name: string, { mode, id }: GitEntry): TreeEntry {
  return { name, folder: mode === FOLDER_MODE, id: mode === LINK_MODE ? undefined : id };
}

/** A tree object is a row of `<mode> <name>\0<id as bytes>`. */
export function parseTree({ id, content }: GitObject): Map<string, GitEntry> {
  const entries = new Map<string, GitEntry>();
  const idBytes = id.length / 2;
  for (let start = 0, end = content.indexOf(0); end !== -1; end = content.indexOf(0, start)) {
    const space = content.indexOf(' ', start);
    const mode = content.toString('latin1', start, space);
    const name = content.toString('utf8', space + 1, end);
    start = end + 1 + idBytes;
    entries.set(name, { mode, id: content.toString('hex', end + 1, start) });
  }
  return entries;
}
