import { existsSync } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { isSourceFailure } from '../failure.ts';
import type { History } from '../history/history.ts';
import { packageIdentity } from '../history/identity.ts';
import { joinHistory } from '../history/join.ts';
import { loadSnapshot } from '../sources/load.ts';
import { mergeSnapshots } from '../sources/merge-snapshots.ts';
import type { LoadContext, Origin } from '../sources/snapshot.ts';
import type { Tree } from '../sources/tree.ts';
import type { Task } from '../task.ts';
import { downloadTime } from './copy-age.ts';
import { defaultName, titleOf } from './names.ts';
import { type Copy } from './source-store.ts';

export interface VersionFiles extends Tree {
  /** The folder on this disk that they are from, by a tag or as it stands. */
  folder?: string;
}

export interface FilesTask extends Task {
  /** The source's own folder does not count, as it may have changed since the version that it names. */
  notWorkTree?: boolean;
}

export interface OpenSource {
  /** Opens this source again. */
  id: string;
  /** To show: the user can change it. `history.name` is the one to match by. */
  name: string;
  origin: Origin;
  history: History;
  fetchedAt: string;
  /** When its releases were last asked for over the network. Absent for a source that is all local. */
  downloadedAt?: string;
  /** Why this is an older copy: its origin could not be read just now. */
  failure?: string;
  /**
   * The package's files at a version, from its origin or else a fill. Undefined where none of them can tell. What is
   * read from a remote origin is kept, and works offline; any other read then throws.
   */
  filesAt(version: string, task?: FilesTask): Promise<VersionFiles | undefined>;
}

export interface OpenContext extends LoadContext {
  /** A source that has no notes opens too, with no `versions`: its releases and files are still of use. */
  withoutNotes?: boolean;
}

export async function fetchCopy(origin: Origin, context: LoadContext): Promise<Copy> {
  return { origin, fetchedAt: new Date().toISOString(), snapshot: await loadSnapshot(origin, context) };
}

/** A changelog chose a fill's address. Only a collection's name cannot steer a request to another host. */
export function isUntrustedFill(origin: Origin): boolean {
  return origin.type !== 'galaxy';
}

/** Parses a copy, joined with its fills. Throws where that gives no version. */
export async function openCopy(id: string, copy: Copy, fills: Copy[], context: OpenContext): Promise<OpenSource> {
  const snapshot = fills.reduce((joined, fill) => mergeSnapshots(joined, fill.snapshot), copy.snapshot);
  const history = await joinHistory(snapshot, context, { identity: packageIdentity(copy.snapshot, copy.origin) });
  const { origin, fetchedAt } = copy;
  if (history.versions.length === 0 && !context.withoutNotes) throw noVersions(origin, history);

  const { settings } = context;

  async function filesAt(version: string, task: FilesTask = {}): Promise<VersionFiles | undefined> {
    const { filesOf } = await import('./kept-files.ts');
    let failure: RelnotesError | undefined;
    for (const each of [copy, ...fills]) {
      const untrusted = each === copy ? context.untrusted : isUntrustedFill(each.origin);
      try {
        const tree = await filesOf(each, version, { signal: task.signal, report: task.report, settings, untrusted });
        if (!tree || (task.notWorkTree && each === copy && 'consulted' in tree)) continue;
        return each.origin.type === 'folder' ? { ...tree, folder: each.origin.address } : tree;
      } catch (error) {
        if (!isSourceFailure(error)) throw error;
        failure ??= error;
      }
    }
    if (failure) throw failure;
    return undefined;
  }

  const newest = history.versions[0]?.version ?? null;
  const name = defaultName({ name: history.name, title: titleOf(history, origin), origin, newest });
  return { id, name, origin, history, fetchedAt, downloadedAt: downloadTime(copy, fills), filesAt };
}

export function noVersions(origin: Origin, history: History): RelnotesError {
  const what = origin.type === 'text' ? 'This text' : origin.address;
  const [warning] = history.warnings;
  const verdict = origin.type === 'file' || origin.type === 'text' ? 'is not a changelog' : 'has no changelog to read';
  return new RelnotesError(
    'no-versions',
    `${what} ${verdict}: no versions were found. ${warning?.message ?? repositoryAdvice(origin)}`.trim(),
  );
}

/** A default branch often has only a placeholder. */
function repositoryAdvice({ type, address }: Origin): string {
  const isInRepository = type === 'file' && existsSync(path.join(path.dirname(address), '.git'));
  return isInRepository ? 'Open its folder to read the branches and tags of that repository.' : '';
}
