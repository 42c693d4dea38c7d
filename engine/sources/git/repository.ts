/**
 * Reads a repository that may be someone else's. Its configuration can name programs, so only three plumbing commands
 * are run. None looks at the work tree or the index, runs a hook or filter, or is allowed to fetch.
 */

import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import path from 'node:path';
import { checkFileSize } from '../../../parsers/decode-text.ts';
import { RelnotesError } from '../../../parsers/errors.ts';
import { LIMITS } from '../../../parsers/limits.ts';
import { cached } from '../../../parsers/remember.ts';
import { keyedMutex } from '../../keyed-mutex.ts';
import { systemCode } from '../../text-file.ts';
import type { LoadContext } from '../snapshot.ts';

export interface GitRef {
  /** `refs/tags/1.0.0` */
  name: string;
  /** An annotated tag is peeled. */
  commit: string;
  /** Of the commit, as YYYY-MM-DD: a tag may have been made long after. */
  date: string | null;
}

export interface GitObject {
  id: string;
  content: Buffer;
}

export interface Repository {
  refs(): Promise<GitRef[]>;
  /** `revision` has no white space in it. `name` is for messages. Reads take turns. */
  object(revision: string, name: string): Promise<GitObject>;
}

export interface CommitGraph extends Repository {
  /** Of two commit ids. Undefined where the clone has no commit that they share. */
  mergeBase(one: string, other: string): Promise<string | undefined>;
}

/** Nothing that git does here takes this long, unless the configuration includes a pipe. */
const SILENCE_MS = 10_000;

const REF_FORMAT = '%(refname) %(objectname) %(*objectname) %(committerdate:short) %(*committerdate:short)';

export async function withRepository<Result>(
  gitFolder: string,
  context: LoadContext,
  work: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  return withRepositories(context, (open) => work(open(gitFolder)));
}

/** For work that finds further repositories as it goes, such as submodules. */
export async function withRepositories<Result>(
  context: LoadContext,
  work: (open: (gitFolder: string) => CommitGraph) => Promise<Result>,
): Promise<Result> {
  const opened = new Map<string, ReturnType<typeof openRepository>>();
  try {
    return await work((gitFolder) => cached(opened, gitFolder, () => openRepository(gitFolder, context)));
  } finally {
    for (const repository of opened.values()) await repository.close();
  }
}

/** `close` ends its git process. A later read starts another. */
export function openRepository(gitFolder: string, context: LoadContext): CommitGraph & { close(): Promise<void> } {
  let batch: GitProcess | undefined;
  const inTurn = keyedMutex();

  async function readRefs(): Promise<GitRef[]> {
    const options = [`--format=${REF_FORMAT}`, `--count=${LIMITS.files}`];
    const git = startGit(gitFolder, ['for-each-ref', ...options, 'refs/heads', 'refs/remotes', 'refs/tags'], context);
    const lines = (await git.readAll('The git history')).split('\n').filter(Boolean);
    return lines.map((line) => {
      const [name = '', own = '', peeled, ownDate, peeledDate] = line.split(' ');
      return { name, commit: peeled || own, date: peeledDate || ownDate || null };
    });
  }

  async function readObject(revision: string, name: string): Promise<GitObject> {
    const git = (batch ??= startGit(gitFolder, ['cat-file', '--batch'], context));
    try {
      const [id = '', , size] = (await git.ask(revision, name)).split(' ');
      if (size === undefined) throw new RelnotesError('unreadable', `${name} is missing from this clone.`);
      checkFileSize(Number(size), name);
      return { id, content: (await git.read(Number(size) + 1, name)).subarray(0, -1) };
    } catch (error) {
      // It has ended, or is in the middle of an answer that nobody will read.
      batch = undefined;
      await git.stop();
      throw error;
    }
  }

  async function mergeBase(one: string, other: string): Promise<string | undefined> {
    // It exits with 1 where there is none.
    const answer = await startGit(gitFolder, ['merge-base', one, other], context).readAll('The git history', [0, 1]);
    return answer.trim() || undefined;
  }

  async function close(): Promise<void> {
    await batch?.stop();
    batch = undefined;
  }

  return {
    refs: () => inTurn('refs', readRefs),
    object: (revision, name) => inTurn('batch', () => readObject(revision, name)),
    mergeBase,
    close: () => inTurn('batch', close),
  };
}

