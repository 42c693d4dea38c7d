/** Each thing goes under each of its keys. Keys keep the order in which they were first met. */
export function groupBy<Thing, Key>(
  things: Iterable<Thing>,
  keysOf: (thing: Thing) => readonly Key[],
): Map<Key, Thing[]> {
  const groups = new Map<Key, Thing[]>();
  for (const thing of things) {
    for (const key of keysOf(thing)) {
      const group = groups.get(key);
      if (group) group.push(thing);
      else groups.set(key, [thing]);
    }
  }
  return groups;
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
