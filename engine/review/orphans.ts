/** Marks whose entries are gone. */

import type { Orphan } from '../api.ts';
import { unlessFailed } from '../failure.ts';
import type { Library } from '../library/library.ts';
import { storedSources } from '../library/source-store.ts';
import type { Task } from '../task.ts';
import type { ItemSource } from '../views/item.ts';
import { mostAlike } from './edits.ts';
import { baseName, originIdentity } from './identity.ts';
import { entriesOf, entryTarget, sourceMarks } from './source-marks.ts';
import { subjectOf, toMark, type StoredMark } from './stored-mark.ts';

export const MOST_SUGGESTIONS = 8;

export async function orphanedMarks(source: ItemSource, library: Library, task: Task = {}): Promise<Orphan[]> {
  const { unattached } = sourceMarks(library.settings.home, source);
  if (unattached.length === 0) return [];
  const byName = unattached.filter(({ identity }) => identity === undefined).map((mark) => mark.source);
  const namesakes = await sourcesNamed(new Set(byName), library, task);

  const entries = [...entriesOf(source).values()];
  const versions = new Set(entries.map(({ version }) => version));
  const files = new Set(entries.flatMap((entry) => entry.files).map(baseName));
  /** Another source of the same name or package may have the entry, and so may a part that could not be read. */
  function wasHere({ identity, origin, file, id, version }: StoredMark): boolean {
    if (source.history.partial && !versions.has(version)) return false;
    if (identity === undefined) return !namesakes.some((other) => entriesOf(other).has(id));
    if ([identity, origin].includes(originIdentity(source.origin))) return true;
    return versions.has(version) && (file === undefined || files.has(file));
  }

  return unattached.filter(wasHere).map((mark) => {
    const version = versions.has(mark.version) ? mark.version : entries[0]?.version;
    const near = entries.filter((entry) => entry.version === version && entry.group === mark.group);
    return {
      target: { ...subjectOf(mark), sourceId: source.id },
      mark: toMark(mark),
      suggestions: mostAlike(mark.text, near, MOST_SUGGESTIONS).map((entry) =>
        entryTarget(source, entry, entry.files[0]),
      ),
    };
  });
}

/** The library's sources whose documents or place give them one of these names. Those that cannot be read are left out. */
export async function sourcesNamed(names: ReadonlySet<string>, library: Library, task: Task): Promise<ItemSource[]> {
  const sources: ItemSource[] = [];
  for (const { store, metadata } of names.size > 0 ? storedSources(library.settings.home) : []) {
    const source = names.has(metadata.name) && (await unlessFailed(() => library.open(store.key, task)));
    if (source) sources.push(source);
  }
  return sources;
}
