/** The report of a diff, guide, comparison, timeline or search. */

import { CHANGE_FLAGS, changeFlags, excerpt } from '../../parsers/interface/wording.ts';
import { KIND_LABELS } from '../../parsers/kinds.ts';
import { progressOf } from '../../parsers/marks.ts';
import { entryBody } from '../../parsers/rich-text/entry-body.ts';
import { countOfEntries, unexpectedBreakWords } from '../../parsers/wording.ts';
import type {
  DiffSummary,
  EntryRow,
  ExportedFile,
  ExportFormat,
  HeadingRow,
  Orphan,
  ReviewProgress,
  Row,
} from '../api.ts';
import { exportedMarks } from '../review/exchange.ts';
import { checkpoint, type Task } from '../task.ts';
import { jsonFile, reportFile } from './exported-file.ts';
import { jsonEntry } from './json-entry.ts';
import { diffFacts, diffWarnings, droppedWarnings, entriesFact } from './list-lead.ts';
import { orphanParts } from './orphan-parts.ts';
import {
  oldTextOf,
  progressFact,
  type Fact,
  type Heading,
  type Remark,
  type Report,
  type ReportEntry,
} from './report.ts';

export interface ReportedList {
  title: string;
  diff?: DiffSummary;
  /** The rows are what the diff leaves out. */
  isAlreadyHad?: boolean;
  /** What could not be read, or was filtered out, as sentences. */
  notices: string[];
  /** Each filter that made it, in words. */
  filters?: string[];
  rows: Row[];
  /** Of every entry before the filters. Without it, the review is that of `rows`. */
  wholeReview?: Pick<EntryRow, 'target' | 'mark'>[];
  orphans?: Orphan[];
  /** Over the entries that pass every filter but the review's own. */
  progressInFilters?: ReviewProgress;
}

const ROWS_PER_STEP = 200;

export async function listReport(list: ReportedList, format: ExportFormat, task: Task = {}): Promise<ExportedFile> {
  const { title, diff, notices, filters = [], rows, orphans = [], progressInFilters } = list;
  const entries = distinctEntries(rows);
  const warnings = [...(diff ? diffWarnings(diff) : []), ...notices, ...droppedWarnings(entries)];
  const { wholeReview = entries } = list;
  const progress = progressOf(wholeReview.map(({ mark }) => mark));
  if (format === 'json') {
    const marks = exportedMarks(wholeReview, orphans);
    return jsonFile(title, { ...diff, warnings, filters, progress, entries: entries.map(jsonRow), marks });
  }
  const facts = [
    ...(diff ? diffFacts(diff).filter(({ label }) => !list.isAlreadyHad || label === 'Coverage') : []),
    ...(filters.length > 0 ? [{ label: 'Filters', text: filters.join('; ') }] : []),
    entriesFact(entries),
  ];
  if (format !== 'markdown' && progressInFilters && progressInFilters.total < progress.total) {
    facts.push({ ...progressFact(progressInFilters), label: 'Review within the filters' });
  }
  // In a comparison, the status says which of the two an entry is from.
  const namesSources = entries.some(({ source, status }) => !status && source !== entries[0]?.source);
  const parts = [...(await partsOf(rows, namesSources, task)), ...orphanParts(orphans)];
  return reportFile({ title, warnings, facts, progress, parts }, format);
}

/** An entry with two subjects has a row under each. */
function distinctEntries(rows: readonly Row[]): EntryRow[] {
  const entries = rows.filter((row) => row.type === 'entry');
  return [
    ...new Map(entries.map((row) => [[row.source, row.file, row.status, row.entry.id].join('\n'), row])).values(),
  ];
}

function jsonRow({ entry, sourceName, version, versions, file, status, wordDiff, change, mark }: EntryRow): object {
  return {
    ...jsonEntry(entry),
    source: sourceName,
    version,
    versions,
    file,
    status,
    oldText: wordDiff && oldTextOf(wordDiff),
    change,
    mark,
  };
}

async function partsOf(rows: readonly Row[], namesSources: boolean, task: Task): Promise<Report['parts']> {
  const parts: Report['parts'] = [];
  let above: HeadingRow[] = [];
  for (const [done, row] of rows.entries()) {
    if (done % ROWS_PER_STEP === 0) await checkpoint(task, { message: 'Writing the report', done, total: rows.length });
    if (row.type === 'entry') {
      parts.push(toEntry(row, above, namesSources));
    } else {
      above = [...above.slice(0, row.level - 1), row];
      parts.push(toHeading(row), ...versionWarnings(row));
    }
  }
  return parts;
}

function toHeading({ level, title, count, kind, version }: HeadingRow): Heading {
  const aside = [version?.date, version?.yanked && 'yanked', countOfEntries(count)];
  return { type: 'heading', level, title, aside: aside.filter((each) => typeof each === 'string'), tone: kind };
}

function versionWarnings({ version }: HeadingRow): Remark[] {
  return (version?.unexpectedBreaking ?? []).map((each) => ({
    type: 'remark',
    warning: true,
    text: `${unexpectedBreakWords(each)}.`,
  }));
}

/** What the headings `above` say is not said again. */
function toEntry(row: EntryRow, above: readonly HeadingRow[], namesSource: boolean): ReportEntry {
  const { entry, markup, sourceName, version, versions = [version], wordDiff, mark } = row;
  const tags = [namesSource ? sourceName : '', versions.join(', '), entry.group ?? ''];
  return {
    type: 'entry',
    kind: above.some(({ kind }) => kind === entry.kind) ? undefined : entry.kind,
    body: entryBody(markup, entry.text, entry.title),
    tags: tags.filter((tag) => tag !== '' && !above.some(({ title }) => title === tag)),
    facts: [...guessFacts(row), ...changeFacts(row)],
    wordDiff,
    mark,
  };
}

function changeFacts({ change }: EntryRow): Fact[] {
  if (!change) return [];
  const flags = changeFlags(change).map((flag) => CHANGE_FLAGS[flag]);
  return [
    ...(flags.length > 0 ? [{ label: 'Flagged', text: flags.join('; ') }] : []),
    ...change.announcedBy.map(({ version, text }) => ({ label: 'Announced', text: `${version}: ${excerpt(text)}` })),
  ];
}

function guessFacts({ entry: { hints, guesses = [] } }: EntryRow): Fact[] {
  const described = hints.map((hint) => {
    const phrase = guesses.find(({ kind }) => kind === hint)?.phrase;
    return KIND_LABELS[hint].toLowerCase() + (phrase ? ` (“${phrase}”)` : '');
  });
  return described.length > 0 ? [{ label: 'Guessed from wording', text: described.join(', ') }] : [];
}