/** `name` says what is being read, for messages. */
interface GitProcess {
  /** Sends a line, and returns the first line of the answer. */
  ask(line: string, name: string): Promise<string>;
  read(bytes: number, name: string): Promise<Buffer>;
  readAll(name: string, exitCodes?: (number | null)[]): Promise<string>;
  stop(): Promise<void>;
}

function startGit(gitFolder: string, command: string[], context: LoadContext): GitProcess {
  const child = spawnGit(gitFolder, command, context);
  const output: AsyncIterator<Buffer> = child.stdout[Symbol.asyncIterator]();
  const closed = new Promise<number | null>((resolve) => child.on('close', resolve));
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  let reason = '';
  child.on('error', (error) => (reason ||= systemCode(error) === 'ENOENT' ? 'git is not installed' : error.message));
  child.stdin.on('error', () => undefined);
  child.stderr.on('data', (text: Buffer) => (reason = text.toString().trim().split('\n').at(-1) ?? ''));

  /** False at the end of the output. */
  async function receive(): Promise<boolean> {
    const timer = setTimeout(() => child.kill('SIGKILL'), SILENCE_MS);
    const next = await output.next().finally(() => clearTimeout(timer));
    if (next.done) return false;
    pending.push(next.value);
    pendingBytes += next.value.length;
    return true;
  }

  async function failure(name: string): Promise<RelnotesError> {
    await closed;
    context.signal?.throwIfAborted();
    return new RelnotesError('unreadable', `${name} cannot be read (${reason || 'git gave no answer'}).`);
  }

  async function read(bytes: number, name: string): Promise<Buffer> {
    while (pendingBytes < bytes) if (!(await receive())) throw await failure(name);
    const all = Buffer.concat(pending);
    pending = [all.subarray(bytes)];
    pendingBytes -= bytes;
    return all.subarray(0, bytes);
  }

  return {
    read,
    async ask(line, name) {
      child.stdin.write(`${line}\n`);
      while (!pending.at(-1)?.includes('\n')) if (!(await receive())) throw await failure(name);
      return (await read(Buffer.concat(pending).indexOf('\n') + 1, name)).toString().trimEnd();
    },
    async readAll(name, exitCodes = [0]) {
      while (await receive());
      if (!exitCodes.includes(await closed)) throw await failure(name);
      return Buffer.concat(pending).toString();
    },
    async stop() {
      // On Windows the child is a launcher, and the real git ends only when its pipes close.
      child.stdin.destroy();
      child.stdout.destroy();
      child.kill();
      await closed;
    },
  };
}

function spawnGit(gitFolder: string, command: string[], context: LoadContext): ChildProcessWithoutNullStreams {
  const { PATH, SystemRoot } = context.settings.env;
  const options = ['--no-pager', '--no-replace-objects', `--git-dir=${gitFolder}`, '-c', 'core.fsmonitor=false'];
  return spawn('git', [...options, ...command], {
    // Not the repository: Windows looks for a program in the current folder first.
    cwd: path.dirname(process.execPath),
    env: {
      PATH,
      SystemRoot,
      LC_ALL: 'C',
      GIT_CONFIG_NOSYSTEM: '1',
      // A partial clone fetches what it lacks, by a transport that its configuration chooses.
      GIT_NO_LAZY_FETCH: '1',
      // The same, for a git that is too old to know that variable: an empty list allows no transport.
      GIT_ALLOW_PROTOCOL: '',
    },
    signal: context.signal,
    windowsHide: true,
  });
}
