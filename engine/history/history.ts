import type { Changelog, Entry, Format, Version, Warning } from '../../parsers/model.ts';
import type { DiffRange, GuideSummary } from '../api.ts';
import type { DeclaredRequirement, Release, SourceDocument, VersionRange } from '../sources/snapshot.ts';

export type { FinalRequirement, Gap } from '../api.ts';

export interface HistoryVersion extends Version {
  /** The `SourceDocument.file` that its lines refer to. */
  file: string;
  /** The release that it follows, where its file says so. The releases in between are on a side branch. */
  ancestor?: string;
}

export interface Guide extends GuideSummary {
  changelog: Changelog;
}

/** All the documents of a source, joined. It is derived from a snapshot. */
export interface History {
  name: string;
  /** The package that a registry, a manifest or the notes themselves name. Never taken from a file's name. */
  identity?: string;
  /** Newest first, each version once. For a source that has only guides, these are the guides' versions. */
  versions: HistoryVersion[];
  /** Oldest first. */
  guides: Guide[];
  /** Every version that is known to exist, with notes or without, newest first. */
  releases: Release[];
  /** What the files of some releases say that they need. */
  requirements?: DeclaredRequirement[];
  warnings: Warning[];
  /** Text that stands under no version. Each entry has its `file`. */
  preamble: Entry[];
  /** By `SourceDocument.file`. */
  documents: ReadonlyMap<string, SourceDocument>;
  /** The format that each parsed document turned out to have, by `SourceDocument.file`. */
  formats: ReadonlyMap<string, Format>;
  upstream?: string;
  /** Set where notes outside this range were not fetched. A diff that leaves it has a gap. */
  limitedTo?: VersionRange;
  /** Set where some of the source could not be read: those of `warnings` that say what. */
  partial?: Warning[];
}

/** What it takes to show an entry and find its mark. Every `History` is one, and the search cache keeps no more. */
export interface HistoryOutline extends Pick<History, 'name' | 'identity' | 'formats' | 'partial'> {
  versions: readonly Pick<HistoryVersion, 'file'>[];
  guides: readonly Pick<Guide, 'file' | 'identity'>[];
}

export interface DiffEntry {
  entry: Entry;
  version: string;
  file: string;
  /** Every version that lists it, where a backport makes that more than one. */
  versions?: string[];
}

export interface Diff extends DiffRange {
  /** Newest version first, then in file order. */
  entries: DiffEntry[];
  /** Entries in the range that the older version already had, through a backport. */
  alreadyHad: DiffEntry[];
}
