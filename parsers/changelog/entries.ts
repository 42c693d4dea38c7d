import { factReader } from '../facts/facts.ts';
import { terraformProviderOf } from '../facts/provider.ts';
import { NONE, SOURCE, type Entry } from '../model.ts';
import { idOf } from './entry-ids.ts';
import { fingerprintOf } from './fingerprint.ts';
import { declaredKind } from './markers.ts';
import type { Block, Inline } from './outline.ts';

export interface EntryFields extends Pick<Entry, 'text' | 'kind' | 'group' | 'form' | 'title' | 'subjectType'> {
  /** Set where `kind` is the section's, which a marker may override. False if that is a mere default. */
  labelled?: boolean;
}

/** Makes an entry of one version, with its id and its facts. */
export type EntryMaker = (block: Block, fields: EntryFields) => Entry;

export function entryMakers(opening: string, inline: Inline): (version: string) => EntryMaker {
  const addFacts = factReader(terraformProviderOf(opening));
  const occurrences = new Map<string, number>();

  return (version) => {
    const occurrence = (occurrences.get(version) ?? 0) + 1;
    occurrences.set(version, occurrence);
    const ofVersion = fingerprintOf(occurrence === 1 ? version : `${version} ${occurrence}`);
    const twins = new Map<number, number>();

    return ({ line, endLine, source }, { text, kind, labelled, group, form, title, subjectType }) => {
      const print = fingerprintOf(text, group ? fingerprintOf(group, ofVersion) : ofVersion);
      const markup = inline.withDefinitions(source);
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
        [SOURCE]: markup,
      };
      if (title) entry.title = title;
      addFacts(entry, markup, print.cues);
      return entry;
    };
  };
}
