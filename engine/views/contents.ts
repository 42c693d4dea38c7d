/** What each view holds, before filters and headings. */

import { RelnotesError } from '../../parsers/errors.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { SubjectRef } from '../../parsers/interface/model.ts';
import { UNRELEASED, type Version } from '../../parsers/model.ts';
import { compareVersions, newestFirst } from '../../parsers/version-order.ts';
import type { ListQuery } from '../api.ts';
import { diffHistory } from '../history/diff.ts';
import { findVersion } from '../history/find-version.ts';
import { guidesInRange } from '../history/guides.ts';
import type { Diff, DiffEntry, Guide, History } from '../history/history.ts';
import { joinHistory } from '../history/join.ts';
import { emptySnapshot } from '../sources/new-snapshot.ts';
import type { Task } from '../task.ts';
import type { Arrangement } from './arrange.ts';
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
  /** Where the query asks for it. */
  interface?: InterfaceContents;
}

export interface InterfaceContents {
  items: Item[];
  compared: boolean;
  /** With no subject, it concerns them all. */
  unchecked: { subject?: SubjectRef; reason: string }[];
  /** It may be otherwise next time, with the same notes: it is of a work tree, or something could not be fetched. */
  isVolatile?: boolean;
}

type Query<View extends ListQuery['view']> = Omit<Extract<ListQuery, { view: View }>, 'view' | 'source'>;

export function timelineContents(
  source: ItemSource,
  { version, guides, groupBy: by = 'version' }: Query<'timeline'>,
): Contents {
  const { name, history } = source;
  if (guides) {
    const chosen = guidesFor(source, version);
    return { ...guidesContents(source, chosen), title: chosen.map(({ title }) => title).join(', '), by };
  }
  if (version === undefined) {
    return { title: name, items: timelineItems(source), by, versions: history.versions, loose: looseItems(source) };
  }
  const found = findVersion(history, version);
  return { title: `${name} ${found.version}`, items: versionItems(source, found, found.file), by, versions: [found] };
}

export function diffContents(source: ItemSource, query: Query<'diff'>): Contents {
  const { from, to, groupBy: by, part } = query;
  const { name } = source;
  const history =
    wantsInterface(query) && /^unreleased$/i.test(to?.trim() ?? '') ? withUnreleased(source.history) : source.history;
  const diff = diffHistory(history, from, to);
  const title = `${name} ${diff.from} to ${diff.to}`;
  if (part === 'guides') {
    const crossed = guidesInRange(history, diff);
    return { ...guidesContents(source, crossed), title: `${title}: guides`, by: by ?? 'version', diff };
  }
  const listed = new Set(diff.versions);
  const shared = { by: by ?? 'kind', versions: history.versions.filter(({ version }) => listed.has(version)), diff };
  if (part === 'interface') return { ...shared, title: `${title}: interface`, items: [], by: by ?? 'subject' };
  if (part !== 'already-had') return { ...shared, title, items: diffItems(source, diff.entries) };
  const [older, newer] = diff.downgrade ? [diff.to, diff.from] : [diff.from, diff.to];
  const hadTitle = `What ${name} ${older} already had from the releases up to ${newer}`;
  return { ...shared, title: hadTitle, items: diffItems(source, diff.alreadyHad) };
}

export function wantsInterface({ part, failOn }: Query<'diff'>): boolean {
  return part === 'interface' || failOn?.includes('unannounced') === true;
}

/** A work tree may have changed although nobody has written a note yet. */
function withUnreleased(history: History): History {
  const [newest] = history.versions;
  if (!newest || newest.unreleased) return history;
  const empty = {
    version: UNRELEASED,
    date: null,
    sections: [],
    line: 1,
    unreleased: true as const,
    file: newest.file,
  };
  return { ...history, versions: [empty, ...history.versions] };
}

export function diffItems(source: ItemSource, entries: readonly DiffEntry[]): Item[] {
  return entries.map((each) => ({ source, ...each }));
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

function guidesFor({ name, history: { guides } }: ItemSource, version: string | undefined): Guide[] {
  const chosen = guides.filter((guide) => version === undefined || compareVersions(guide.version, version) === 0);
  if (chosen.length > 0) return chosen;
  const others = guides.length > 0 ? ` for ${version}, only for ${guides.map((each) => each.version).join(', ')}` : '';
  throw new RelnotesError('not-found', `${name} has no guide${others}.`);
}

function guidesContents(source: ItemSource, guides: Guide[]): Pick<Contents, 'items' | 'versions'> {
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
  const alone = { ...emptySnapshot(source.name), documents: [document] };
  return timelineItems({ ...source, history: await joinHistory(alone, task) });
}

function sideName({ source, file }: Side): string {
  return source.history.guides.find((guide) => guide.file === file)?.title ?? [source.name, file].join(' ').trim();
}
