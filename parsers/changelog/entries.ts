import { NONE, SOURCE, type Entry, type Kind } from '../model.ts';
import { entryIds } from './entry-ids.ts';
import type { Block, Inline } from './outline.ts';

/** Makes an entry with its id, and no facts yet. */
export type MakeEntry = (block: Block, text: string, group: string | undefined, kind: Kind) => Entry;

/** Starts one reading of a version. */
export type EntryMaker = () => MakeEntry;

/** For one document. Call the result once for each version, in the file's order: a repeated version has its own ids. */
export function entryMakers(inline: Inline): (version: string) => EntryMaker {
  const occurrences = new Map<string, number>();
  return (version) => {
    const occurrence = (occurrences.get(version) ?? 0) + 1;
    occurrences.set(version, occurrence);
    return () => {
      const idOf = entryIds(occurrence === 1 ? version : `${version} ${occurrence}`);
      return ({ line, endLine, source }, text, group, kind) => ({
        id: idOf(text, group),
        text,
        kind,
        hints: NONE,
        subjects: NONE,
        line,
        endLine,
        group: group || undefined,
        [SOURCE]: inline.withDefinitions(source),
      });
    };
  };
}
