/** A repository's history in few calls: its own tree, then its release branches, the host's releases, and last what is unreleased. */

import { isPrerelease, releaseNumbers } from '../../../../parsers/version-order.ts';
import { allOf, prefetched } from '../../../http/client.ts';
import { hasCode } from '../../../http/failures.ts';
import { checkpoint, type Task } from '../../../task.ts';
import { createLoadedDocuments, type LoadedDocuments } from '../../loaded-documents.ts';
import { mergeSnapshots } from '../../merge-snapshots.ts';
import { emptySnapshot } from '../../new-snapshot.ts';
import { parseDocument } from '../../parse-document.ts';
import { readTree, readUnreleased, type TreeOptions } from '../../read-tree.ts';
import { branchLine, releaseBranches } from '../../ref-names.ts';
import type { Release, Snapshot, SourceDocument, VersionRange } from '../../snapshot.ts';
import { pathIn, subtree } from '../../tree.ts';
import { ifThere, orProblem } from '../partial.ts';
import { hasMajorOf } from '../range.ts';
import { readReleases } from './host-releases.ts';
import type { Repository } from './repository.ts';

interface Start {
  name: string;
  ref: string;
  /** The folder of the package, in a repository of several. */
  folder: string;
  /** The versions that a registry lists. The host's releases are not asked for if all of these have notes. */
  published?: Release[];
  /** Leaves out the release branches of other majors, and unreleased fragments. */
  range?: VersionRange;
}

interface Reading extends Start {
  repository: Repository;
  loaded: LoadedDocuments;
  task: Task;
}

/** Tried where a listing cannot be had, or would cost a call for each branch. */
const USUAL_FILES = ['CHANGELOG.md', 'CHANGELOG.rst', 'changelogs/changelog.yaml', 'changelogs/config.yaml'];
const MAX_BRANCHES = 50;
const PARALLEL_BRANCHES = 6;
/** Branches that may be listed to no avail. Many projects have dozens, and no changelog in any. */
const MAX_VAIN_LISTINGS = 3;

export async function readWholeHistory(repository: Repository, start: Start, task: Task): Promise<Snapshot> {
  const reading = { ...start, repository, loaded: createLoadedDocuments(), task };
  const own = await readOwnTree(reading);
  return withoutRepeats(await addUnreleased(reading, await addReleases(reading, await addBranches(reading, own))));
}

/** Each fragment is a request, so they come last: a rate limit then costs no released notes. */
async function addUnreleased(reading: Reading, snapshot: Snapshot): Promise<Snapshot> {
  const { repository, ref, folder, name, range, loaded, task } = reading;
  const tree = subtree(repository.tree(ref), folder);
  // A root that cannot be listed is already among the problems.
  const root = await orProblem(tree.list(''), name, []);
  if (!root?.some((entry) => entry.folder && entry.name === 'changelogs')) return snapshot;
  if (range) return { ...snapshot, limitedTo: range };
  const { documents, problems } = await readUnreleased(tree, { name, loaded }, task);
  const added = documents.filter(({ file }) => !snapshot.documents.some((document) => document.file === file));
  return { ...snapshot, documents: [...snapshot.documents, ...added], problems: [...snapshot.problems, ...problems] };
}

/** A host that refuses its API, as GitHub does once the quota is spent, may still serve files. */
async function readOwnTree(reading: Reading): Promise<Snapshot> {
  const { repository, ref, folder, name, loaded, task } = reading;
  try {
    return await readTree(subtree(repository.tree(ref), folder), { name, loaded, fragments: false }, task);
  } catch (error) {
    if (!hasCode(error, 'rate-limited', 'not-found')) throw error;
    const found = await readFiles(reading, ref, USUAL_FILES, { name, loaded });
    if (found.documents.length === 0) throw error;
    return {
      ...found,
      problems: [{ message: `Only the main changelog was read. ${error.message}` }, ...found.problems],
    };
  }
}

