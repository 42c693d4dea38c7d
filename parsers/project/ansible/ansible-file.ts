import type { Option, Site, ToolRequirement, Unread, Use } from '../model.ts';

/** A use whose `name` is still as written: short or qualified. */
export interface Mention extends Use {
  /** The `collections:` in force, where they apply to this type. */
  collections?: string[];
  /** Core or the project has a plugin of this name, so only a collection in `collections` can take its place. */
  listedOnly?: true;
}

export interface Declaration extends Site {
  type: 'collection' | 'role';
  name: string;
  constraint?: string;
  /** A tag, branch or commit. */
  ref?: string;
  address?: string;
}

/** What one file says. `link.ts` puts the files of a project together. */
export interface AnsibleFile {
  file: string;
  declarations: Declaration[];
  requires: ToolRequirement[];
  mentions: Mention[];
  /** The variables that it sets, which a role may read. */
  variables: Option[];
  /** From a role's `meta/main.yml`: the collections for the short names in that role. */
  roleCollections?: string[];
  /** The package that the file is the manifest of. `installed` is false for a source tree. */
  manifest?: { type: Declaration['type']; name: string; version?: string; folder: string; installed: boolean };
  unread: Unread[];
}

export function emptyScan(file: string): AnsibleFile {
  return { file, declarations: [], requires: [], mentions: [], variables: [], unread: [] };
}

export function isCollectionName(name: string): boolean {
  return /^[a-z_]\w*\.[a-z_]\w*$/i.test(name);
}
