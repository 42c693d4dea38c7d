/** Edits to a project that put a finding right. */

import type { ImpactRequest, Place } from './impact.ts';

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

export interface FixApi {
  /** Checks the project as `impact` does, and writes nothing. Unlike a report, the answer shows the project's text. */
  proposeFixes(input: ImpactRequest): Promise<FixProposal>;
  /** Writes fixes of a proposal, or takes them back. It refuses, and writes nothing, where one of their files has changed. */
  applyFixes(input: { proposal: string; ids: string[]; undo?: boolean }): Promise<{ files: string[] }>;
}

export interface FixProposal {
  /** Good until the engine stops. */
  id: string;
  /** The absolute path. */
  project: string;
  /** As in the report. */
  complete: boolean;
  fixes: ProposedFix[];
  /** Those that cannot be written, each with a sentence on why. */
  refused: (Omit<Fix, 'edits'> & { reason: string })[];
  byHand: { dependency: string; finding: string; text: string; advice: string; places: Place[] }[];
  /** All of `fixes`, for `git apply` in the project's folder. */
  patch: string;
  /** Files in UTF-16, which a patch cannot carry. No fix that touches one is in `patch`. */
  notInPatch: string[];
}

export interface ProposedFix extends Omit<Fix, 'edits'> {
  dependency: string;
  /** The text of its finding. */
  why: string;
  hunks: Hunk[];
}

export interface Hunk {
  file: string;
  /** Of its first line, before the edit. */
  line: number;
  /** Each starts with a space, `-` or `+`. Control characters are spelt out. */
  lines: string[];
}
