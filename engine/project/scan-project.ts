/** Runs scanners over a project. */

import { statSync } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import type { ScanResult, Unread } from '../../parsers/project/model.ts';
import { userPath, type Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { readFailure } from '../text-file.ts';
import { diskTree, type FileTree } from './file-tree.ts';
import { projectFiles, type CachedFile, type ProjectFiles, type ScanLog } from './project-files.ts';
import { unsupportedFiles } from './unsupported.ts';
import { walk } from './walk.ts';

export type Scanner<Result extends ScanResult = ScanResult> = (files: ProjectFiles) => Promise<Result>;

export interface ScannedProject<Results extends readonly ScanResult[] = ScanResult[]> {
  root: string;
  /** One for each scanner, in order. Its `unread` includes the files that it asked for and could not read. */
  results: Results;
  /** The `unread` of all the results, each once, and the files of tools that no scanner reads. */
  unread: Unread[];
  filesScanned: number;
  /** The paths that were read or looked for, relative to the root. Some may start with `..`, or not exist. */
  consulted: string[];
  /** As it is on disk, with its byte-order mark and line ends. Spans count in it. */
  textOf(file: string): string | undefined;
}

type Scanners<Results extends readonly ScanResult[]> = { readonly [Index in keyof Results]: Scanner<Results[Index]> };

interface Remembered {
  root: string;
  files: ReadonlyMap<string, CachedFile>;
  consulted: Set<string>;
}

/** The files of the last project and of its repository, so that another target or one edit costs no parsing of the rest. */
let last: Remembered[] = [];
const lastAt = (root: string): Remembered | undefined => last.find((each) => each.root === root);

export async function scanProject<const Results extends readonly ScanResult[]>(
  typed: string,
  scanners: Scanners<Results>,
  settings: Settings,
  task: Task,
): Promise<ScannedProject<Results>> {
  return scanTree(diskTree(projectFolder(typed, settings)), scanners, task);
}

export async function scanTree<const Results extends readonly ScanResult[]>(
  source: FileTree,
  scanners: Scanners<Results>,
  task: Task,
): Promise<ScannedProject<Results>> {
  const tree = listingOnce(source);
  const { root } = tree;
  const earlier = lastAt(root)?.files ?? new Map();
  const log: ScanLog = { earlier, read: new Map(), consulted: new Set(), failed: new Set() };
  const results: ScanResult[] = [];
  for (const scan of scanners) {
    const unread: Unread[] = [];
    const result = await scan(projectFiles(tree, log, unread, task));
    results.push({ ...result, unread: distinct([...unread, ...result.unread]) });
  }
  const { read, consulted, failed } = log;
  const hasSupported = results.some(({ found, dependencies }) => found ?? dependencies.length > 0);
  const unsupported = unsupportedFiles((await walk(tree, {}, task)).files, hasSupported);
  last = [{ root, files: read, consulted }, ...last.filter((each) => each.root !== root).slice(0, 1)];
  return {
    root,
    results: results as readonly ScanResult[] as Results,
    unread: distinct([...results.flatMap(({ unread }) => unread), ...unsupported]),
    filesScanned: [...read.keys()].filter((file) => !failed.has(file)).length,
    consulted: [...consulted],
    textOf: (file) => read.get(file)?.text,
  };
}

/** The absolute paths outside a project's folder on which its last scan depends. Some may not exist. */
export function watchedPaths(root: string): string[] {
  const consulted = [...(lastAt(root)?.consulted ?? [])];
  return consulted.filter((file) => file.startsWith('..')).map((file) => path.join(root, file));
}

/** For further files on which the project's report depends. */
export function addConsulted(root: string, files: string[]): void {
  for (const file of files) lastAt(root)?.consulted.add(file);
}

/** Whether the last scan of this project read the file. */
export function wasScanned(root: string, file: string): boolean {
  return lastAt(root)?.files.has(file) ?? false;
}

/** Each scanner walks the project by its own rules. */
function listingOnce(tree: FileTree): FileTree {
  const folders = new Map<string, ReturnType<FileTree['entries']>>();
  return {
    root: tree.root,
    info: (file) => tree.info(file),
    bytes: (file) => tree.bytes(file),
    entries(folder) {
      const entries = folders.get(folder) ?? tree.entries(folder);
      folders.set(folder, entries);
      return entries;
    },
  };
}

function distinct(unread: Unread[]): Unread[] {
  return [...new Map(unread.map((each) => [`${each.file}:${each.line}:${each.reason}`, each])).values()];
}

function projectFolder(typed: string, settings: Settings): string {
  const root = userPath(typed, settings);
  try {
    if (statSync(root).isDirectory()) return root;
  } catch (error) {
    throw readFailure(error, root);
  }
  throw new RelnotesError('usage', `${root} is a file. Give the folder of the project.`);
}
