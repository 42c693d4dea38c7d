/** What exact evidence says would put a change right, and what an ecosystem makes of that. */

import type { Field, Value } from '../../parsers/interface/model.ts';
import type { Site, Use } from '../../parsers/project/model.ts';
import type { Plan } from '../impact/plan.ts';

export type Remedy =
  /** The subject's final name, in that `version` of its package. `lacking` says that the package will not be installed unless the project asks for it. */
  | { type: 'name'; name: string; version?: string; lacking?: boolean }
  /** The subject is gone, or will go, and nothing says exactly what is the same. */
  | { type: 'replace' }
  /** The option that an alias stands for. `names` are all that it has, or had. */
  | { type: 'option'; name: string; names: string[] }
  /** Setting `name` to `value` keeps what the option at `path` did. `field` is the target's. */
  | { type: 'default'; path: string[]; value: Value; field: Field }
  /** A block is to be an attribute. `fields` are the subject's options at the target. */
  | { type: 'attribute'; fields: Field[] }
  /** The provider has worked out the edits itself. */
  | { type: 'ready'; drafts: Draft[] }
  | { type: 'by-hand'; advice: string };

export type RemedyOf<Type> = Extract<Remedy, { type: Type }>;

/** `path` is the option as the use writes it. */
export type AliasRemedy = (use: Use, path: string) => Remedy | undefined;

/** Offsets are those of a `Span`. */
export interface TextEdit {
  file: string;
  start: number;
  end: number;
  text: string;
  /** `text` holds text from the project, so it must stay out of reports. */
  copied?: true;
}

/** For one place: the edits, or a sentence on what to do by hand. Neither sentence holds a value from the project. */
export type Draft = Site & ({ summary: string; edits: TextEdit[] } | { byHand: string });

export interface FixRequest {
  remedy: Exclude<Remedy, { type: 'ready' | 'by-hand' }>;
  /** The uses that the change is about. */
  uses: Use[];
  /** Those uses, or options of theirs. */
  sites: Site[];
  plan: Plan;
  /** A file's text as it was scanned. */
  textOf(file: string): string | undefined;
}
