import { existsSync } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import type { History } from '../history/history.ts';
import { joinHistory } from '../history/join.ts';
import { isLocal, loadInventory, loadSnapshot } from '../sources/load.ts';
import { mergeSnapshots } from '../sources/merge-snapshots.ts';
import type { Inventory, LoadContext, Origin } from '../sources/snapshot.ts';
import type { Task } from '../task.ts';
import { storeOf, type Copy } from './source-store.ts';

export interface OpenSource {
  /** Opens this source again. */
  id: string;
  name: string;
  origin: Origin;
  history: History;
  fetchedAt: string;
  /** Why this is an older copy: its origin could not be read just now. */
  failure?: string;
  /** What a collection holds at a version. Undefined where the source cannot tell. */
  inventory(version: string, task?: Task): Promise<Inventory | undefined>;
}

export async function fetchCopy(origin: Origin, context: LoadContext): Promise<Copy> {
  return { origin, fetchedAt: new Date().toISOString(), snapshot: await loadSnapshot(origin, context) };
}

/** A changelog chose a fill's address. Only a collection's name cannot steer a request to another host. */
export function isUntrustedFill(origin: Origin): boolean {
  return origin.type !== 'galaxy';
}

/** Parses a copy, joined with its fills. Throws where that gives no version. */
export async function openCopy(id: string, copy: Copy, fills: Copy[], context: LoadContext): Promise<OpenSource> {
  const snapshot = fills.reduce((joined, fill) => mergeSnapshots(joined, fill.snapshot), copy.snapshot);
  const history = await joinHistory(snapshot, context);
  const { origin, fetchedAt } = copy;
  if (history.versions.length === 0) throw noVersions(origin, history);

  const { settings } = context;
  const { inventories } = snapshot;
  const places = [
    { origin, untrusted: context.untrusted },
    ...fills.map((fill) => ({ origin: fill.origin, untrusted: isUntrustedFill(fill.origin) })),
  ];
  async function inventory(version: string, task: Task = {}): Promise<Inventory | undefined> {
    let found = inventories.find((known) => known.version === version);
    for (const place of places) {
      found ??= await keptInventory(place.origin, version, { ...task, settings, untrusted: place.untrusted });
    }
    return found;
  }
  return { id, name: history.name, origin, history, fetchedAt, inventory };
}

/** A published version never changes, so what was downloaded once serves for good. */
async function keptInventory(origin: Origin, version: string, context: LoadContext): Promise<Inventory | undefined> {
  if (isLocal(origin)) return loadInventory(origin, version, context);
  const store = storeOf(origin, context.settings);
  const kept = store.readInventory(version);
  if (kept) return kept;
  const loaded = await loadInventory(origin, version, context);
  if (loaded) await store.writeInventory(version, loaded);
  return loaded;
}

function noVersions(origin: Origin, history: History): RelnotesError {
  const what = origin.type === 'text' ? 'This text' : origin.address;
  const [warning] = history.warnings;
  const verdict = origin.type === 'file' || origin.type === 'text' ? 'is not a changelog' : 'has no changelog to read';
  return new RelnotesError(
    'no-versions',
    `${what} ${verdict}: no versions were found. ${warning?.message ?? repositoryAdvice(origin)}`.trim(),
  );
}

/** A default branch often has only a placeholder. */
function repositoryAdvice({ type, address }: Origin): string {
  const isInRepository = type === 'file' && existsSync(path.join(path.dirname(address), '.git'));
  return isInRepository ? 'Open its folder to read the branches and tags of that repository.' : '';
}
