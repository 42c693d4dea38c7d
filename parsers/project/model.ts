/** What every scanner says about a project. */

export interface Site {
  /** Relative to the project, with forward slashes. */
  file: string;
  line: number;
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
  constraints: string[];
  /** A tag, branch or commit, where the dependency comes from git. */
  ref?: string;
  installed?: Installed;
  uses: Use[];
}

export interface Dependency {
  name: string;
  /** In its ecosystem's words: `collection`, `role`, `provider`, `module`. */
  type: 'collection' | 'role' | 'provider' | 'module';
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
}
