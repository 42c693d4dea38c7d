/** Past any of these, input is refused at once. docs/limits.md lists them for users. */

export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  /** One changelog, and one reply from a service. */
  fileBytes: 50 * MEGABYTE,
  /** One call from the interface, as JSON: room for a pasted file and its escapes. */
  requestBytes: 100 * MEGABYTE,
  /** All the notes of one source. */
  sourceBytes: 60 * MEGABYTE,
  /** Lines of one changelog, and its headings and entries together. */
  changelogLines: 2_000_000,
  changelogBlocks: 400_000,
  /** One entry of a changelog, as written. */
  entryCharacters: 2_000_000,
  /** One file of a scanned project. A larger one is listed as not checked. */
  projectFileBytes: 5 * MEGABYTE,
  /** A tarball as stored or downloaded. */
  archiveBytes: 200 * MEGABYTE,
  /** The same, unpacked. */
  unpackedBytes: 500 * MEGABYTE,
  /** Levels of lists, quotes, YAML or HCL blocks. */
  nesting: 100,
  /** Nodes that the aliases of one YAML file may expand to. */
  yamlAliasNodes: 100_000,
  /** Files in one project, folder or archive. */
  files: 100_000,
  /** Characters in a search. */
  queryCharacters: 2000,
} as const;
