/** What an upgrade does to a project. `relnotes impact --json` prints an `ImpactReport`. */

import type { FindingFilter } from '../../parsers/finding-filter.ts';
import type { Kind, Markup } from '../../parsers/model.ts';
import type { ExportedFile, ImpactFormat } from './exports.ts';
import type { FindingFixes } from './fixes.ts';
import type { Gap, Lines } from './lists.ts';
import type { ProjectReview } from './reviews.ts';

export type { FindingFilter };

export interface ImpactApi {
  /** Also puts the project first among the recent ones. */
  impact(input: ImpactRequest): Promise<ReviewedImpact>;
  /** An impact run for the terminal. It scans once, and leaves the recent projects as they are. */
  checkProject(input: ImpactQuery & { failOn?: Level[]; format?: ImpactFormat }): Promise<ProjectCheck>;
  /** The git refs to compare with, likeliest first. Null for a project that is not in git. */
  baseRefs(input: { project: string }): Promise<string[] | null>;
  /** What the user last chose for a project in the app. The command line never reads it. */
  projectChoices(input: { project: string }): Promise<Choices>;
  /** Replaces them all. */
  saveChoices(input: { project: string } & Choices): Promise<null>;
  projectFile(input: { project: string; file: string }): Promise<Lines & { path: string }>;
  forgetProject(input: { project: string }): Promise<null>;
}

export type Level = 'affected' | 'check' | 'general';

/** `fails` and `changes` are `affected`. `warns` and `unknown` are `check`. */
export type Effect = 'fails' | 'changes' | 'warns' | 'unknown';

export interface ImpactRequest {
  /** The project's folder. */
  project: string;
  /** Each by dependency name. `notes` holds sources: each gives the notes and the versions' files that it has. */
  from?: Record<string, string>;
  to?: Record<string, string>;
  notes?: Record<string, string | string[]>;
  /** Files from `terraform providers schema -json`, taken as the targets'. */
  schemas?: string[];
  /** A git ref. Only what has changed version since the merge base with it is checked. */
  base?: string;
  /** The names of the only dependencies to check. */
  only?: string[];
}

export interface ImpactQuery extends ImpactRequest {
  filter?: FindingFilter;
}

export type Choices = Pick<ImpactRequest, 'from' | 'to' | 'notes' | 'schemas'>;

export interface Place {
  /** Relative to the project, with forward slashes. */
  file: string;
  line: number;
  /** The names that matched on that line. It never holds a value from the project. */
  code: string;
}

/** A place that a finding is about. */
export interface UsePlace extends Place {
  /** Unique in its finding. It stays when lines move, and a further use gets another. */
  key: string;
}

export interface Evidence {
  type: 'entry' | 'guide' | 'routing' | 'plugin-list' | 'interface' | 'language' | 'requirement';
  version: string;
  text: string;
  /** For an entry or guide topic: where it stands in the dependency's source, and its rich text. */
  file?: string;
  line?: number;
  endLine?: number;
  entryId?: string;
  markup?: Markup;
  /** For a guide's passage: the heading that it stands under. */
  heading?: string;
  /** Set where it is from another package's notes: the id of that source, and the package. */
  source?: string;
  package?: string;
}

/** A plugin, resource type or option, with the value to give it. */
export interface Replacement {
  name: string;
  value?: string;
}

export interface Finding extends FindingFixes {
  /** Unique in a dependency, and stable when the project's lines move or the range grows. */
  id: string;
  /** Of the breaks that it holds. Two findings that share one are about the same break. */
  keys: string[];
  level: Level;
  /** Absent for a `general` finding. */
  effect?: Effect;
  version: string;
  /** It is known to have happened by `version`, the target, but not in which release. */
  undated?: true;
  kind: Kind;
  /** The kind is guessed from wording, not declared. */
  guessed?: true;
  /** Only the interface shows it: it is not in the release notes. */
  unannounced?: true;
  text: string;
  /** Why it matched, as a sentence. */
  why: string;
  /** The module, plugin or resource. */
  subject?: string;
  /** What to use instead. `replacement` is the same as text. */
  replacements?: Replacement[];
  replacement?: string;
  /** The first is the one that `text` comes from. */
  evidence: Evidence[];
  uses: UsePlace[];
  /** It has a waiver that no longer holds. `why` is a sentence. */
  lapsedWaiver?: { reason: string; why: string };
}

