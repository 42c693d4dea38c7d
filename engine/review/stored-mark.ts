/** A mark as it is stored, with its entry or finding as that was when it was marked. */

import * as v from 'valibot';
import { keysOf, LEVEL_LABELS, MARK_LABELS } from '../../parsers/wording.ts';
import type { Mark, MarkChange, MarkTarget } from '../api.ts';
import { storedName } from '../library/stored-file.ts';

const maybeText = v.optional(v.string());
const texts = v.array(v.string());
const time = v.pipe(
  v.string(),
  v.check((text) => !Number.isNaN(Date.parse(text)), 'Invalid date'),
);

export const markStatus = v.picklist(keysOf(MARK_LABELS));
export const markFields = { status: v.nullable(markStatus), note: v.string(), updatedAt: time };
export const flagFields = { earlierText: maybeText, changed: v.optional(v.picklist(['uses', 'level'])) };
export const targetFields = {
  source: v.string(),
  identity: maybeText,
  project: maybeText,
  finding: v.optional(v.object({ keys: texts, level: v.picklist(keysOf(LEVEL_LABELS)), uses: texts })),
  id: v.string(),
  version: v.string(),
  group: maybeText,
  text: v.string(),
};

/** A mark of format 1 is one with none of the optional fields but `project` and `group`. */
export const storedMark = v.object({
  ...targetFields,
  ...markFields,
  changed: flagFields.changed,
  /** When each field was last set, so that changes from two processes both hold. Else `updatedAt`. */
  statusAt: v.optional(time),
  noteAt: v.optional(time),
  /** For an entry that was marked on this machine: its source's origin, and the name of its file. */
  origin: maybeText,
  file: maybeText,
  /** The ids of similar entries that stood beside it, which are therefore not its later wordings. */
  lookAlikes: v.optional(texts),
  /** It has moved to another entry or finding. */
  replaced: v.optional(v.literal(true)),
});

/** A cleared mark is stored too, so that an older one cannot return. */
export type StoredMark = v.InferOutput<typeof storedMark>;

/** All of a stored mark that describes what it is on. */
export type Subject = Omit<StoredMark, 'status' | 'note' | 'updatedAt'>;

const NEVER = new Date(0).toISOString();

let lastTime = 0;

/** What a mark is stored under. A finding keeps its id when it loses a module, but its mark may be needed for both. */
export function markKey({ id, finding }: Pick<Subject, 'id' | 'finding'>): string {
  return finding ? `${id} ${storedName(JSON.stringify(finding.keys.toSorted()))}` : id;
}

export function isCleared({ status, note }: StoredMark): boolean {
  return status === null && note === '';
}

export function isNewer(mark: StoredMark, than: StoredMark | undefined): boolean {
  return !than || Date.parse(mark.updatedAt) > Date.parse(than.updatedAt);
}

export function newest(marks: readonly (StoredMark | undefined)[]): StoredMark | undefined {
  return marks.reduce((best, mark) => (mark && isNewer(mark, best) ? mark : best), undefined);
}

/** Of several states of one mark, those with its newest status and its newest note. */
export function latestFields(states: readonly StoredMark[]): [status: StoredMark, note: StoredMark] {
  const latest = (field: 'statusAt' | 'noteAt'): StoredMark =>
    states.reduce((best, mark) => {
      const lead = Date.parse(mark[field] ?? mark.updatedAt) - Date.parse(best[field] ?? best.updatedAt);
      return lead > 0 || (lead === 0 && isNewer(mark, best)) ? mark : best;
    });
  return [latest('statusAt'), latest('noteAt')];
}

export function merged(states: readonly StoredMark[]): StoredMark {
  const [withStatus, withNote] = latestFields(states);
  if (withStatus === withNote) return withStatus;
  return {
    ...withStatus,
    note: withNote.note,
    statusAt: withStatus.statusAt ?? withStatus.updatedAt,
    noteAt: withNote.noteAt ?? withNote.updatedAt,
    updatedAt: (isNewer(withNote, withStatus) ? withNote : withStatus).updatedAt,
  };
}

/** `current` is the mark that shows on `subject` now, which may be stored under another key. */
export function changedMark(subject: Subject, current: StoredMark | undefined, change: MarkChange): StoredMark {
  const { status = current?.status ?? null, note = current?.note ?? '', flag } = change;
  const updatedAt = timeAfter(current);
  const timeOf = (given: unknown, field: 'statusAt' | 'noteAt'): string => {
    if (given !== undefined) return updatedAt;
    if (!current) return NEVER;
    return markKey(current) === markKey(subject) ? (current[field] ?? current.updatedAt) : updatedAt;
  };
  // A note alone is no second look, so the mark still answers only for what was seen before.
  const seen =
    change.status === undefined && current && !isCleared(current)
      ? {
          text: current.text,
          changed: current.changed,
          finding: subject.finding && { ...(current.finding ?? subject.finding), keys: subject.finding.keys },
        }
      : { text: flag?.earlierText ?? subject.text, changed: flag?.changed };
  return {
    ...subject,
    ...seen,
    status,
    note: note.trim() === '' ? '' : note,
    updatedAt,
    statusAt: timeOf(change.status, 'statusAt'),
    noteAt: timeOf(change.note, 'noteAt'),
  };
}

/** What takes the place of a mark that has moved. */
export function replacedMark(mark: StoredMark): StoredMark {
  return { ...changedMark(mark, mark, { status: null, note: '' }), replaced: true };
}

export function subjectOf({ source, identity, project, finding, id, version, group, text }: MarkTarget): Subject {
  return { source, identity, project, finding, id, version, group, text };
}

export function toMark({ status, note, updatedAt, changed }: StoredMark): Mark {
  return { status, note, updatedAt, ...(changed && { changed }) };
}

/** Now, but later than this process's last mark, and than a replaced one that came from a clock that runs ahead. */
function timeAfter(replaced: StoredMark | undefined): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return new Date(Math.max(lastTime, replaced ? Date.parse(replaced.updatedAt) + 1 : 0)).toISOString();
}
