/** What is known about a range of versions. */

import type { Requirement } from '../../parsers/model.ts';

/** What changes after `from`, up to and including `to`. For a downgrade, what is lost. */
export interface DiffRange {
  from: string;
  to: string;
  downgrade: boolean;
  /** False where the range has a gap, or a part of the source could not be read. */
  complete: boolean;
  gaps: Gap[];
  /** The releases on the way, newest first. */
  versions: string[];
  /** Releases that sort inside the range but are on a side branch, and so are left out. */
  sideBranch: string[];
  /** The highest minimum of each thing that the range raises. Those that hold for every user come first. */
  requirements: FinalRequirement[];
  /** The guides that have a part for the range. `guidesInRange` gives those parts. */
  guides: GuideSummary[];
}

/** A stretch of a range that has no notes. */
export interface Gap {
  /** The gap is after this version, up to and including `to`. */
  from: string;
  to: string;
  /** A whole sentence. */
  message: string;
  /** An address that may have the missing notes. */
  fill?: string;
}

export interface FinalRequirement extends Requirement {
  /** The release that says so. */
  version: string;
  /** Set where an earlier release of the range may have asked for it already. */
  undated?: true;
  /** Set where it holds only for these modules or resources, or collections of a combined changelog. */
  subjects?: readonly string[];
}

export interface GuideSummary {
  file: string;
  title: string;
  /** The version that it is for. */
  version: string;
  /** Which guide its title says it is, wherever it is opened from: `ansible 13.0.0 guide`. */
  identity?: string;
}
