import { posix } from 'node:path';
import { isPrerelease } from '../../../../parsers/version-order.ts';
import { isSourceFailure } from '../../../failure.ts';
import { createLoadedDocuments, type LoadedDocuments } from '../../loaded-documents.ts';
import { emptySnapshot } from '../../new-snapshot.ts';
import { splitTag, tagVersion } from '../../ref-names.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { Repository } from './repository.ts';

/** After this many releases in a row that add nothing to a changelog, it is taken to have the rest. Under a page. */
const ENOUGH_IN_A_ROW = 90;

/**
 * The notes on a host's release pages. With the documents of a `changelog`, only the final releases that it lacks.
 * In a repository of several packages, only a tag with this one's name is sure to be its release.
 * A list that breaks off, as GitHub's does after 1,000 releases, gives what came before and a problem.
 */
export async function readReleases(
  repository: Repository,
  name: string,
  changelog?: LoadedDocuments,
  isOneOfSeveral = false,
): Promise<Snapshot> {
  const snapshot = emptySnapshot(name);
  const loaded = changelog ?? createLoadedDocuments();
  const versions = new Set<string>();
  let inARow = 0;
  try {
    for await (const { tag, notes, date } of repository.releases?.() ?? []) {
      if (changelog && ++inARow > ENOUGH_IN_A_ROW) break;
      if (isOneOfSeveral && splitTag(tag)?.prefix !== name.toLowerCase()) continue;
      const version = tagVersion(tag, name) ?? tagVersion(tag, posix.basename(repository.place.project));
      if (!version || versions.has(version) || (changelog && isPrerelease(version))) continue;
      versions.add(version);
      snapshot.releases.push({ version, date });
      if (!notes?.trim() || changelog?.covers(version)) continue;
      inARow = 0;
      const file = `releases/${tag}.md`;
      const document = { file, path: file, role: 'release', version, text: notes } as const;
      loaded.checkRoom(notes, file);
      loaded.add(document);
      snapshot.documents.push(document);
    }
  } catch (error) {
    if (!isSourceFailure(error) || versions.size === 0) throw error;
    snapshot.problems.push({ message: `The older releases could not be read. ${error.message}` });
  }
  return snapshot;
}