async function addBranches(reading: Reading, own: Snapshot): Promise<Snapshot> {
  const { repository, folder, name, range, loaded, task } = reading;
  const problems: Snapshot['problems'] = [];
  const all = await orProblem(allOf(repository.branches()), 'The list of branches', problems);
  const files = likelyFiles(own);
  // A branch for one release has nothing more. One for a line may have later patches.
  const isRead = (line: string): boolean => loaded.covers(line) && releaseNumbers(line).length > 2;
  const unread = releaseBranches(all ?? [])
    .map(({ name: ref }) => ({ ref, line: branchLine(ref) ?? '' }))
    .filter(({ ref, line }) => ref !== reading.ref && !isRead(line));
  const branches = unread.filter(({ line }) => hasMajorOf(range, line));

  let snapshot = own;
  let count = 0;
  let vainListings = 0;
  for (const [done, { ref, line }] of branches.entries()) {
    const mayList = vainListings < MAX_VAIN_LISTINGS;
    if (!mayList && !snapshot.documents.some(hasVersions)) break;
    if (isRead(line) || (loaded.covers(line) && count >= MAX_BRANCHES)) continue;
    if (++count > MAX_BRANCHES) {
      problems.push({ message: `Only the newest ${MAX_BRANCHES} release branches were read. ${ref} was not.` });
      break;
    }
    await checkpoint(task, { message: `Reading ${ref}`, done, total: branches.length });
    // Dozens of branches may have nothing, so wait for one that does, unless the range has picked them.
    const next =
      snapshot.documents.length > own.documents.length || reading.range
        ? branches.slice(done, done + PARALLEL_BRANCHES)
        : [];
    for (const each of next) if (!isRead(each.line)) fetchAhead(reading, each.ref, files);
    const options = { name, ref, loaded };
    const usual = await readFiles(reading, ref, files, options);
    snapshot = mergeSnapshots(snapshot, usual);
    if (!mayList || loaded.covers(line) || usual.documents.length + usual.problems.length > 0) continue;
    const listed = await orProblem(readTree(subtree(repository.tree(ref), folder), options, task), ref, problems);
    if (listed) snapshot = mergeSnapshots(snapshot, listed);
    if (!listed?.documents.length) vainListings++;
  }
  const limitedTo = branches.length < unread.length ? range : undefined;
  return { ...mergeSnapshots(snapshot, { ...emptySnapshot(name), problems }), limitedTo };
}

/** The RST changelog repeats the Markdown one, and is read only where that is missing. */
function fetchAhead({ repository, folder }: Reading, ref: string, files: string[]): void {
  const read = (file: string): Promise<string> => repository.read(ref, pathIn(folder, file));
  for (const file of files) {
    const isFallback = file === 'CHANGELOG.rst' && files.includes('CHANGELOG.md');
    void prefetched(isFallback ? read('CHANGELOG.md').catch(() => read(file)) : read(file));
  }
}

/** Where another branch should have its notes. A collection's default branch may have only placeholders. */
function likelyFiles({ documents, upstream }: Snapshot): string[] {
  const main = documents.find(({ role }) => role === 'changelog')?.path;
  return main && !upstream?.startsWith('galaxy:') ? [main] : USUAL_FILES;
}

function readFiles(reading: Reading, ref: string, files: string[], options: TreeOptions): Promise<Snapshot> {
  const { repository, folder, task } = reading;
  const paths = files.map((file) => pathIn(folder, file));
  return readTree(subtree(repository.assumedTree(ref, paths), folder), options, task);
}

/** The host's releases stand in for a changelog, and continue one that its authors have stopped writing. */
async function addReleases(reading: Reading, snapshot: Snapshot): Promise<Snapshot> {
  const { repository, folder, name, loaded, published } = reading;
  const hasChangelog = snapshot.documents.some(hasVersions);
  const lacksNotes = published?.some(({ version }) => !isPrerelease(version) && !loaded.covers(version)) ?? true;
  if (hasChangelog && !lacksNotes) return snapshot;

  const problems: Snapshot['problems'] = [];
  // A project can turn the feature off.
  const releases = ifThere(
    readReleases(repository, name, hasChangelog ? loaded : undefined, hasChangelog && folder !== ''),
  );
  const found = hasChangelog ? await orProblem(releases, 'The releases', problems) : await releases;
  return mergeSnapshots(snapshot, found ?? { ...emptySnapshot(name), problems });
}

function hasVersions(document: SourceDocument): boolean {
  const isNotes = document.role === 'changelog' || document.role === 'release';
  return isNotes && parseDocument(document, undefined).versions.some(({ unreleased }) => !unreleased);
}

/** A spent quota fails every file in the same words. */
function withoutRepeats(snapshot: Snapshot): Snapshot {
  return { ...snapshot, problems: [...new Map(snapshot.problems.map((each) => [each.message, each])).values()] };
}
