/** Where a project's files come from: the disk, or anything else that can answer these three questions. */

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

export interface TreeEntry {
  name: string;
  kind: 'file' | 'folder' | 'link';
}

export interface PathInfo {
  /** `other` is a device or a pipe, which might never end. */
  kind: 'file' | 'folder' | 'other';
  /** The path with its links resolved. */
  real: string;
  /** It lies where a scan may not read. */
  outside: boolean;
  size: number;
  /** Changes when the content does. */
  stamp: string;
}

/** Paths are relative to the project, with forward slashes, and may start with `..`. A failure is thrown. */
export interface FileTree {
  root: string;
  entries(folder: string): Promise<TreeEntry[]>;
  /** Follows links. */
  info(file: string): Promise<PathInfo>;
  bytes(file: string): Promise<Uint8Array>;
}

/** Files are small and many, and synchronous calls read them several times faster. A tree is for one scan. */
export function diskTree(root: string): FileTree {
  const realRoot = realpathSync.native(root);
  const repository = repositoryAround(realRoot);
  /** The paths that listings have shown to pass through no link, which spares resolving them. */
  const plain = new Set(['']);

  function resolve(file: string): Pick<PathInfo, 'real' | 'outside'> {
    const absolute = realpathSync.native(path.join(realRoot, file));
    const real = path.relative(realRoot, absolute).split(path.sep).join('/');
    // With no repository to bound it, a path may leave the project, but a link may not.
    return { real, outside: repository ? leaves(path.relative(repository, absolute)) : real !== file && leaves(real) };
  }

  return {
    root,
    async entries(folder) {
      const entries = readdirSync(path.join(realRoot, folder), { withFileTypes: true }).map((entry): TreeEntry => ({
        name: entry.name,
        kind: entry.isSymbolicLink() ? 'link' : entry.isDirectory() ? 'folder' : 'file',
      }));
      for (const { name, kind } of plain.has(folder) ? entries : [])
        if (kind !== 'link') plain.add(folder === '' ? name : `${folder}/${name}`);
      return entries;
    },
    async info(file) {
      const stats = statSync(path.join(realRoot, file));
      const { real, outside } = plain.has(file) ? { real: file, outside: false } : resolve(file);
      return {
        kind: stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other',
        real,
        outside,
        size: stats.size,
        stamp: `${stats.mtimeMs}:${stats.ctimeMs}:${stats.size}`,
      };
    },
    bytes: async (file) => readFileSync(path.join(realRoot, file)),
  };
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder;
  return path.dirname(folder) === folder ? undefined : repositoryAround(path.dirname(folder));
}

export function leaves(relative: string): boolean {
  return /^\.\.(?:[\\/]|$)/.test(relative) || path.isAbsolute(relative);
}
