/** What a package offers its users, whatever the ecosystem. All of it is plain data that survives JSON. */

/** `exact` is from a file that the tool enforces or generates, `inferred` from what is only written for people. */
export type Certainty = 'exact' | 'inferred';

/** A default. Scalars are text, as written. */
export type Value = string | null | Value[] | { [key: string]: Value };

/** Type and name as a project's `Use` has them. A Terraform module is named by its folder, and the root one is `''`. */
export interface SubjectRef {
  type: string;
  name: string;
}

export interface Deprecation {
  /** The version or date from which it is to be gone. */
  removedIn?: string;
  /** The package's own words. Untrusted text. */
  advice?: string;
}

/** An option, argument, nested block or variable; or a return value, attribute or output. */
export interface Field {
  name: string;
  aliases?: string[];
  deprecatedAliases?: string[];
  choices?: string[];
  /** The choices are only described: the code that declares the option has none. */
  inferredChoices?: true;
  /** Absent where there is none, or it is null. */
  default?: Value;
  /** The default is only described, not declared, so it may be missing or stale. */
  inferredDefault?: true;
  /** Writing its default out is not the same as leaving it unset: the environment may set it, or it excludes another option. */
  implicitDefault?: true;
  required?: true;
  /** It is required, but the environment may supply it. */
  inferredRequired?: true;
  deprecated?: Deprecation;
  /** In the ecosystem's own words: `bool`, `list`, `map(string)`. */
  type?: string;
  /** Given where a value of another of these kinds is refused. */
  kind?: 'scalar' | 'list' | 'map';
  /** How a provider wants it written: `name { … }` or `name = …`. Absent where both work, or it is not known. */
  shape?: 'block' | 'attribute';
  /** A page says `block`, as pages often still do once it has become an attribute. */
  inferredShape?: true;
  /** What it holds. Absent where it holds a plain value, or whatever keys the user likes. */
  fields?: Field[];
  /** It holds a map of such objects, so the next step of a path is a key of the user's choosing. */
  keyed?: true;
  /** Keys other than `fields` are accepted too. */
  open?: true;
  /** Given where it is less sure than its subject, as when only the code hints at it. */
  certainty?: 'inferred';
}

/** A collection that another one needs. */
export interface Requirement {
  name: string;
  constraint: string;
}

/** A plugin, role, resource type, provider configuration or module. */
export interface Subject extends SubjectRef {
  /** Where it was read, relative to the package. */
  file: string;
  certainty: Certainty;
  options: Field[];
  /** What can be read from it. Absent where that is not documented. */
  outputs?: Field[];
  /** It may give more than `outputs`. */
  openOutputs?: true;
  deprecated?: Deprecation;
  /** Options other than `options` are accepted too. */
  open?: true;
  /** It takes a command line, or `key=value` words of the user's choosing. */
  freeForm?: true;
  /** An action plugin sees the options first, and may add or drop some. */
  actionPlugin?: true;
  /** For each option that it does not describe itself, the shared fragment that does. */
  fragments?: Record<string, string>;
}

/** `absent` is sure. What could not be looked at is `unreadable`, with a reason in whole sentences. */
export type SubjectLookup =
  | { status: 'found'; subject: Subject }
  | { status: 'absent' }
  /** It is there, and its file says nothing of its options. */
  | { status: 'undocumented'; file: string }
  | { status: 'unreadable'; reason: string };

/** One version of a package. Subjects are read when they are asked for, and once. */
export interface PackageInterface {
  /** Whether `absent` proves that the tool refuses the name. A provider's pages only suggest it. */
  certainty: Certainty;
  /** False where the package describes no subject at all, as when its plugin files are empty. `subjects` still lists them. */
  isDocumented(): Promise<boolean>;
  subjects(): Promise<SubjectRef[]>;
  /** Follows no redirect. */
  subject(ref: SubjectRef): Promise<SubjectLookup>;
}

export type ChangeAction =
  'removed' | 'renamed' | 'required' | 'default' | 'shape' | 'deprecated' | 'choice-removed' | 'added' | 'moved';

export interface InterfaceChange {
  subject: SubjectRef;
  /** By the older version's names; a removed alias is the last step. Empty where the subject itself changed. */
  path: string[];
  side: 'input' | 'output';
  action: ChangeAction;
  /** As text to show: the default, the shape, the choice or the name. */
  old?: string;
  /** For a removed alias, the option that it stood for. For a removed choice, those that are left. */
  new?: string;
  /** A use that worked is refused, or with `default` does something else. */
  breaking: boolean;
  certainty: Certainty;
}
