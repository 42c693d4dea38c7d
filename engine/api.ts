/**
 * The contract between the engine and the renderer.
 *
 * A call is `POST api/<name>` with its input as JSON. The reply is one `Reply` per line: any number of progress
 * reports or events, then a result or an error. Closing the reply cancels the call.
 */

import type { ErrorCode } from '../parsers/errors.ts';
import type { KindCounts } from '../parsers/kinds.ts';
import type { Entry, Kind, Markup, Warning } from '../parsers/model.ts';
import type { Diff, Guide } from './history/history.ts';
import type { ImpactReport, ImpactRequest } from './impact/report.ts';
import type { Origin } from './sources/snapshot.ts';
import type { Progress } from './task.ts';

export type { Diff, Gap } from './history/history.ts';
export type * from './impact/report.ts';
export type { Origin, Progress };

export interface Api {
  library(input: NoInput): Promise<LibraryState>;
  /** Each address is any SOURCE but `-`. A folder of vendored packages adds each. Adding again refreshes. */
  add(input: { addresses: string[] } | { text: string; name?: string }): Promise<Added>;
  addSamples(input: NoInput): Promise<Added & { project: string }>;
  /** Packages installed on this machine, or vendored in a project. */
  discover(input: { project?: string }): Promise<Discovered[]>;
  /** Completes a typed path, for hosts with no native dialog. */
  browse(input: { path: string }): Promise<{ path: string; folder: boolean }[]>;
  /** A failure to read one is in its summary's `failure`, and the good copy is kept. */
  refresh(input: { sources: string[] }): Promise<Added>;
  /** Joins the notes at `address` (a gap's `fill`) to a source, for good. */
  fillGap(input: { source: string; address: string }): Promise<SourceSummary>;
  /** Review marks are kept, and come back with the source. */
  remove(input: { source: string }): Promise<{ marksKept: number }>;
  /** The user has looked: versions stop being new. */
  markSeen(input: { source: string }): Promise<null>;

  source(input: { source: string }): Promise<SourceOverview>;
  /** The shape of a list and one page of it: the first, or the one that holds the row whose key is `around`. */
  list(input: { query: ListQuery; around?: string; limit?: number }): Promise<Listing>;
  rows(input: { query: ListQuery; offset: number; limit: number }): Promise<Page>;
  /** The subjects in a list before its filter, most frequent first. Empty for a search. */
  subjects(input: { query: ListQuery }): Promise<Facet[]>;
  /** Lines of a source's document, as its author wrote them. */
  sourceLines(input: { source: string; file: string; line: number; endLine: number }): Promise<Lines>;

  /** Also puts the project first among the recent ones. */
  impact(input: ImpactRequest): Promise<ReviewedImpact>;
  projectFile(input: { project: string; file: string }): Promise<Lines & { path: string }>;
  forgetProject(input: { project: string }): Promise<null>;

  /** Replaces the mark on an entry or finding. With no status and no note, clears it. */
  mark(input: { target: MarkTarget; status: MarkStatus | null; note: string }): Promise<Mark | null>;
  /** `markdown` is a plain report; `checklist`, `json` and `html` carry the review. */
  export(input: { of: ListQuery | ImpactRequest; format: ExportFormat }): Promise<ExportedFile>;
  /** The newer of two marks wins. Marks on findings go to `project`, where given. */
  importReview(input: { text: string; project?: string }): Promise<Imported>;

  /** Never ends: sends an `EngineEvent` at each change, by this process or another. */
  watch(input: { project?: string }): Promise<null>;
}

export type NoInput = Record<string, never>;
export type CallName = keyof Api;
export type Input<Name extends CallName> = Parameters<Api[Name]>[0];
export type Output<Name extends CallName> = Awaited<ReturnType<Api[Name]>>;

export type Reply<Result> = { progress: Progress } | { event: EngineEvent } | { result: Result } | { error: Failure };

export interface Failure {
  code: ErrorCode;
  message: string;
}

/** `ready` comes first, once changes are being watched. */
export type EngineEvent = { type: 'ready' | 'library' | 'marks' | 'project' };

/** What the desktop's preload gives a page, as `window.desktop`. Absent under `relnotes serve`. */
export interface DesktopBridge {
  choosePaths(kind: 'file' | 'folder'): Promise<string[]>;
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string;
  /** Shows a file in the system's file manager. */
  reveal(path: string): Promise<void>;
  /** Starts delivery, so that nothing is lost before the page listens. Returns a function that stops it. */
  onMessage(listener: (message: DesktopMessage) => void): () => void;
}

export type DesktopMessage = { type: 'open'; addresses: string[] } | { type: 'command'; command: MenuCommand };

/** The renderer's commands that the native menu offers too. */
export type MenuCommand =
  | 'open-file'
  | 'open-folder'
  | 'open-address'
  | 'open-project'
  | 'refresh'
  | 'search'
  | 'command-menu'
  | 'shortcuts'
  | 'back'
  | 'forward';

// The library

export interface LibraryState {
  /** By name. */
  sources: SourceSummary[];
  /** Folders of projects, most recent first. */
  projects: string[];
  /** Stored files that were damaged and have been set aside. */
  damaged: string[];
  offline: boolean;
}