export interface WaivedFinding extends Finding {
  reason: string;
}

/** A waiver that matches nothing any more. It has a `dependency` or a `path`. */
export interface StaleWaiver {
  /** In the waiver file. */
  line: number;
  dependency?: string;
  path?: string;
  /** The finding's id, or the path. */
  id: string;
  reason: string;
}

/** A declared risky entry about something in use, which does not hit the project. */
export interface RuledOut {
  subject?: string;
  kind: Kind;
  text: string;
  /** As a sentence. */
  reason: string;
  evidence: Evidence;
}

export interface DependencyImpact {
  /** `community.general`, `hashicorp/google`. */
  name: string;
  /** `collection`, `role`, `provider` or `module`. */
  type: string;
  constraint: string | null;
  declaredAt: Place[];
  from: string | null;
  /** How `from` is known, as a phrase: "from the lock file", "highest match of ~> 1.6, as there is no lock file". */
  fromBasis: string;
  to: string | null;
  newestAllowed: string | null;
  newest: string | null;
  /** The versions that can be picked, newest first. */
  versions: string[];
  /** The id of the source that the notes came from, usable in any call that takes a source. */
  source?: string;
  /** The sources in use. */
  notes: { id: string; name: string; address: string }[];
  /** Whether both versions' interfaces were `compared`, or only the `target`'s was checked. With `none`, only notes were. */
  interface: 'compared' | 'target' | 'none';
  /** Why it was left alone, as a sentence: nobody asked for its upgrade. The result is still complete. */
  notCompared?: string;
  /** Why nothing could be checked. `complete` is then false. */
  notChecked?: string;
  complete: boolean;
  gaps: Gap[];
  /** What else could not be checked, as sentences. Any makes `complete` false. */
  unchecked: string[];
  /** How many places in the project use it. */
  useCount: number;
  findings: Finding[];
  /** These are not among `findings`, and fail no gate. */
  waived?: WaivedFinding[];
  ruledOut: RuledOut[];
  /** How many entries of the range are in neither. For a bundle of packages, only its own entries count. */
  otherEntries: number;
  /** The same for the topics of its guides. */
  otherTopics: number;
}

export interface ImpactReport {
  /** The absolute path. */
  project: string;
  /** What the project declares about its tools: `{ name: 'terraform', constraint: '>= 0.10.4' }`. */
  requires: { name: string; constraint: string; declaredAt: Place[] }[];
  /** Whether all of it could be checked. The page, the reports and the exit code show this one value. */
  complete: boolean;
  dependencies: DependencyImpact[];
  filesScanned: number;
  /** Files that could not be read, and so were not checked. */
  unreadFiles: { file: string; line?: number; reason: string }[];
  /** Set where the request has a `base`. `commit` is the merge base. The lists name dependencies that are left out. */
  base?: {
    ref: string;
    commit: string;
    unchanged: string[];
    /** Those of `unchanged` for which the project names no version. */
    unpinned: string[];
    removed: string[];
  };
  /** Set where the request has `only`: the dependencies' own names. */
  only?: string[];
  /** Set where the project has a waiver file. */
  waivers?: {
    file: string;
    /** Waived paths, with the files that they keep out of `unreadFiles`. */
    paths: { path: string; reason: string; files: string[] }[];
    stale: StaleWaiver[];
  };
}

export interface ReviewedImpact extends ImpactReport, ProjectReview {}

export interface ProjectCheck {
  /** Before the filter. */
  report: ReviewedImpact;
  /** How many findings meet `failOn`. Of the filters, only `review` narrows it, and never by one that needs action. */
  failing: number;
  /** How many of those the filters keep out of the list. */
  unlisted: number;
  /** Where a format was asked for. */
  file?: ExportedFile;
}
