import { addFacts } from '../facts/facts.ts';
import { terraformProviderOf } from '../facts/provider.ts';
import { SOURCE, type Entry } from '../model.ts';
import { idMaker } from './entry-ids.ts';
import type { Block, Inline } from './outline.ts';

export type EntryFields = Pick<Entry, 'text' | 'kind' | 'group' | 'form' | 'title' | 'subjectType'>;

/** Makes an entry of one version, with its id and its facts. */
export type EntryMaker = (block: Block, fields: EntryFields) => Entry;

export function entryMakers(document: string, inline: Inline): (version: string) => EntryMaker {
  const provider = terraformProviderOf(document);
  const occurrences = new Map<string, number>();

  return (version) => {
    const occurrence = (occurrences.get(version) ?? 0) + 1;
    occurrences.set(version, occurrence);
    const idOf = idMaker(occurrence === 1 ? version : `${version} ${occurrence}`);

    return ({ line, endLine, source }, { text, kind, group, form, title, subjectType }) => {
      const markup = inline.withDefinitions(source);
      const entry: Entry = {
        id: idOf(group, text),
        text,
        kind,
        hints: [],
        subjects: [],
        line,
        endLine,
        [SOURCE]: markup,
      };
      if (group) entry.group = group;
      if (form) entry.form = form;
      if (title) entry.title = title;
      if (subjectType) entry.subjectType = subjectType;
      addFacts(entry, markup, provider);
      return entry;
    };
  };
}
