/** Every view is one long list of rows, which the engine filters, groups and hands out a page at a time. */

import type { KindCounts } from '../../parsers/kinds.ts';
import type { Entry, Kind, Markup, Warning } from '../../parsers/model.ts';
import type { DiffRange, GuideSummary } from './diff.ts';
import type { ExportedFile, ExportFormat } from './exports.ts';
import type { InterfaceSummary, ListedChange } from './interface.ts';
import type { Added, SourceSummary } from './library.ts';
import type { Mark, MarkStatus, MarkTarget, ReviewProgress } from './reviews.ts';

export type * from './diff.ts';
export type * from './interface.ts';

export interface ListApi {
  source(input: { source: string }): Promise<SourceOverview>;
  /** The shape of a list and one page of it: the first, or the one that holds the row whose key is `around`. */
  list(input: { query: ListQuery; around?: string; limit?: number }): Promise<Listing>;
  rows(input: { query: ListQuery; offset: number; limit: number }): Promise<Page>;
  /** All of a list, or a search's first `limit` hits: as rows, as the documented JSON, or as a report. */
  wholeList(input: { query: ListQuery; as: 'rows' | 'data' | ExportFormat; limit?: number }): Promise<WholeList>;
  /** The subjects in a list before its filter, most frequent first. Empty for a search. */
  subjects(input: { query: ListQuery }): Promise<Facet[]>;
  /** Lines of a source's document, as its author wrote them. */
  sourceLines(input: { source: string; file: string; line: number; endLine: number }): Promise<Lines>;
}

export interface SourceOverview extends SourceSummary {
  /** Newest first. */
  versions: VersionSummary[];
  guides: GuideSummary[];
  /** The changelogs and guides that can be compared. */
  files: string[];
  warnings: Warning[];
}

export interface VersionSummary {
  version: string;
  date: string | null;
  counts: KindCounts;
  /** Risky kinds that are only guessed. */
  hinted: KindCounts;
  yanked?: true;
  unreleased?: true;
  /** Breaking entries in a minor or patch release, by group. */
  unexpectedBreaking?: { group: string | null; count: number }[];
}

/** Its counts and requirements are of the filter's subject, groups and project. */
export interface DiffSummary extends DiffRange {
  /** There is no gap, and nothing is unchecked. */
  complete: boolean;
  /** Why else the result cannot be vouched for, as sentences: an unread file, an old copy, a mistyped filter. */
  unchecked: string[];
  /** The range ends at the newest release, and there may be a newer one. */
  newestUnsure?: true;
  /** With `failOn`: how many changes are of those kinds, and pass every filter but `kinds`. */
  failing?: number;
  /** Where the query asks for it. What it lacks is among `unchecked`. */
  interface?: InterfaceSummary;
  counts: KindCounts;
  entryCount: number;
  alreadyHadCount: number;
}

export interface Lines {
  /** The number of the first of `lines`. */
  line: number;
  lines: string[];
}

/** `deadline` lists only announced removals, soonest first. */
export type GroupBy = 'kind' | 'version' | 'subject' | 'group' | 'deadline';
export type CompareStatus = 'new' | 'reworded' | 'repeated' | 'dropped';

/** A source, or one of its files. */
export interface DocumentRef {
  source: string;
  file?: string;
}

export type ListQuery = { filter?: Filter } &
  /** With `version`, only that one. With `guides`, the content of the source's guides instead. */
  (
    | {
        view: 'timeline';
        source: string;
        version?: string;
        guides?: boolean;
        /** A subject's history has its interface changes even where that takes downloads. */
        interface?: boolean;
        groupBy?: GroupBy;
      }
    /** `to` defaults to the newest release, and `part` to `changes`. `guides` is the content of the guides that the range crosses. */
    | {
        view: 'diff';
        source: string;
        from: string;
        to?: string;
        groupBy?: GroupBy;
        part?: 'changes' | 'already-had' | 'guides' | 'interface';
        failOn?: (Kind | 'unannounced')[];
      }
    | { view: 'guide'; source: string; file: string; groupBy?: GroupBy }
    | { view: 'compare'; old: DocumentRef; new: DocumentRef }
    /** Best hit first, with no headings. In `sources`, else in `source` unless the text has `source:`, else in the library. */
    | { view: 'search'; text: string; source?: string; sources?: string[] }
  );

