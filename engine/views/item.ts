import type { SubjectRef } from '../../parsers/interface/model.ts';
import type { Entry, Version } from '../../parsers/model.ts';
import type { CompareStatus, ListedChange, Origin, WordChange } from '../api.ts';
import type { Guide, History, HistoryOutline } from '../history/history.ts';

export interface OutlinedSource {
  id: string;
  name: string;
  origin: Origin;
  history: HistoryOutline;
}

export interface ItemSource extends OutlinedSource {
  history: History;
}

/** An entry with its place. Every list, search and report is made of these. */
export interface Item<Source extends OutlinedSource = ItemSource> {
  source: Source;
  entry: Entry;
  /** Empty for text that stands under no version. */
  version: string;
  /** Every version that lists it, where that is more than one. */
  versions?: string[];
  file: string;
  /** The title of its section. Absent in a diff, which regroups entries. */
  section?: string;
  inGuide?: true;
  /** In a comparison. A reworded entry has its `oldText`. */
  status?: CompareStatus;
  oldText?: string;
  /** Worked out only for the rows that are shown. */
  wordDiff?: () => WordChange[];
  /** For a change in the interface: its facts, the subject's heading that it goes under, and each subject that has it. */
  change?: ListedChange;
  heading?: string;
  changed?: { subject: SubjectRef; entryIds: string[] }[];
}

export function versionItems(source: ItemSource, version: Version, file: string): Item[] {
  return version.sections.flatMap((section) =>
    section.entries.map((entry) => ({
      source,
      entry,
      version: version.version,
      file: entry.file ?? file,
      section: section.title,
    })),
  );
}

export function timelineItems(source: ItemSource): Item[] {
  return source.history.versions.flatMap((version) => versionItems(source, version, version.file));
}

/** The text that stands under no version. */
export function looseItems(source: ItemSource): Item[] {
  return source.history.preamble.map((entry) => ({ source, entry, version: '', file: entry.file ?? '' }));
}

export function guideItems(source: ItemSource, guide: Guide): Item[] {
  return guide.changelog.versions
    .flatMap((version) => versionItems(source, version, guide.file))
    .map((item) => ({ ...item, inGuide: true }));
}
