/** What an upgrade does to a project. `relnotes impact --json` prints an `ImpactReport`. */

import type { Kind, Markup } from '../../parsers/model.ts';
import type { Gap, Lines } from './lists.ts';
import type { ProjectReview } from './reviews.ts';

export interface ImpactApi {
  /** Also puts the project first among the recent ones. */
  impact(input: ImpactRequest): Promise<ReviewedImpact>;
  projectFile(input: { project: string; file: string }): Promise<Lines & { path: string }>;
  forgetProject(input: { project: string }): Promise<null>;
}

export type Level = 'affected' | 'check' | 'general';

export interface ImpactRequest {
  /** The project's folder. */
  project: string;
  /** Each by dependency name. `notes` holds sources. */
  from?: Record<string, string>;
  to?: Record<string, string>;
  notes?: Record<string, string>;
}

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
  type: 'entry' | 'guide' | 'routing' | 'plugin-list';
  version: string;
  text: string;
  /** For an entry or guide topic: where it stands in the dependency's source, and its rich text. */
  file?: string;
  line?: number;
  endLine?: number;
  entryId?: string;
  markup?: Markup;
}

/** A plugin, resource type or option, with the value to give it. */
export interface Replacement {
  name: string;
  value?: string;
}

export interface Finding {
  /** Unique in a dependency, and stable when the project's lines move or the range grows. */
  id: string;
  /** Of the breaks that it holds. Two findings that share one are about the same break. */
  keys: string[];
  level: Level;
  version: string;
  /** It is known to have happened by `version`, the target, but not in which release. */
  undated?: true;
  kind: Kind;
  /** The kind is guessed from wording, not declared. */
  guessed?: true;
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
  /** Why nothing could be checked. `complete` is then false. */
  notChecked?: string;
  complete: boolean;
  gaps: Gap[];
  /** What this source could not tell, such as the plugin list at the target, as sentences. Show them with the gaps. */
  caveats?: string[];
  /** How many places in the project use it. */
  useCount: number;
  findings: Finding[];
  /** How many entries of the range are in no finding. */
  otherEntries: number;
}

export interface ImpactReport {
  /** The absolute path. */
  project: string;
  /** What the project declares about its tools: `{ name: 'terraform', constraint: '>= 0.10.4' }`. */
  requires: { name: string; constraint: string; declaredAt: Place[] }[];
  dependencies: DependencyImpact[];
  filesScanned: number;
  /** Files that could not be read, and so were not checked. */
  unreadFiles: { file: string; line?: number; reason: string }[];
}

export interface ReviewedImpact extends ImpactReport, ProjectReview {}