export interface Filter {
  /** Declared kinds. */
  kinds?: Kind[];
  /** Entries that are only guessed to be of those kinds match too. */
  hints?: boolean;
  subject?: string;
  groups?: string[];
  /** Keeps the groups that are collections this project uses, and what concerns every project. */
  project?: string;
  /** `left` is unmarked, or reworded since it was marked. */
  review?: MarkStatus | 'left';
  statuses?: CompareStatus[];
  /** Of interface changes, only the breaks that no entry tells of. */
  unannounced?: boolean;
}

export interface Page {
  offset: number;
  rows: Row[];
}

export interface Listing extends ListSummary, Page {
  /** Rows of all types, after the filter. */
  total: number;
  /** The top-level headings, for sticky headers and jumps. */
  outline: (HeadingRow & { index: number })[];
  /** The index of the row that `around` named, if it is in the list. */
  anchor?: number;
}

export interface WholeList extends ListSummary {
  /** The state of the stored copies and the parser's warnings, as sentences. */
  notices: string[];
  /** For a timeline: the versions that have a guide which is not in it. */
  otherGuides: string[];
  output: { rows: Row[] } | { data: object } | ExportedFile;
}

export interface ListSummary {
  title: string;
  /** Entries after the filter, and before it. */
  entryCount: number;
  unfilteredCount: number;
  /** What can be filtered by. Counted before the filter; groups most frequent first. */
  facets: {
    kinds: KindCounts;
    groups: Facet[];
    hasSubjects: boolean;
    /** These are counted after every filter but `statuses`. */
    statuses?: Record<CompareStatus, number>;
  };
  /** For a timeline or diff that is filtered by kind, subject, group or project: every version, counted after that. */
  filteredVersions?: VersionSummary[];
  /** For a diff. */
  diff?: DiffSummary;
  /** Over the entries that pass every filter but `review`. Absent for a search. */
  review?: ReviewProgress;
  search?: SearchSummary;
  /** What may be missing from this list, as sentences. A diff has its gaps and `unchecked` instead. */
  problems: string[];
}

export interface SearchSummary {
  /** The names of those that were searched. */
  sources: string[];
  /** `source:` in the text took the search beyond the query's `source`. */
  widened: boolean;
  /** Mistyped words, and what was looked for instead, or as well. */
  corrections: { typed: string; used: string[] }[];
  skipped: Added['skipped'];
}

export interface Facet {
  name: string;
  count: number;
}

export type Row = HeadingRow | EntryRow;

export interface HeadingRow {
  type: 'heading';
  /** Unique in the list. A version's is `version:<version>`. */
  key: string;
  level: 1 | 2;
  title: string;
  /** Entries below it, after the filter. */
  count: number;
  kind?: Kind;
  version?: VersionSummary;
}

export interface EntryRow {
  type: 'entry';
  /** Unique in the list. In a timeline or guide it is the entry's id. */
  key: string;
  source: string;
  sourceName: string;
  /** Empty for text that stands under no version. */
  version: string;
  /** Every version that lists it, where that is more than one. */
  versions?: string[];
  file: string;
  /** It stands in the guide `file`, not in the timeline. */
  inGuide?: true;
  entry: Entry;
  markup: Markup;
  target: MarkTarget;
  mark?: Mark;
  /** For a search: the words and phrases to highlight, in lower case. */
  highlights?: string[];
  status?: CompareStatus;
  /** For a reworded entry: the word diff from its old text. */
  wordDiff?: WordChange[];
  /** It is a change in the interface, in our words, and stands in no file. */
  change?: ListedChange;
}

export interface WordChange {
  type: 'same' | 'added' | 'removed';
  text: string;
}
