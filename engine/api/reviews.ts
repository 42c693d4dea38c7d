/** Review marks on entries and findings. */

export interface ReviewApi {
  /** Replaces the mark on an entry or finding. With no status and no note, clears it. */
  mark(input: { target: MarkTarget; status: MarkStatus | null; note: string }): Promise<Mark | null>;
  /** The newer of two marks wins. Marks on findings go to `project`, where given. */
  importReview(input: { text: string; project?: string }): Promise<Imported>;
}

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
