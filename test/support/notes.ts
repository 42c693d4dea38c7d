import { joinHistory } from '../../engine/history/join.ts';
import type { SourceDocument } from '../../engine/sources/snapshot.ts';
import type { ItemSource } from '../../engine/views/item.ts';

/** A source read from texts by file name. A file with "guide" in its name is a guide. */
export async function sourceOf(name: string, files: Record<string, string>): Promise<ItemSource> {
  const documents = Object.entries(files).map(([file, text]): SourceDocument => ({
    file,
    path: file,
    role: file.includes('guide') ? 'guide' : 'changelog',
    text,
  }));
  return {
    id: name,
    name,
    origin: { type: 'text', address: `text:${name}` },
    history: await joinHistory({ name, documents, releases: [], inventories: [], problems: [] }),
  };
}
