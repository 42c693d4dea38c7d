/** One change is often told several times: as a deprecation, as the entry that makes it, and as a topic of a guide. */

import { isRisky } from '../../../parsers/kinds.ts';
import { compareVersions, releaseNumbers } from '../../../parsers/version-order.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import { deadlineOf, type Note } from './notes.ts';

/** Finds the entry that makes the change which a note tells of. For most notes that is the note itself. */
export type OriginalFinder = (note: Note) => Note;

/** Likeness is the weighted share of words that two notes have in common, from 0 to 1. */
const MIN_LIKENESS = 0.3;
/** Taking a note for everyone to be about one subject hides it, so that needs more. */
const MIN_LIKENESS_TO_NARROW = 0.4;
/** A word that no entry has tells against a match, but only as much as one that this many have. */
const UNKNOWN_WORD_COUNT = 16;
/** A topic says what it is about at its start. */
const OPENING_LENGTH = 300;

export function originalFinder(notes: Note[]): OriginalFinder {
  const changes = notes.filter(
    ({ type, earlier, entry }) => type === 'entry' && !earlier && isRisky(entry.kind) && entry.kind !== 'deprecated',
  );
  const stems = new Map(changes.map((note) => [note, stemsOf(note)]));
  const byStem = groupBy(changes, (note) => [...(stems.get(note) ?? [])]);
  // A word counts for less the more entries have it.
  const weightOf = (some: Iterable<string>): number =>
    [...some].reduce((sum, stem) => sum + 1 / Math.sqrt(byStem.get(stem)?.length ?? UNKNOWN_WORD_COUNT), 0);

  return (note) => {
    const candidates = changes.filter(mayBeRepeatedBy(note));
    const own = stemsOf(note);
    let best = { note, likeness: MIN_LIKENESS };
    for (const change of candidates) {
      const other = [...(stems.get(change) ?? [])];
      const likeness = weightOf(other.filter((stem) => own.has(stem))) / Math.sqrt(weightOf(own) * weightOf(other));
      const narrows = note.entry.subjects.length === 0 && change.entry.subjects.some((name) => name.includes('_'));
      if (likeness > Math.max(best.likeness, narrows ? MIN_LIKENESS_TO_NARROW : 0)) best = { note: change, likeness };
    }
    return best.note;
  };
}

/**
 * A topic repeats an entry of its major version. A deprecation announces one on the same subjects: a later one with the
 * first name in it or, if it has none, one at its deadline.
 */
function mayBeRepeatedBy(note: Note): (change: Note) => boolean {
  const [major] = releaseNumbers(note.version);
  if (note.type === 'guide') return ({ version }) => releaseNumbers(version)[0] === major;
  if (note.entry.kind !== 'deprecated') return () => false;
  const deadline = deadlineOf(note);
  const { subjects, text } = note.entry;
  const name = text.match(/\b[a-z\d]+_\w+/gi)?.find((each) => !subjects.includes(each));
  return ({ version, entry }) =>
    entry.subjects.join() === subjects.join() &&
    (name === undefined
      ? deadline !== undefined && compareVersions(deadline, version) === 0
      : entry.text.includes(name) && compareVersions(version, note.version) > 0);
}

function stemsOf({ entry }: Note): Set<string> {
  const words = entry.text
    .slice(0, OPENING_LENGTH)
    .toLowerCase()
    .replace(/https?:\S+|#\d+/g, '')
    .match(/[a-z]{3,}|\d{3,}/g);
  return new Set(words?.map((word) => word.slice(0, 5)));
}
