/** What a source loader gives. Snapshots are stored as they are, so these types are part of the stored format. */

import type { Warning } from '../../parsers/model.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';

export type { Origin } from '../api.ts';

/** One text as its author wrote it. Parsing is never stored, so a better parser reads old snapshots better. */
export interface SourceDocument {
  /** Unique in a snapshot, and shown to the user: `CHANGELOG.rst`, or `stable-11:CHANGELOG.rst` from another ref. */
  file: string;
  /** The path inside the source, with forward slashes. */
  path: string;
  /** The branch, tag or package version that it was read from, unless that is the source's own tree. */
  ref?: string;
  /** `config` is `changelogs/config.yaml`. A `release` is the Markdown notes of one release on a code host. */
  role: 'changelog' | 'guide' | 'fragment' | 'config' | 'release';
  /** For a `release`, or a `fragment` that has been released: its version. */
  version?: string;
  text: string;
}

/** A version that is known to exist from a tag, a manifest or a registry, with or without notes. */
export interface Release {
  version: string;
  date: string | null;
}

/**
 * What an Ansible collection holds at one version, taken from a tarball that was fetched for its notes. It lets a check
 * follow that version's routing offline, and tells a refresh which tarballs it need not fetch again.
 */
export interface Inventory {
  version: string;
  /** The text of `meta/runtime.yml`. */
  runtime?: string;
  /** Short names by plugin type (`modules`, `lookup`). Absent when the plugin files could not be listed. */
  plugins?: Record<string, string[]>;
}

/** What a release's own files ask for: `requires_ansible`, or a line of a `.deps` file. */
export interface DeclaredRequirement {
  version: string;
  name: string;
  /** `>=2.17.0` */
  constraint: string;
}

/** The versions that a question is about, as a user typed them. An end that is absent is open. */
export interface VersionRange {
  from?: string;
  to?: string;
}

export interface Snapshot {
  /** `community.general`, `hashicorp/google`, else the name of the repository, folder or file. */
  name: string;
  documents: SourceDocument[];
  releases: Release[];
  requirements?: DeclaredRequirement[];
  /** Those that came for free with the documents. */
  inventories: Inventory[];
  /** An address with the whole history, where the source names one: `galaxy:community.general`. */
  upstream?: string;
  /** Parts that could not be read. A snapshot with any is partial. */
  problems: Warning[];
  /** For a folder: the absolute paths of the files and folders that were looked at. */
  consulted?: string[];
  /** Set where notes outside this range were not fetched. `coversRange` says whether they are needed for a question. */
  limitedTo?: VersionRange;
}

export interface LoadContext extends Task {
  settings: Settings;
  /** The stored copy, so that a refresh need not fetch again what cannot have changed. */
  previous?: Snapshot;
  /** The question being asked. A source may then read only what answers it, and set `limitedTo`. */
  range?: VersionRange;
  /** The address came from a scanned project or a changelog, not from the user: send it no token. */
  untrusted?: boolean;
}
