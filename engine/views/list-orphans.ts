import { compareVersions } from '../../parsers/version-order.ts';
import type { Orphan } from '../api.ts';
import type { Library } from '../library/library.ts';
import { orphanedMarks } from '../review/orphans.ts';
import type { Task } from '../task.ts';
import type { OpenList } from './open-list.ts';

/** The orphaned marks of a list's sources. A diff has only those of its range, as no more may have been fetched. */
export async function listOrphans({ sources, summary }: OpenList, library: Library, task: Task): Promise<Orphan[]> {
  const { diff } = summary;
  const orphans = (await Promise.all(sources.map((source) => orphanedMarks(source, library, task)))).flat();
  if (!diff) return orphans;
  const [older, newer] = diff.downgrade ? [diff.to, diff.from] : [diff.from, diff.to];
  return orphans.filter(
    ({ target: { version } }) => compareVersions(older, version) < 0 && compareVersions(version, newer) <= 0,
  );
}
