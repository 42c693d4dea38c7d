/** What the scan keeps of a file for the checks of the language. Its expressions are parsed only when those run. */

import type { YamlNode } from '../../../yaml-tree.ts';

/** A play, block or task, or an entry in a list of roles. */
export interface Step {
  node: YamlNode;
  /** A task's module, without core's prefix. `role` for an entry in a list of roles. */
  module?: string;
  /** The nodes that hold a task's arguments. */
  given: YamlNode[];
}

export interface LanguageFile {
  file: string;
  text: string;
  /** Absent for a file that may as well be another tool's. */
  kind?: 'steps' | 'variables' | 'template' | 'config' | 'inventory' | 'ini-inventory';
  documents: YamlNode[];
  steps: Step[];
}
