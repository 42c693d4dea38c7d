/** What a scanner sees of a project. It only ever reads. */

import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import { decodeFile } from '../../parsers/project/file-text.ts';
import type { Unread } from '../../parsers/project/model.ts';
import { YamlError } from '../../parsers/yaml-tree.ts';
import { checkpoint, type Task } from '../task.ts';
import { readFailure } from '../text-file.ts';
import type { FileTree, PathInfo, TreeEntry } from './file-tree.ts';
import { walk, type Listing, type WalkRules } from './walk.ts';

/** Throws a `RelnotesError` where the text cannot be read. The function's identity is the key of the cache. */
export type FileParser<Parsed> = (file: string, text: string) => Parsed | Promise<Parsed>;

/** Paths are relative to the project, with forward slashes. They need not be in the listing, and may start with `..`. */
export interface ProjectFiles {
  root: string;
  /** The project's own files. Tools' hidden folders, `node_modules` and Python environments are left out. */
  list(rules?: WalkRules): Promise<Omit<Listing, 'unread'>>;
  /** What is directly in a folder. Nothing, where there is no such folder in the repository. */
  entries(folder: string): Promise<TreeEntry[]>;
  /** Undefined where nothing is there. */
  info(file: string): Promise<PathInfo | undefined>;
  /** A look at a file that may be anything. It does not count as scanned, and is empty where it cannot be read. */
  peek(file: string): Promise<string>;
  /** Cached until the file changes, so callers must not change the result. A failure is reported as not checked. */
  parse<Parsed>(file: string, parser: FileParser<Parsed>): Promise<Parsed | undefined>;
}

export interface CachedFile {
  stamp: string;
  text: string;
  parsed: Map<FileParser<unknown>, { value: unknown } | { error: unknown }>;
}

/** What the scanners of one scan have looked at. */
export interface ScanLog {
  /** The files of the scan before. */
  earlier: ReadonlyMap<string, CachedFile>;
  read: Map<string, CachedFile>;
  consulted: Set<string>;
  failed: Set<string>;
}

/** What cannot be read is added to `unread`. */
export function projectFiles(tree: FileTree, log: ScanLog, unread: Unread[], task: Task): ProjectFiles {
  const folders = new Map<string, Promise<TreeEntry[]>>();
  const infos = new Map<string, Promise<PathInfo | undefined>>();
  const entriesOf = async (folder: string): Promise<TreeEntry[]> =>
    (await tree.info(folder)).outside ? [] : tree.entries(folder);

  async function load(file: string): Promise<CachedFile> {
    const { kind, real, outside, size, stamp } = await tree.info(file);
    log.consulted.add(real);
    if (outside) throw new RelnotesError('denied', 'It is outside the repository.');
    if (kind !== 'file') throw new RelnotesError('unreadable', 'It is not a regular file.');
    if (size > LIMITS.projectFileBytes) {
      const limit = `${LIMITS.projectFileBytes / MEGABYTE} MB`;
      throw new RelnotesError('too-large', `It is over the limit of ${limit} for a project's file.`);
    }
    const earlier = log.earlier.get(file);
    if (earlier?.stamp === stamp) return earlier;
    return { stamp, text: decodeFile(await tree.bytes(file), 'It'), parsed: new Map() };
  }

  async function parse<Parsed>(file: string, parser: FileParser<Parsed>): Promise<Parsed> {
    const cached = log.read.get(file) ?? (await load(file));
    log.read.set(file, cached);
    let outcome = cached.parsed.get(parser);
    try {
      outcome ??= { value: await parser(file, cached.text.replace(/\r(?!\n)/g, '\n')) };
    } catch (error) {
      outcome = { error };
    }
    cached.parsed.set(parser, outcome);
    if ('error' in outcome) throw outcome.error;
    return outcome.value as Parsed;
  }

  return {
    root: tree.root,
    async list(rules = {}) {
      const listing = await walk(tree, rules, task);
      for (const each of listing.unread) unread.push(each);
      return listing;
    },
    entries(folder) {
      log.consulted.add(folder);
      const entries = folders.get(folder) ?? entriesOf(folder).catch(() => []);
      folders.set(folder, entries);
      return entries;
    },
    info(file) {
      log.consulted.add(file);
      const info = infos.get(file) ?? tree.info(file).catch(() => undefined);
      infos.set(file, info);
      return info;
    },
    async peek(file) {
      await checkpoint(task);
      return (await load(file).catch(() => undefined))?.text ?? '';
    },
    async parse(file, parser) {
      const done = log.read.size;
      await checkpoint(task, done % 100 === 0 ? { message: 'Scanning the project', done } : undefined);
      log.consulted.add(file);
      try {
        return await parse(file, parser);
      } catch (error) {
        const line = error instanceof YamlError ? error.line : undefined;
        log.failed.add(file);
        unread.push({ file, line, reason: readFailure(error, 'It').message });
        return undefined;
      }
    },
  };
}
