/** Interface changes as the items of a list, each with the entries that announce it. */

import { entryIds } from '../../parsers/changelog/entry-ids.ts';
import { groupBy, uniqueBy } from '../../parsers/grouping.ts';
import type { SubjectRef } from '../../parsers/interface/model.ts';
import { SOURCE, type Entry } from '../../parsers/model.ts';
import { compareVersions, releaseNumbers } from '../../parsers/version-order.ts';
import { someOf } from '../../parsers/wording.ts';
import { guidesInRange } from '../history/guides.ts';
import type { Diff, DiffEntry } from '../history/history.ts';
import { isCalendarVersion } from '../history/numbering.ts';
import { announcer } from '../interface/announcements.ts';
import { changeId } from '../interface/change-id.ts';
import type { PackageChange, PackageComparison } from '../interface/compare-packages.ts';
import { changeWords, codeSpan, kindOf, subjectTitle } from '../interface/describe-change.ts';
import { guideItems, type Item, type ItemSource } from './item.ts';
import { mayBreak } from './version-summary.ts';

type Note = DiffEntry & Pick<Item, 'inGuide'>;

const MOST_NAMED = 3;
const MOST_ENTRIES = 3;
const LONGEST_VALUE = 300;

/** `release` is the number that `diff.to` has, or is to get. Released notes after `newest` announce nothing. */
export function changeItems(
  source: ItemSource,
  comparison: PackageComparison,
  diff: Diff,
  release: string,
  newest?: string,
): Item[] {
  const inGuides = guidesInRange(source.history, diff).flatMap((guide) => guideItems(source, guide));
  const isAhead = (version: string): boolean => newest !== undefined && compareVersions(version, newest) > 0;
  const isOwn = ({ version, file }: Note): boolean =>
    !isAhead(version) || version === diff.to || source.history.documents.get(file)?.ref === undefined;
  const entries: Note[] = diff.downgrade ? [] : [...diff.entries, ...inGuides].filter(isOwn);
  const announcing = announcer(entries, comparison.subjects, release);
  const choices = comparison.changes.filter(({ action }) => action === 'choice-removed');
  const changes = comparison.changes.map((change) => ({
    change,
    notes: [change, ...withChoice(change, choices)].flatMap(announcing),
  }));
  const rows = groupBy(changes, ({ change: { subject, certainty: _either, ...rest }, notes }) => [
    JSON.stringify([rest, notes.length > 0, rest.fragment || rest.isOldName ? null : subject]),
  ]);

  const [major] = releaseNumbers(diff.from);
  const isOneMajor = major !== 0 && major === releaseNumbers(release)[0] && !isCalendarVersion(release);
  const idOf = entryIds('');
  return [...rows.values()].flatMap((same) => {
    const change = (same.find((each) => each.change.certainty === 'exact') ?? same[0])?.change;
    if (!change) return [];
    const { action, path, side, old, breaking, certainty } = change;
    const subjects = same.map((each) => each.change.subject);
    const fragment = subjects.length > 1 ? change.fragment : undefined;
    const notes: Note[] = same.flatMap((each) => each.notes);
    const declared = notes.filter(({ entry }) => entry.kind === 'breaking' || entry.kind === 'removed');
    const wasInMinor = declared.length > 0 && declared.every(({ version }) => !mayBreak(version));
    const entry = entryOf(change, subjects);
    // Of two entries with one id, a guide's is the copy.
    const distinct = uniqueBy(notes, (each) => each.entry.id)
      .sort((a, b) => Number(declared.includes(b)) - Number(declared.includes(a)))
      .slice(0, MOST_ENTRIES);
    return {
      source,
      entry: { ...entry, id: changeId(idOf(entry.text, undefined), diff) },
      version: diff.to,
      file: '',
      heading:
        subjects.length === 1
          ? subjectTitle(change.subject)
          : fragment
            ? `Shared: ${fragment.replace(`${source.history.name}.`, '')}`
            : 'Old names',
      changed: same.map((each) => ({ subject: each.change.subject, entryIds: idsOf(each.notes) })),
      change: {
        action,
        option: path.join('.') || null,
        side,
        old,
        new: change.new,
        breaking,
        certainty,
        fragment,
        announcedBy: distinct.map(({ entry: { id, text }, version, file, inGuide }) => {
          return { id, version, text, guide: inGuide && file };
        }),
        unannounced: breaking && notes.length === 0 && !diff.downgrade,
        inMinor: breaking && !diff.downgrade && (isOneMajor || wasInMinor),
      },
    };
  });
}

function idsOf(notes: DiffEntry[]): string[] {
  return [...new Set(notes.map(({ entry }) => entry.id))];
}

/** `acme_key` and `acme_user` go with the choice `acme`, and the entry that tells of that. */
function withChoice(change: PackageChange, choices: PackageChange[]): PackageChange[] {
  const { action, subject, path } = change;
  return action === 'removed'
    ? choices.filter((each) => each.subject.name === subject.name && path[0]?.startsWith(`${each.old}_`))
    : [];
}

function entryOf(change: PackageChange, subjects: SubjectRef[]): Omit<Entry, 'id'> {
  const titles = subjects.map(subjectTitle);
  const sentence = (quote: (text: string) => string): string => {
    const shown = (text: string): string => {
      const line = text.replace(/\s+/g, ' ');
      return quote(line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}…` : line);
    };
    // A name of nothing but words is safe in Markdown as it is.
    const names = titles.map((title) => (/^[a-z\d]+(?:[ _./-][a-z\d]+)*$/i.test(title) ? title : shown(title)));
    return `${someOf(names, MOST_NAMED)} - ${changeWords(change, shown)}`;
  };
  return {
    text: sentence((text) => text),
    kind: kindOf(change),
    hints: [],
    subjects: [...new Set(subjects.map(({ name }) => name).filter(Boolean))],
    line: 0,
    endLine: 0,
    [SOURCE]: sentence(codeSpan),
  };
}
