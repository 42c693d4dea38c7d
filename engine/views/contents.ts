/** What each view holds, before filters and headings. */

import { RelnotesError } from '../../parsers/errors.ts';
import { countKinds } from '../../parsers/kinds.ts';
import type { Version } from '../../parsers/model.ts';
import { newestFirst } from '../../parsers/version-order.ts';
import type { DiffSummary, ListQuery } from '../api.ts';
import type { Diff, Guide, HistoryVersion } from '../history/history.ts';
import { joinHistory } from '../history/join.ts';
import type { Task } from '../task.ts';
import type { Arrangement } from './arrange.ts';
import { groupBy } from '../../parsers/grouping.ts';
import { guideItems, looseItems, timelineItems, versionItems, type Item, type ItemSource } from './item.ts';

export interface Contents {
  title: string;
  items: Item[];
  by: Arrangement;
  /** The versions that the items are from, newest first. */
  versions: Version[];
  /** Text that stands under no version. */
  loose?: Item[];
  diff?: Diff;
}

type Query<View extends ListQuery['view']> = Omit<Extract<ListQuery, { view: View }>, 'view' | 'source'>;

export function versionContents(source: ItemSource, version: HistoryVersion): Contents {
  const items = versionItems(source, version, version.file);
  return { title: `${source.name} ${version.version}`, items, by: 'version', versions: [version] };
}

export function timelineContents(source: ItemSource): Contents {
  const { versions } = source.history;
  return { title: source.name, items: timelineItems(source), by: 'version', versions, loose: looseItems(source) };
}

export function diffContents(
  source: ItemSource,
  diff: Diff,
  { groupBy: by, part }: Pick<Query<'diff'>, 'groupBy' | 'part'> = {},
): Contents {
  const title = `${source.name} ${diff.from} to ${diff.to}`;
  if (part === 'guides') {
    const crossed = source.history.guides.filter(({ file }) => diff.guides.some((guide) => guide.file === file));
    return { ...guidesContents(source, crossed), title: `${title}: guides`, by: by ?? 'version', diff };
  }
  const items = (part === 'already-had' ? diff.alreadyHad : diff.entries).map(({ entry, version, versions, file }) => ({
    source,
    entry,
    version,
    versions,
    file,
  }));
  const listed = new Set(diff.versions);
  const versions = source.history.versions.filter(({ version }) => listed.has(version));
  return { title, items, by: by ?? 'kind', versions, diff };
}

export function guideContents(source: ItemSource, { file, groupBy: by }: Query<'guide'>): Contents {
  const guide = source.history.guides.find((each) => each.file === file);
  if (!guide) throw new RelnotesError('not-found', `${source.name} has no guide ${file}.`);
  return { ...guidesContents(source, [guide]), title: guide.title, by: by ?? 'version' };
}

/** One side of a comparison: a whole source, or one of its files. */
export interface Side {
  source: ItemSource;
  file?: string;
}

export async function compareContents(older: Side, newer: Side, task: Task): Promise<Contents> {
  const { compareItems } = await import('../compare/compare.ts');
  const items = await compareItems(await sideItems(older, task), await sideItems(newer, task), task);
  return { title: `${sideName(older)} to ${sideName(newer)}`, items, by: 'status', versions: [] };
}

export function summariseDiff({ entries, alreadyHad, ...rest }: Diff): DiffSummary {
  return {
    ...rest,
    counts: countKinds(entries.map(({ entry }) => entry)),
    entryCount: entries.length,
    alreadyHadCount: alreadyHad.length,
  };
}

export function guidesContents(source: ItemSource, guides: Guide[]): Pick<Contents, 'items' | 'versions'> {
  const all = guides.flatMap(({ changelog }) => changelog.versions);
  const versions = [...groupBy(all, ({ version }) => [version]).values()].map((same) =>
    same.reduce((joined, next) => ({ ...joined, sections: [...joined.sections, ...next.sections] })),
  );
  return {
    items: guides.flatMap((guide) => guideItems(source, guide)),
    versions: newestFirst(versions, ({ version }) => version),
  };
}

async function sideItems({ source, file }: Side, task: Task): Promise<Item[]> {
  if (file === undefined) return timelineItems(source);
  const guide = source.history.guides.find((each) => each.file === file);
  if (guide) return guideItems(source, guide);
  const document = source.history.documents.get(file);
  if (!document) throw new RelnotesError('not-found', `${source.name} has no file ${file}.`);
  // The joined history has each version once, so it may lack some of this file's.
  const alone = { name: source.name, documents: [document], releases: [], inventories: [], problems: [] };
  return timelineItems({ ...source, history: await joinHistory(alone, task) });
}

function sideName({ source, file }: Side): string {
  return source.history.guides.find((guide) => guide.file === file)?.title ?? [source.name, file].join(' ').trim();
}
