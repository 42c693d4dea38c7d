import Fuse from 'fuse.js';

/** The things whose name holds the typed text, those that start with it first. Failing any, near misses. */
export function narrow<Thing>(things: readonly Thing[], typed: string, nameOf: (thing: Thing) => string): Thing[] {
  const text = typed.trim().toLowerCase();
  const positionIn = (thing: Thing): number => nameOf(thing).toLowerCase().indexOf(text);
  const holding = things.filter((thing) => positionIn(thing) >= 0);
  if (holding.length > 0) return holding.sort((a, b) => Math.sign(positionIn(a)) - Math.sign(positionIn(b)));
  const fuse = new Fuse(things.map(nameOf), { threshold: 0.35, ignoreLocation: true });
  return fuse.search(text).flatMap(({ refIndex }) => things[refIndex] ?? []);
}
