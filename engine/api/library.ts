/** The library: the sources that the user keeps. */

export type NoInput = Record<string, never>;

export interface LibraryApi {
  library(input: NoInput): Promise<LibraryState>;
  /**
   * Each address is any SOURCE but `-`. A folder of vendored packages adds each. Adding again refreshes.
   * `file` is the name of the file that a text was in. A call that is cancelled adds nothing.
   */
  add(input: { addresses: string[] } | { text: string; name?: string; file?: string }): Promise<Added>;
  /** Holds a text in memory and stores nothing. `source` then serves as a SOURCE until the engine ends. */
  openText(input: { text: string }): Promise<{ source: string }>;
  addSamples(input: NoInput): Promise<Added & { project: string }>;
  /** Packages installed on this machine, or vendored in a project. */
  discover(input: { project?: string }): Promise<Discovered[]>;
  /** Completes a typed path, for hosts with no native dialog. */
  browse(input: { path: string }): Promise<{ path: string; folder: boolean }[]>;
  /** A failure to read one is in its summary's `failure`, and the good copy is kept. */
  refresh(input: { sources: string[] }): Promise<Added>;
  /** Joins the notes at `address` (a gap's `fill`) to a source, for good. */
  fillGap(input: { source: string; address: string }): Promise<SourceSummary>;
  /** Joins to the source the notes of each gap in a range whose origin is known. */
  fillGaps(input: { source: string; from: string; to?: string }): Promise<{ failures: string[] }>;
  /** Takes notes that were joined to a source out again. `address` is that of one of its `fills`. */
  dropFill(input: { source: string; address: string }): Promise<SourceSummary>;
  /** An empty name stands for the default one. */
  rename(input: { source: string; name: string }): Promise<SourceSummary>;
  /** Review marks are kept, and come back with the source. */
  remove(input: { source: string }): Promise<{ id: string; name: string; marksKept: number }>;
  /** The user has looked: versions stop being new, or lost. */
  markSeen(input: { source: string }): Promise<null>;
}

/** Where a source lives. `address` is canonical: locating it again gives the same origin. It never holds a secret. */
export interface Origin {
  type: 'file' | 'folder' | 'tarball' | 'text' | 'url' | 'repository' | 'galaxy' | 'terraform' | 'pypi';
  address: string;
}

export interface LibraryState {
  /** By name. */
  sources: SourceSummary[];
  /** Folders of projects, most recent first. */
  projects: string[];
  /** Stored files that were damaged and have been set aside. */
  damaged: string[];
  offline: boolean;
}

export interface SourceSummary {
  id: string;
  /** The user's choice, else a default that no other source in the library has. */
  name: string;
  /** The name that it has by itself (`History.name`), where that is not `name`. */
  packageName?: string;
  origin: Origin;
  newest: string | null;
  versionCount: number;
  entryCount: number;
  /** When the stored copy was read from its origin, in ISO 8601. */
  fetchedAt: string;
  /** Versions that have come since the user last looked. */
  newVersions: string[];
  /** Versions that were there when the user last looked, and that the source no longer has. */
  lostVersions?: string[];
  /** Notes from elsewhere that are joined to it. */
  fills?: Fill[];
  /** Why the last refresh failed, or that a local file has vanished. The stored copy is still readable. */
  failure?: string;
  /** Set where the copy is partial: what could not be read, as sentences. */
  unread?: string[];
  /** Changes whenever an answer about the source may: with its content, its name, or how far its copy is current. */
  revision: string;
}

export interface Fill {
  origin: Origin;
  fetchedAt: string;
  /** It is the source's own copy of that time, kept because the source has since dropped its oldest versions. */
  earlierCopy?: boolean;
}

export interface Added {
  sources: SourceSummary[];
  /** Packages in a folder that could not be added. */
  skipped: { address: string; reason: string }[];
}

/** A package that is installed on this machine, or vendored in a project. */
export interface Discovered {
  name: string;
  address: string;
  version: string | null;
}
