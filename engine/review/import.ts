/** Taking in marks from an exported review, or from another folder. Of two marks, the newer wins. */

import * as v from 'valibot';
import { checkFileSize } from '../../parsers/decode-text.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { Imported } from '../api.ts';
import type { Library } from '../library/library.ts';
import { userPath } from '../settings.ts';
import type { Task } from '../task.ts';
import type { ItemSource } from '../views/item.ts';
import { REVIEW_HEADER, type ExportedMark } from './exchange.ts';
import { identitiesOf, isDeclared } from './identity.ts';
import { mergeMarks, readMarkFolder, writeMarkFolder } from './mark-files.ts';
import { findingFolder, identityFolder, nameFolder, projectMarks } from './marks.ts';
import { marksAtPath } from './moved-sources.ts';
import { sourcesNamed } from './orphans.ts';
import { entriesOf, identitiesFor, sourceMarks } from './source-marks.ts';
import { flagFields, isNewer, markFields, markKey, subjectOf, targetFields, type StoredMark } from './stored-mark.ts';

/** A mark, the folder that it goes to, and the name that the user knows that place by. */
interface Delivery {
  original: StoredMark;
  mark: StoredMark;
  folder: string;
  place: string;
  /** The mark that shows there now, where that may be in another folder. */
  shown?: StoredMark;
}

const header = v.pipe(
  v.string(),
  v.trim(),
  v.parseJson(),
  v.looseObject({ type: v.literal(REVIEW_HEADER.type), format: v.number() }),
);

const review = v.object({
  marks: v.array(
    v.object({
      target: v.object({ ...targetFields, markedId: v.optional(v.string()) }),
      ...markFields,
      ...flagFields,
      updatedAt: v.pipe(markFields.updatedAt, v.isoTimestamp()),
    }),
  ),
});

/** Takes the marks of a JSON export, or none if any is faulty. */
export async function importReview(
  library: Library,
  text: string,
  into: { project?: string; source?: string },
  task: Task = {},
): Promise<Imported> {
  const { home } = library.settings;
  const marks = [
    ...groupBy(parseReview(text).map(toStored), ({ source, project, identity }) => [
      JSON.stringify([source, project, identity]),
    ]).values(),
  ].map((group) => [...mergeMarks(group).values()]);
  const chosen = into.source === undefined ? undefined : await library.open(into.source, task);
  const deliveries: Delivery[] = [];
  for (const group of marks) {
    const project = group[0]?.project;
    deliveries.push(
      ...(project === undefined
        ? await toSources(group, chosen, library, task)
        : toProject(group, into.project ?? project, home)),
    );
  }
  return deliver(deliveries, home, task);
}

export async function copyMarks(library: Library, typed: string, to: string, task: Task): Promise<Imported> {
  const { settings } = library;
  const { home } = settings;
  const from = userPath(typed, settings);
  const onFindings = projectMarks(home, from);
  if (onFindings.length > 0) return deliver(toProject(onFindings, userPath(to, settings), home), home, task);
  const onEntries = marksAtPath(home, from);
  if (onEntries.length === 0) throw new RelnotesError('not-found', `No finding is marked in ${from}, and no entry.`);
  const source = await library.open(to, task);
  if (!onEntries.some(({ id }) => entriesOf(source).has(id))) {
    throw new RelnotesError('not-found', `${source.name} has none of the entries that are marked in ${from}.`);
  }
  return deliver(toSource(onEntries, source, home), home, task);
}

function toSource(marks: StoredMark[], source: ItemSource, home: string): Delivery[] {
  const shown = sourceMarks(home, source).marks;
  return marks.flatMap((original) =>
    identitiesFor(source, original.id).map((identity) => ({
      original,
      mark: { ...original, identity },
      folder: identityFolder(home, identity),
      place: source.name,
      shown: shown.get(original.id),
    })),
  );
}

