/** What evidence providers are given, and what they say. */

import type { Kind, Requirement } from '../../parsers/model.ts';
import type { Site, Use } from '../../parsers/project/model.ts';
import type { Effect, Evidence, Replacement } from '../api.ts';
import type { AliasRemedy, Remedy } from '../fixes/remedy.ts';
import type { Diff, History } from '../history/history.ts';
import type { Task } from '../task.ts';
import type { Plan } from './plan.ts';

/** A use, with the version that its part of the project has now. */
export interface CurrentUse extends Use {
  since: string;
  /** That is only the lowest version that the project allows. */
  assumed?: boolean;
}

export interface SubjectName {
  /** Tells apart the subjects of one name: `modules:slack`, `callback:slack`. Finding ids depend on it. */
  key: string;
  /** Absent where the subject is the package itself. */
  name?: string;
  /** "the ufw module" */
  description: string;
}

/** A module, plugin or resource type that the project uses. */
export interface Subject extends SubjectName {
  type: string;
  uses: CurrentUse[];
}

/** A plan that has a range to check. */
export interface Upgrade extends Plan {
  history: History;
  diff: Diff;
  subjects: Subject[];
  task: Task;
}

export type EvidenceProvider = (upgrade: Upgrade) => Promise<Collected>;

export interface Collected {
  changes: Change[];
  /** What could not be looked at, as sentences. Any makes the result incomplete. */
  unchecked?: string[];
  /** Exact evidence has its say on what other providers found. */
  review?: Review;
  /** Whether the target has no such replacement for this subject. */
  lacks?(replacement: Replacement, subject: Subject): Promise<boolean>;
  /** The remedy where a note says that this option of a use is going, and the interface shows it to be an alias. */
  aliasRemedy?: AliasRemedy;
  interface?: 'compared' | 'target';
}

/** `path` is the option by which the change matched that use, if any. Undefined leaves the match as it is. */
export type Review = (change: Change, use: CurrentUse, path: string | undefined) => Verdict | undefined;

/** `none` rules the match out. `keys` join it to other matches. */
export interface Verdict {
  effect: Effect | 'none';
  reason?: string;
  keys?: string[];
}

export type Action = 'removed' | 'renamed' | 'required' | 'default' | 'shape' | 'deprecated' | 'other';

/** One change, in the same shape wherever it was learnt. With no `pattern` and no `found`, it is to the whole subject. */
export interface Change {
  /** Absent where it concerns every user. */
  subject?: Subject;
  /** Those that it can hit, where that is not all of the subject's. */
  uses?: CurrentUse[];
  action: Action;
  /** The options that prose names, for the matcher to look for. */
  pattern?: OptionPattern;
  /** The places, where the provider knows them. */
  found?: Found;
  minimum?: Requirement;
  /** Why a match of this option, or of the subject, would not be enough, as a sentence. */
  doubt?(path?: string): string | undefined;
  /** It was only announced. It is `due` where the range reaches its deadline, or a later major version. */
  announced?: 'pending' | 'due';
  /** The project's version has it already, so a doubtful match is not worth a look. */
  onlyIfSure?: boolean;
  /** Why it is not about the subject after all. */
  ruledOut?: string;
  /** It must be somewhere in the report: where it is in no finding, among what is ruled out. */
  accountFor?: boolean;
  /** A sentence to add to the reason. */
  remark?: string;
  /** How to report it where the project uses the subject and nothing else matches. Without this, it is not reported. */
  unmatched?: { keys: string[]; text?: string };
  /** The subject is not there at the target, so nothing else about it matters. */
  gone?: boolean;
  /** Changes that share a key are one finding. The matcher adds those of the subject or the option. */
  keys?: string[];
  kind: Kind;
  guessed?: true;
  /** The evidence is the state of the target, which does not say when that came about. */
  undated?: true;
  /** The current version is no different, so the notes of the range cannot be expected to tell of it. */
  predatesRange?: boolean;
  text: string;
  replacements?: Replacement[];
  /** Only from exact evidence. */
  remedy?: Remedy;
  evidence: Evidence;
  /** Notes that explain it. */
  related?: Evidence[];
}

export interface OptionRef {
  /** Dotted, without indexes. Prose often leaves out the outer steps. */
  path: string;
  value?: string;
  /** Another path, by which it may be read. */
  readAs?: string;
}

export interface OptionPattern {
  options: OptionRef[];
  /** The blocks or options that those are in. */
  containers: string[];
  /** It is these values that the change is about, not the options as such. */
  values: string[];
  /** It holds only where these are set, and those are not. */
  conditions: OptionRef[];
  absent: string[];
  /** It is about every option but these. */
  except?: string[];
  /** It is about the options where they are written as blocks. */
  blocksOnly?: boolean;
  /** It is about having `all` of the options at once, or is met by having `any`. */
  quantifier?: 'all' | 'any';
  /** It is about what is passed in, or what comes back. */
  side?: 'input' | 'output';
  /** The option can no longer be set, and can still be read. */
  readOnly?: boolean;
  /** It may be about an option of that name in a block that it does not name. */
  vague?: boolean;
  /** An option's outer steps are surely blocks, so a use without them is not hit. */
  exactParents?: boolean;
  /** The subject is not named, so only a sure match counts, of an option whose name stands out. */
  wide?: boolean;
  /** The subject has so few options that any name stands out. */
  fewOptions?: boolean;
}

/** Places in the project that a change is about. */
export interface Found {
  /** The option that it turns on. */
  path: string;
  sites: Site[];
  /** What the project does, to follow "The project": "sets pool". */
  because: string;
  /** The project's text cannot settle it. */
  unsure?: boolean;
}

/** For what a version's own files show. They do not say when it came about. */
export function shownBy(
  type: Evidence['type'],
  version: string,
  text: string,
): Pick<Change, 'text' | 'evidence' | 'undated'> {
  return { text, undated: true, evidence: { type, version, text } };
}

/** Something that worked is gone, or will go. */
export function isLoss(action: string | undefined): boolean {
  return action === 'removed' || action === 'renamed' || action === 'deprecated';
}

/** Notes are prose, read by rule. All other evidence is from a package's own files. */
export function isNote({ type }: Evidence): boolean {
  return type === 'entry' || type === 'guide';
}