export interface SourceSummary {
  id: string;
  name: string;
  origin: Origin;
  newest: string | null;
  versionCount: number;
  entryCount: number;
  /** When the stored copy was read from its origin, in ISO 8601. */
  fetchedAt: string;
  /** Versions that have come since the user last looked. */
  newVersions: string[];
  /** Why the last refresh failed, or that a local file has vanished. The stored copy is still readable. */
  failure?: string;
  /** Set where the copy is partial: what could not be read, as sentences. */
  unread?: string[];
  /** Changes whenever the content does. */
  revision: string;
}

export interface Added {
  sources: SourceSummary[];
  /** Packages in a folder that could not be added. */
  skipped: { address: string; reason: string }[];
}

export interface Discovered {
  name: string;
  address: string;
  version: string | null;
}

export interface SourceOverview extends SourceSummary {
  /** Newest first. */
  versions: VersionSummary[];
  guides: Omit<Guide, 'changelog'>[];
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

export interface DiffSummary extends Omit<Diff, 'entries' | 'alreadyHad'> {
  counts: KindCounts;
  entryCount: number;
  alreadyHadCount: number;
}

export interface Lines {
  /** The number of the first of `lines`. */
  line: number;
  lines: string[];
}

// Lists. Every view is one long list of rows, which the engine filters, groups and hands out a page at a time.

/** `deadline` lists only announced removals, soonest first. */
export type GroupBy = 'kind' | 'version' | 'subject' | 'group' | 'deadline';
export type CompareStatus = 'new' | 'reworded' | 'repeated' | 'dropped';

/** A source, or one of its files. */
export interface DocumentRef {
  source: string;
  file?: string;
}

export type ListQuery = { filter?: Filter } & (
  | { view: 'timeline'; source: string }
  /** `to` defaults to the newest release, and `part` to `changes`. `guides` is the content of the guides that the range crosses. */
  | {
      view: 'diff';
      source: string;
      from: string;
      to?: string;
      groupBy?: GroupBy;
      part?: 'changes' | 'already-had' | 'guides';
    }
  | { view: 'guide'; source: string; file: string; groupBy?: GroupBy }
  | { view: 'compare'; old: DocumentRef; new: DocumentRef }
  /** Best hit first, with no headings. Without `source`, the whole library. */
  | { view: 'search'; text: string; source?: string }
);

export interface Filter {
  /** Declared kinds. */
  kinds?: Kind[];
  /** Entries that are only guessed to be of those kinds match too. */
  hints?: boolean;
  subject?: string;
  groups?: string[];
  /** Keeps the groups that are collections this project uses, and entries with no group. */
  project?: string;
  /** `left` is unmarked, or reworded since it was marked. */
  review?: MarkStatus | 'left';
  statuses?: CompareStatus[];
}

export interface Page {
  offset: number;
  rows: Row[];
}

export interface Listing extends Page {
  /** Rows of all types, after the filter. */
  total: number;
  /** Entries after the filter, and before it. */
  entryCount: number;
  unfilteredCount: number;
  /** The index of the row that `around` named, if it is in the list. */
  anchor?: number;
  /** The top-level headings, for sticky headers and jumps. */
  outline: (HeadingRow & { index: number })[];
  /** What can be filtered by. Counted before the filter; groups most frequent first. */
  facets: {
    kinds: KindCounts;
    groups: Facet[];
    hasSubjects: boolean;
    statuses?: Record<CompareStatus, number>;
  };
  /** For a diff. */
  diff?: DiffSummary;
  /** Over the entries that pass every filter but `review`. Absent for a search. */
  review?: ReviewProgress;
  /** For a search: mistyped words, and what was looked for instead, or as well. */
  corrections?: { typed: string; used: string[] }[];
  /** What could not be read for this list, as sentences. */
  problems: string[];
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
}

export interface WordChange {
  type: 'same' | 'added' | 'removed';
  text: string;
}

// Reviews

export type MarkStatus = 'done' | 'action' | 'irrelevant';

/** What a mark is on. The renderer passes it back unchanged. */
export interface MarkTarget {
  /** The name of the source or dependency, which is the same on every machine. */
  source: string;
  /** For a finding: the project's folder. */
  project?: string;
  id: string;
  version: string;
  group?: string;
  text: string;
  /** Where the mark was made on an earlier wording or a backport: the id that it is stored under. */
  markedId?: string;
}

export interface Mark {
  status: MarkStatus | null;
  note: string;
  updatedAt: string;
  /** Set when the entry has been reworded since it was marked: the text as it was. Marking again clears it. */
  earlierText?: string;
}

export interface Imported {
  imported: number;
  keptNewer: number;
  /** The names of the sources that its marks are filed under. A finding's is followed by its project's folder. */
  places: string[];
}

export interface ReviewProgress extends Record<MarkStatus, number> {
  total: number;
  left: number;
}

export interface ReviewedImpact extends ImpactReport {
  /** By dependency name, then finding id. Every finding has one. */
  reviews: Record<string, Record<string, { target: MarkTarget; mark?: Mark }>>;
}

export type ExportFormat = 'markdown' | 'checklist' | 'json' | 'html';

export interface ExportedFile {
  fileName: string;
  mediaType: string;
  text: string;
}
