import type { Cues } from '../facts/cues.ts';
import { NONE, SOURCE, type Entry } from '../model.ts';
import { idOf, twinTable } from './entry-ids.ts';
import { fingerprintOf } from './fingerprint.ts';
import { declaredKind } from './markers.ts';
import type { Block, Inline } from './outline.ts';

export interface EntryFields extends Pick<Entry, 'text' | 'kind' | 'group' | 'form' | 'title' | 'subjectType'> {
  /** Set where `kind` is the section's, which a marker may override. False if that is a mere default. */
  labelled?: boolean;
}

/** Makes an entry of one version, with its id and no facts yet. */
export type EntryMaker = (block: Block, fields: EntryFields) => Entry;

/** The entries of a document so far, and the cues of each. */
export interface Made {
  entries: Entry[];
  cues: Cues[];
}

export function entryMakers(made: Made, inline: Inline): (version: string, mostEntries: number) => EntryMaker {
  const occurrences = new Map<string, number>();

  return (version, mostEntries) => {
    const occurrence = (occurrences.get(version) ?? 0) + 1;
    occurrences.set(version, occurrence);
    const ofVersion = fingerprintOf(occurrence === 1 ? version : `${version} ${occurrence}`);
    const twins = twinTable(mostEntries);

    return ({ line, endLine, source }, { text, kind, labelled, group, form, title, subjectType }) => {
      const print = fingerprintOf(text, group ? fingerprintOf(group, ofVersion) : ofVersion);
      // The common fields are there from the start: each one that is added later costs an allocation.
      const entry: Entry = {
        id: idOf(print, twins),
        text,
        kind: labelled === undefined ? kind : declaredKind(text, source, kind, labelled, print.cues),
        hints: NONE,
        subjects: NONE,
        line,
        endLine,
        group: group || undefined,
        form,
        subjectType,
        [SOURCE]: inline.withDefinitions(source),
      };
      if (title) entry.title = title;
      made.entries.push(entry);
      made.cues.push(print.cues);
      return entry;
    };
  };
}
