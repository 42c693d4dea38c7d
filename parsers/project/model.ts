/** What every scanner says about a project. */

export interface Site {
  /** Relative to the project, with forward slashes. */
  file: string;
  line: number;
}

/**
 * Offsets in UTF-16 code units, as `String.prototype.slice` counts, in the text that `decodeFile` gives: the byte-order
 * mark and each carriage return count. A span is absent where the thing is not written out, as behind an escape.
 */
export interface Span {
  start: number;
  end: number;
}

/** An argument, nested block or variable that the project sets, or an attribute that it reads. */
export interface Option extends Site {
  /** Dotted, without indexes: `network_interface.access_config`. */
  path: string;
  /** The literal values that it is given. */
  values?: string[];
  /** It is read, not set. */
  read?: true;
  /** Its value is worked out at run time, so what it holds cannot be seen. */
  computed?: true;
  /** All of it, from the key to the end of the value. For a read, the reference. */
  span?: Span;
  /** With its quotes, if it has any. For a dynamic block, its label. */
  keySpan?: Span;
  /** With its quotes or brackets. For an HCL block, its braces and what is between them. */
  valueSpan?: Span;
  /** The same text serves something else too: through a YAML alias or merge key, or as a module default. */
  shared?: true;
  /** It is the default of an action group, which only some of a collection's modules are in. */
  ofGroup?: true;
  /** In native HCL only. JSON cannot tell the two apart. */
  form?: 'block' | 'attribute';
  /** A block that `dynamic` generates. */
  dynamic?: true;
}

/** Where and how the options of a use are written, which tells how to add one. */
export interface Shape extends Span {
  /**
   * `mapping`: YAML, one key to a line, each at the column of `start`. `flow`: YAML or JSON in braces. `string`: `key=value`
   * words in one YAML scalar, whose quotes or header are included. `empty`: nothing, `~` or `null`. `hcl`: a body in braces.
   */
  style: 'mapping' | 'flow' | 'string' | 'empty' | 'hcl';
}

/** One task, block or call. */
export interface Use extends Site {
  /**
   * An Ansible plugin type as `meta/runtime.yml` spells it (`modules`, `lookup`), `role` or `group`;
   * or a Terraform block (`resource`, `data`, `provider`, `module`).
   */
  type: string;
  /** Without its collection. */
  name: string;
  options: Option[];
  /** More options may come from an expression. */
  open?: true;
  /** It only gives defaults to other uses. */
  onlyDefaults?: true;
  /** The name as the project writes it, where that is not `name`: qualified, or short and routed to another name. */
  written?: string;
  /** The text of `written ?? name`, without quotes. */
  nameSpan?: Span;
  shape?: Shape;
  /** A YAML alias repeats the name or the shape elsewhere. */
  shared?: true;
  /** The folder that a module call names inside its package: `modules/x` for `//modules/x`. */
  subdir?: string;
}

export interface Installed {
  version: string;
  /** How the version is known, as a phrase. */
  basis: string;
  /** Where the copy is, relative to the project. */
  folder?: string;
}

/** A part of a project that has one version of a dependency: a Terraform root module, a module call, an Ansible project. */
export interface Scope {
  /** Tells it from the dependency's other scopes, and stays when its version changes. */
  key?: string;
  constraints: string[];
  /** A tag, branch or commit, where the dependency comes from git. */
  ref?: string;
  installed?: Installed;
  uses: Use[];
}

export interface Dependency {
  name: string;
  /** In its ecosystem's words: `collection`, `role`, `provider`, `module`. */
  type: string;
  declaredAt: Site[];
  /** Where its notes are published. It never holds a password. */
  address?: string;
  scopes: Scope[];
}

/** What the project declares about Terraform or ansible-core. */
export interface ToolRequirement extends Site {
  name: string;
  constraint: string;
}

/** Something that could not be checked. */
export interface Unread {
  file: string;
  line?: number;
  reason: string;
}

/** What one ecosystem's files add up to. */
export interface ScanResult {
  dependencies: Dependency[];
  requires: ToolRequirement[];
  unread: Unread[];
  /** Whether the project has files of this ecosystem. Where it is absent, having a dependency counts. */
  found?: boolean;
}
