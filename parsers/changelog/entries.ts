import { addFacts } from '../facts/facts.ts';
import { terraformProviderOf } from '../facts/provider.ts';
import type { Entry } from '../model.ts';
import type { Block, Inline } from './outline.ts';

export type EntryFields = Pick<Entry, 'text' | 'kind' | 'group' | 'form' | 'title' | 'subjectType'>;

/** Makes an entry of a version, with its id and its facts. */
export type EntryMaker = (version: string, block: Block, fields: EntryFields) => Entry;

/** `text` is the whole document. */
export function entryMaker(text: string, inline: Inline): EntryMaker {
  const provider = terraformProviderOf(text);
  const repeats = new Map<string, number>();

  return (version, block, { text, kind, group, form, title, subjectType }) => {
    const hash = hashOf(group ? `${version} ${group}` : version, text);
    const repeat = repeats.get(hash) ?? 0;
    repeats.set(hash, repeat + 1);
    const id = repeat === 0 ? hash : `${hash}-${repeat + 1}`;
    const entry: Entry = { id, text, kind, hints: [], subjects: [], line: block.line, endLine: block.endLine };
    if (group) entry.group = group;
    if (form) entry.form = form;
    if (title) entry.title = title;
    if (subjectType) entry.subjectType = subjectType;
    addFacts(entry, inline.withDefinitions(block.source), provider);
    return entry;
  };
}

/** Two 30-bit multiplicative hashes. Reviews are stored under these ids, so the result must never change. */
function hashOf(place: string, text: string): string {
  let low = 0x811c9dc5 | 0;
  let high = 0x2545f491;
  for (const part of [place, text]) {
    for (let index = 0; index < part.length; index++) {
      const code = part.charCodeAt(index);
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15);
    }
  }
  return (low >>> 2).toString(32).padStart(6, '0') + (high >>> 2).toString(32).padStart(6, '0');
}
