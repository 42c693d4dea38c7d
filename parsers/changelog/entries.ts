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
  const ids = new Set<string>();
  const repeats = new Map<string, number>();

  return (version, block, { text, kind, group, form, title, subjectType }) => {
    let id = hashOf(version, group, text);
    if (ids.size === ids.add(id).size) {
      const repeat = (repeats.get(id) ?? 1) + 1;
      repeats.set(id, repeat);
      id = `${id}-${repeat}`;
    }
    const entry: Entry = { id, text, kind, hints: [], subjects: [], line: block.line, endLine: block.endLine };
    if (group) entry.group = group;
    if (form) entry.form = form;
    if (title) entry.title = title;
    if (subjectType) entry.subjectType = subjectType;
    addFacts(entry, inline.withDefinitions(block.source), provider);
    return entry;
  };
}

/** Sixty bits, as twelve characters. Reviews are stored under these ids, so the result must never change. */
function hashOf(version: string, group: string | undefined, text: string): string {
  const state = { low: 0x011c9dc5, high: 0x2545f491 };
  mix(state, version);
  mix(state, group ?? '');
  mix(state, text);
  const { low, high } = state;
  // prettier-ignore
  return String.fromCharCode(
    digit(low, 0), digit(low, 5), digit(low, 10), digit(low, 15), digit(low, 20), digit(low, 25),
    digit(high, 0), digit(high, 5), digit(high, 10), digit(high, 15), digit(high, 20), digit(high, 25),
  );
}

/** Two multiplicative hashes, fed two characters at a time. */
function mix(state: { low: number; high: number }, text: string): void {
  let { low, high } = state;
  const last = text.length - 1;
  for (let index = 0; index <= last; index += 2) {
    const pair = text.charCodeAt(index) | (index < last ? text.charCodeAt(index + 1) << 16 : 0);
    low = Math.imul(low ^ pair, 0x2c1b3c6d) ^ (low >>> 13);
    high = Math.imul(high ^ pair, 0x5bd1e995) ^ (high >>> 15);
  }
  state.low = ((low ^ (high >>> 16)) + last) | 0;
  state.high = high ^ (low >>> 16);
}

/** The character code of five bits, in base 32. */
function digit(bits: number, shift: number): number {
  const value = (bits >>> shift) & 31;
  return value + (value < 10 ? 48 : 87);
}
