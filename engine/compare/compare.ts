/** Two guides, or two revisions of a changelog, entry by entry. */

import { UNRELEASED } from '../../parsers/model.ts';
import { checkpoint, type Task } from '../task.ts';
import { groupBy } from '../views/grouping.ts';
import type { Item } from '../views/item.ts';
import { bestPairs, rewordingFinder, type Pairing } from './rewording.ts';

interface Worded {
  item: Item;
  text: string;
}

/** Every entry of `newer` in its order, as new, reworded or repeated; then the entries of `older` that were dropped. */
export async function compareItems(older: Item[], newer: Item[], task: Task): Promise<Item[]> {
  const pairs = new Map<Item, Item>();
  const unpaired = (): [Item[], Item[]] => {
    const taken = new Set(pairs.values());
    return [older.filter((item) => !taken.has(item)), newer.filter((item) => !pairs.has(item))];
  };

  // An entry that stays in its version is paired first, so that the same words in a later version count as new.
  pairEqual(older, newer, ({ version, entry }) => [version, entry.group, entry.text], pairs);
  pairEqual(...unpaired(), ({ entry }) => [entry.group, entry.text], pairs);
  for (const [item, old] of await pairReworded(...unpaired(), older, newer, task)) pairs.set(item.item, old.item);

  const [dropped] = unpaired();
  return [
    ...newer.map((item) => withStatus(item, pairs.get(item))),
    ...dropped.map((item): Item => ({ ...item, status: 'dropped' })),
  ];
}

function withStatus(item: Item, old: Item | undefined): Item {
  if (!old) return { ...item, status: 'new' };
  if (old.entry.text === item.entry.text) return { ...item, status: 'repeated' };
  return { ...item, status: 'reworded', oldText: old.entry.text };
}

function pairEqual(older: Item[], newer: Item[], partsOf: (item: Item) => unknown[], pairs: Map<Item, Item>): void {
  const keyOf = (item: Item): string => partsOf(item).join('\n');
  const waiting = groupBy(older.toReversed(), (item) => [keyOf(item)]);
  for (const item of newer) {
    const old = waiting.get(keyOf(item))?.pop();
    if (old) pairs.set(item, old);
  }
}

async function pairReworded(
  olderLeft: Item[],
  newerLeft: Item[],
  older: Item[],
  newer: Item[],
  task: Task,
): Promise<Map<Worded, Worded>> {
  if (olderLeft.length === 0 || newerLeft.length === 0) return new Map();
  const worded = (item: Item): Worded => ({ item, text: item.entry.text });
  const newerVersions = new Set(newer.map(({ version }) => version));
  const mayPair = ({ item: old }: Worded, { item }: Worded): boolean =>
    old.entry.group === item.entry.group &&
    (old.version === item.version || old.version === UNRELEASED || !newerVersions.has(old.version));

  await checkpoint(task, { message: 'Comparing entries' });
  const find = rewordingFinder(olderLeft.map(worded), [...older, ...newer].map(worded), mayPair);
  const pairings: Pairing<Worded, Worded>[][] = [];
  for (const [done, item] of newerLeft.entries()) {
    if (done % 250 === 0) await checkpoint(task, { message: 'Comparing entries', done, total: newerLeft.length });
    pairings.push(find(worded(item)));
  }
  return bestPairs(pairings.flat());
}
