/** It is never empty. */
export type Group<Thing> = [Thing, ...Thing[]];

/** Each thing goes under each of its keys. Keys keep the order in which they were first met. */
export function groupBy<Thing, Key>(
  things: Iterable<Thing>,
  keysOf: (thing: Thing) => readonly Key[],
): Map<Key, Group<Thing>> {
  const groups = new Map<Key, Group<Thing>>();
  for (const thing of things) {
    for (const key of keysOf(thing)) {
      const group = groups.get(key);
      if (group) group.push(thing);
      else groups.set(key, [thing]);
    }
  }
  return groups;
}

/** The first thing with each key, in order. */
export function uniqueBy<Thing>(things: Iterable<Thing>, keyOf: (thing: Thing) => unknown): Thing[] {
  return [...groupBy(things, (thing) => [keyOf(thing)]).values()].flatMap((same) => same.slice(0, 1));
}

/** Most frequent first. */
export function countBy<Thing>(
  things: Iterable<Thing>,
  namesOf: (thing: Thing) => readonly string[],
): { name: string; count: number }[] {
  return [...groupBy(things, namesOf)]
    .map(([name, members]) => ({ name, count: members.length }))
    .sort((a, b) => b.count - a.count);
}

/** For sorting by several numbers: the first that differs decides. */
export function compareRanks(a: number[], b: number[]): number {
  return a.map((rank, index) => rank - (b[index] ?? 0)).find(Boolean) ?? 0;
}
