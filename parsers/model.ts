/** The one model that every format is read into. It is plain data, and `--json` prints it under these names. */

export type Kind =
  'breaking' | 'removed' | 'deprecated' | 'security' | 'known-issue' | 'major' | 'added' | 'changed' | 'fixed' | 'note';

/** `text` is a page copied from a browser; `yaml` is Ansible's `changelog.yaml` or one of its fragments. */
export type Format = 'markdown' | 'rst' | 'text' | 'yaml';

/** The `version` of notes that have no number yet. */
export const UNRELEASED = 'Unreleased';

/** The key of an entry's own markup. It is a symbol so that JSON leaves it out. */
export const SOURCE: unique symbol = Symbol('source');

/** The key of a topic's markup with its heading. */
export const TITLED_SOURCE: unique symbol = Symbol('titled source');

/** One empty list for all, such as the many entries that have no hints or no subjects. */
export const NONE: readonly never[] = [];

export interface Changelog {
  name: string;
  format: Format;
  /** In the order of the file. Empty when the text is not a changelog. */
  versions: Version[];
  warnings: Warning[];
  /** The release that the oldest version here follows, where the file says so. */
  ancestor?: string;
  /** The package that a Debian changelog names. */
  packageName?: string;
  /** Set for a porting or upgrade guide: the version that it is for. */
  guideFor?: string;
  /** A guide's own title, as plain text. */
  title?: string;
  /** Text that stands under no version, such as an introduction. */
  preamble?: Entry[];
}

export interface Warning {
  message: string;
  line?: number;
  file?: string;
  /** Entries near it may be missing, or have the wrong kind or version. */
  hidesEntries?: true;
}

export interface Version {
  /** As written, less a leading "v" or package name. */
  version: string;
  /** YYYY-MM-DD */
  date: string | null;
  /** Worked out when first read, so read only those of the versions that you need. */
  sections: Section[];
  line: number;
  yanked?: true;
  /** Not published yet, whether or not it has a number: `7.46.0 (Unreleased)`. */
  unreleased?: true;
}

export interface Section {
  title: string;
  kind: Kind;
  entries: Entry[];
}

export interface Entry {
  /** Unique in a changelog. Stable when the file grows or is re-wrapped. */
  id: string;
  /** Plain text on one line, nested items included. */
  text: string;
  /** Declared: by a marker on the entry, else by its section. */
  kind: Kind;
  /** Guessed from wording. `guesses` has the reasons. */
  hints: readonly Kind[];
  /** The modules, plugins or resources it is about. May hold globs (`rax*`). */
  subjects: readonly string[];
  /** A sub-heading, such as the collection in a combined changelog. */
  group?: string;
  /** First and last source line, counted from 1. */
  line: number;
  endLine: number;
  /** Set where the entry comes from another file than its version, as a fragment does. */
  file?: string;
  /** Absent for a list item. A `topic` is a titled passage of a guide; a `plugin` announces a new module or plugin. */
  form?: 'prose' | 'topic' | 'plugin';
  /** A topic's heading. `text` starts with it. */
  title?: string;
  /** The Ansible plugin type (`lookup`, `callback`) or Terraform block (`resource`, `data`), where the entry says. */
  subjectType?: string;
  guesses?: Guess[];
  removal?: Removal;
  requirements?: Requirement[];
  /** The `Markup.text` of the entry. A topic's leaves out its title. */
  [SOURCE]?: string;
  [TITLED_SOURCE]?: string;
}

export interface Guess {
  kind: Kind;
  reason: 'deprecation' | 'removal' | 'rename' | 'default' | 'requirement' | 'breaking' | 'security';
  /** The words of `text` that caused the guess. */
  phrase: string;
}

/** An announced, future removal. At least one field is set. */
export interface Removal {
  version?: string;
  date?: string;
}

/** A minimum version of something else: `{ name: 'ansible-core', minimum: '2.17' }`. The name is in lower case. */
export interface Requirement {
  name: string;
  minimum: string;
}

/** One entry's source, free of bullet and indentation, and whole in itself: link definitions that it uses are appended. */
export interface Markup {
  format: Exclude<Format, 'yaml'>;
  text: string;
}
