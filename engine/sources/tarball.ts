/** A tarball is read in memory and never extracted, so its paths and links cannot touch the disk. */

import { createHash } from 'node:crypto';
import path from 'node:path';
import { Parser } from 'tar/parse';
import type { ReadEntry } from 'tar/read-entry';
import { checkFileSize } from '../../parsers/decode-text.ts';
import { messageOf, RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import { checkpoint, type Task } from '../task.ts';
import { decodeFile } from '../text-file.ts';
import { checkFileCount, followLinks, subtree, treeOfFiles, type Tree } from './tree.ts';

interface Member {
  size: number;
  /** Empty for a file that is too large to be read. */
  chunks: Buffer[];
  link?: string;
}

/** Small, because one step can unpack to a thousand times its size. */
const STEP_BYTES = 16 * 1024;

/** What is skipped takes time and no memory, so there may be this many times as much of it. */
const SKIPPED_ALLOWANCE = 4;

/** Takes a gzipped or plain tar, with or without one folder around it all. `name` is for messages. Paths that `wanted` does not match are skipped. */
export async function tarballTree(bytes: Uint8Array, name: string, task: Task = {}, wanted?: RegExp): Promise<Tree> {
  checkArchiveSize(bytes.length, name);
  const members = await readMembers(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), name, task, wanted);
  const files = [...members.keys()].map((file) => ({ path: file }));
  const tree = treeOfFiles(files, async (file) => {
    const member = members.get(await followLinks(file, async (each) => members.get(each)?.link));
    if (!member) return undefined;
    checkFileSize(member.size, file);
    return decodeFile(Buffer.concat(member.chunks), file);
  });
  const [first, ...others] = await tree.list('');
  return first?.folder && others.length === 0 ? subtree(tree, first.name) : tree;
}

export function checkArchiveSize(bytes: number, name: string): void {
  if (bytes > LIMITS.archiveBytes) throw overLimit(name, LIMITS.archiveBytes, 'a tarball');
}

/** `expected` is the SHA-256 that a registry gives, if it gives one. */
export function checkChecksum(bytes: Uint8Array, expected: string | null | undefined, name: string): void {
  if (expected && createHash('sha256').update(bytes).digest('hex') !== expected.toLowerCase()) {
    throw new RelnotesError('unreadable', `${name} does not match its checksum, so it was not read.`);
  }
}

async function readMembers(bytes: Buffer, name: string, task: Task, wanted?: RegExp): Promise<Map<string, Member>> {
  const members = new Map<string, Member>();
  const parser = new Parser({ strict: true, maxDecompressionRatio: Infinity });
  let count = 0;
  let unpacked = 0;
  let ended = false;
  let failure: unknown;

  const tally = (size: number): void => {
    count++;
    unpacked += size;
  };
  parser.on('error', (error: unknown) => (failure ??= error));
  parser.on('eof', () => (ended = true));
  parser.on('meta', (text: string) => tally(text.length));
  parser.on('ignoredEntry', (entry: ReadEntry) => tally(entry.size));
  parser.on('entry', (entry: ReadEntry) => {
    const isWanted = wanted?.test(entry.path) ?? true;
    tally(isWanted ? entry.size : entry.size / SKIPPED_ALLOWANCE);
    if (entry.path.startsWith('/') || entry.path.split(/[\\/]/).includes('..')) {
      failure ??= new Error(`the path ${entry.path} leads out of it`);
    } else if (entry.type !== 'Directory' && isWanted) {
      members.set(path.posix.normalize(entry.path), memberOf(entry));
    }
    entry.resume();
  });

  for (let done = 0; done < bytes.length && !ended && !failure; done += STEP_BYTES) {
    parser.write(bytes.subarray(done, done + STEP_BYTES));
    if (unpacked > LIMITS.unpackedBytes) throw overLimit(name, LIMITS.unpackedBytes, 'an unpacked tarball');
    checkFileCount(count, name);
    await checkpoint(task);
  }
  if (failure || !ended) {
    const reason = failure ? messageOf(failure) : 'it ends too soon';
    throw new RelnotesError('unreadable', `${name} is not a tarball that can be read (${reason}).`);
  }
  return members;
}

function memberOf(entry: ReadEntry): Member {
  const member: Member = { size: entry.size, chunks: [] };
  if (entry.type === 'SymbolicLink') member.link = entry.linkpath;
  // A hard link names its target from the root of the archive.
  if (entry.type === 'Link') member.link = path.posix.relative(path.posix.dirname(entry.path), entry.linkpath ?? '');
  if (entry.size <= LIMITS.fileBytes) entry.on('data', (chunk) => member.chunks.push(chunk));
  return member;
}

function overLimit(name: string, limit: number, what: string): RelnotesError {
  return new RelnotesError('too-large', `${name} is over the limit of ${limit / MEGABYTE} MB for ${what}.`);
}
