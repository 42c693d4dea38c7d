import type { Option, Site, ToolRequirement, Unread, Use } from '../model.ts';
import type { LanguageFile } from './language/language-file.ts';

/** A use whose `name` is still as written: short or qualified. */
export interface Mention extends Use {
  /** The `collections:` in force, where they apply to this type. */
  collections?: string[];
  /** Core or the project has a plugin of this name, so only a collection in `collections` can take its place. */
  listedOnly?: true;
  /** Where ansible-core sends the name if none of `collections` has it. */
  fallback?: Route;
  /** The `module_defaults` in force within its file. */
  defaults?: ModuleDefaults[];
}

/** One key of `module_defaults`: a module or an action group, as written. */
export interface ModuleDefaults {
  name: string;
  isGroup: boolean;
  options: Option[];
}

export interface Route {
  collection: string;
  name: string;
}

export interface Declaration extends Site {
  type: 'collection' | 'role';
  name: string;
  constraint?: string;
  /** A tag, branch or commit. */
  ref?: string;
  address?: string;
}

/** A file or role that Ansible loads from here. */
export interface Reference extends Site {
  kind: 'tasks' | 'playbook' | 'variables' | 'template' | 'role';
  /** As written. It may be a template, and so must never be reported. */
  target: string;
  /** The strings in the task's loop and variables, which a templated target may stand for. */
  hints: string[];
  /** The files that a role is entered by in place of `main`, by folder. */
  entries?: Record<string, string | undefined>;
  /** The project runs without it. */
  optional?: boolean;
  collections: string[];
  defaults?: ModuleDefaults[];
}

/** A variable that holds the result of a task. */
export interface Registration {
  variable: string;
  mention: Mention;
  /** The offset from which reads see this result. */
  from: number;
  /** The task's own `until`, `changed_when` and `failed_when` see it too, from this offset. */
  taskStart: number;
  loops: boolean;
}

export interface VariableRead extends Option {
  variable: string;
  offset: number;
  /** It stands in a condition that is tested after its task has run. */
  afterTask: boolean;
}

/** What one file says. `link.ts` puts the files of a project together. */
export interface AnsibleFile {
  file: string;
  /** What it was read as. Absent for a file that may as well be another tool's. */
  kind?: 'tasks' | 'playbook' | 'variables' | 'template' | 'meta' | 'settings';
  declarations: Declaration[];
  requires: ToolRequirement[];
  mentions: Mention[];
  references: Reference[];
  registrations: Registration[];
  reads: VariableRead[];
  /** The variables that it sets, which a role may read. */
  variables: Option[];
  /** From `ansible.cfg`: the folders that hold the project's own roles or plugins, as written. */
  searchPaths: { type: string; folder: string }[];
  /** From a role's `meta/main.yml`: the collections for the short names in that role, and its name on Galaxy. */
  roleCollections?: string[];
  roleName?: string;
  /** The package that the file is the manifest of. `installed` is false for a source tree. */
  manifest?: { type: Declaration['type']; name: string; version?: string; folder: string; installed: boolean };
  language: LanguageFile;
  unread: Unread[];
}

export function emptyScan(file: string, text: string): AnsibleFile {
  return {
    file,
    declarations: [],
    requires: [],
    mentions: [],
    references: [],
    registrations: [],
    reads: [],
    variables: [],
    searchPaths: [],
    language: { file, text, documents: [], steps: [] },
    unread: [],
  };
}
