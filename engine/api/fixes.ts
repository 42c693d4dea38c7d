/** Edits to a project that put a finding right. */

export interface FindingFixes {
  /** At most one for each of the finding's places. */
  fixes?: Fix[];
  /** What to do at the places that have no fix, as sentences. */
  byHand?: string;
}

/** It holds no value from the project. */
export interface Fix {
  /** Findings that one edit puts right share it. It changes when the edit moves. */
  id: string;
  /** A sentence: "Rename user to username." */
  summary: string;
  file: string;
  line: number;
  /** Absent where they would show the project's own text. */
  edits?: FixEdit[];
}

/** Lines and columns count from 1, and columns in UTF-16 code units. The end is the first column that stays. */
export interface FixEdit {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  text: string;
}
