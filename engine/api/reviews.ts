/** Review marks on entries and findings. */

import type { MarkFlag, MarkStatus, ReviewProgress } from '../../parsers/marks.ts';

export type { MarkFlag, MarkStatus, ReviewProgress };

export interface ReviewApi {
  /** Changes only the fields that are given. Null once the mark has neither a status nor a note. */
  mark(input: { target: MarkTarget } & MarkChange): Promise<Mark | null>;
  /** An entry, or an orphaned mark, by its id. */
  findEntry(input: { source: string; id: string }): Promise<Reviewed | null>;
  /** A source's marks whose entries are gone. */
  orphanedMarks(input: { source: string }): Promise<Orphan[]>;
  /** Moves an orphaned mark within its source or project. A note that `to` already has is kept above the moved one. */
  moveMark(input: { from: MarkTarget; to: MarkTarget }): Promise<Mark | null>;
  /** The library's local sources that are gone, with how many of their marks fit unmarked entries of this one. */
  markOffers(input: { source: string }): Promise<{ from: string; count: number }[]>;
  /** Copies the marks of a project or a local source, which need not exist any more, to another. */
  copyMarks(input: { from: string; to: string }): Promise<Imported>;
  /** The newer of two marks wins. Marks on findings go to `project`, and those on entries to `source` if they fit it. */
  importReview(input: { text: string; project?: string; source?: string }): Promise<Imported>;
}

/** What a mark is on. The renderer passes it back unchanged. */
export interface MarkTarget {
  /** The name of the source or dependency. */
  source: string;
  /** For an entry: opens its source on this machine. It is not exported. */
  sourceId?: string;
  /** For an entry: the package, guide or origin that its mark is filed under. */
  identity?: string;
  /** For a finding: the project's folder. */
  project?: string;
  finding?: FindingScope;
  id: string;
  version: string;
  group?: string;
  text: string;
  /** Where the mark was made on an earlier wording, a backport or an earlier form of a finding: what it is stored under. */
  markedId?: string;
  /** That mark shows on another finding too, so marking this one leaves it. */
  isMarkShared?: boolean;
}

/** What a mark on a finding answers for. */
export interface FindingScope {
  keys: string[];
  level: 'affected' | 'check' | 'general';
  /** The keys of its uses, and its subjects. */
  uses: string[];
}

export interface Mark extends MarkFlag {
  status: MarkStatus | null;
  note: string;
  updatedAt: string;
}

export interface MarkChange {
  status?: MarkStatus | null;
  note?: string;
  /** Setting a status clears the flag. An undo gives it back. */
  flag?: MarkFlag;
}

export interface Reviewed {
  target: MarkTarget;
  mark?: Mark;
}

/** A mark whose entry or finding is gone. `target` is that entry or finding as it was. */
export interface Orphan extends Required<Reviewed> {
  /** Where it might be moved to, likeliest first. */
  suggestions: MarkTarget[];
}

/** Another folder whose marks fit this project, as after a move or a clone. */
export interface MarkOffer {
  project: string;
  /** The unmarked findings here that would get a mark. */
  count: number;
}

export interface ProjectReview {
  /** By dependency name, then finding id. Every finding has one. */
  reviews: Record<string, Record<string, Reviewed>>;
  orphans: Orphan[];
  offers: MarkOffer[];
}

export interface Imported {
  imported: number;
  keptNewer: number;
  /** The names of the sources that its marks went to. A finding's is followed by its project's folder. */
  places: string[];
}
