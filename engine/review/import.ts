import * as v from 'valibot';
import { checkFileSize } from '../../parsers/decode-text.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Imported } from '../api.ts';
import type { Task } from '../task.ts';
import { groupBy } from '../../parsers/grouping.ts';
import { REVIEW_HEADER, type ExportedMark } from './exchange.ts';
import { isNewer, markFields, readMarkFolder, targetFields, writeMarkFolder, type StoredMark } from './mark-files.ts';
import { markFolder } from './marks.ts';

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
      updatedAt: v.pipe(markFields.updatedAt, v.isoTimestamp()),
      earlierText: v.optional(v.string()),
    }),
  ),
});

/** Takes the marks of a JSON export, or none if any is faulty. A mark here that is as new or newer is kept. */
export async function importReview(home: string, text: string, project?: string, task: Task = {}): Promise<Imported> {
  const marks = parseReview(text).map((mark) => toStored(mark, project));
  let imported = 0;
  for (const [folder, incoming] of groupBy(marks, (mark) => [markFolder(home, mark.source, mark.project)])) {
    const { byId } = readMarkFolder(home, folder);
    const newer = incoming.filter((mark) => isNewer(mark, byId.get(mark.id)));
    await writeMarkFolder(home, folder, newer, task);
    imported += newer.length;
  }
  const places = new Set(marks.map((mark) => (mark.project ? `${mark.source} in ${mark.project}` : mark.source)));
  return { imported, keptNewer: marks.length - imported, places: [...places] };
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
function toStored({ target, earlierText, ...mark }: ExportedMark, project: string | undefined): StoredMark {
  const { markedId, ...place } = target;
  const marked = earlierText === undefined ? place : { ...place, id: markedId ?? place.id, text: earlierText };
  return { ...marked, project: place.project === undefined ? undefined : (project ?? place.project), ...mark };
}