function toProject(marks: StoredMark[], project: string, home: string): Delivery[] {
  return marks.map((original) => ({
    original,
    mark: { ...original, project },
    folder: findingFolder(home, original.source, project),
    place: `${original.source} in ${project}`,
  }));
}

/**
 * For marks of one source. They go to their identity. That of a path or a paste means nothing on another machine, and
 * older exports have none, so they also go to the source that they fit, or else wait under their source's name.
 */
async function toSources(
  marks: StoredMark[],
  chosen: ItemSource | undefined,
  library: Library,
  task: Task,
): Promise<Delivery[]> {
  const { home } = library.settings;
  const { source: name = '', identity } = marks[0] ?? {};
  const toFolder = (folder: string, own?: string): Delivery[] =>
    marks.map((original) => ({ original, mark: { ...original, identity: own }, folder, place: name }));

  const reads = (source: ItemSource): boolean => identity !== undefined && identitiesOf(source).includes(identity);
  const fit = (source: ItemSource): number => {
    const isOtherPackage = identity?.startsWith('package:') && source.history.identity !== undefined && !reads(source);
    return isOtherPackage ? 0 : marks.filter(({ id }) => entriesOf(source).has(id)).length;
  };

  const own = identity === undefined ? [] : toFolder(identityFolder(home, identity), identity);
  if (chosen && reads(chosen)) return own;
  const declared = identity !== undefined && isDeclared(identity) ? own : [];
  if (chosen && 2 * fit(chosen) >= marks.length) return [...declared, ...toSource(marks, chosen, home)];

  const namesakes = await sourcesNamed(new Set([name]), library, task);
  const wasMarkedHere = own[0] && [...readMarkFolder(home, own[0].folder).values()].some(({ origin }) => origin);
  if (wasMarkedHere || namesakes.some(reads)) return own;
  const best = Math.max(1, ...namesakes.map(fit));
  const fitting = namesakes.filter((source) => fit(source) === best).flatMap((source) => toSource(marks, source, home));
  if (fitting.length > 0 || declared.length > 0) return [...declared, ...fitting];
  return [...own, ...toFolder(nameFolder(home, name))];
}

async function deliver(deliveries: Delivery[], home: string, task: Task): Promise<Imported> {
  const imported = new Set<StoredMark>();
  for (const [folder, incoming] of groupBy(deliveries, (delivery) => [delivery.folder])) {
    const here = readMarkFolder(home, folder);
    const newer = incoming.filter(({ mark, shown }) => isNewer(mark, shown) && isNewer(mark, here.get(markKey(mark))));
    await writeMarkFolder(
      home,
      folder,
      newer.map(({ mark }) => mark),
      task,
    );
    for (const { original } of newer) imported.add(original);
  }
  const total = new Set(deliveries.map(({ original }) => original)).size;
  const places = [...new Set(deliveries.map(({ place }) => place))];
  return { imported: imported.size, keptNewer: total - imported.size, places };
}

function parseReview(text: string): ExportedMark[] {
  checkFileSize(Buffer.byteLength(text), 'The review');
  const json = v.safeParse(header, text);
  if (!json.success) {
    throw new RelnotesError('unreadable', 'This is not a review that Relnotes exported as JSON, or it is cut short.');
  }
  if (json.output.format > REVIEW_HEADER.format) {
    throw new RelnotesError('unreadable', 'This review was exported by a newer Relnotes. Upgrade to import it.');
  }
  const parsed = v.safeParse(review, json.output, { abortEarly: true });
  if (parsed.success) return parsed.output.marks;
  const field = v.getDotPath(parsed.issues[0]);
  throw new RelnotesError('unreadable', `The review's field ${field} is missing or wrong. Nothing was imported.`);
}

/** A mark on an earlier wording is stored with that wording, so that it is flagged here too. */
function toStored({ target, earlierText, ...mark }: ExportedMark): StoredMark {
  const earlier = earlierText === undefined ? {} : { id: target.markedId ?? target.id, text: earlierText };
  return { ...subjectOf(target), ...earlier, ...mark };
}
