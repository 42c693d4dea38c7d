import Fuse from 'fuse.js';

/**
 * The things whose name holds the typed text: an exact match, then those that start with it as a whole word or number
 * (`6.1` is 6.1.0 before 6.19.0), then others that start with it, then the rest. Failing any, near misses.
 */
export function narrow<Thing>(things: readonly Thing[], typed: string, nameOf: (thing: Thing) => string): Thing[] {
  const text = typed.trim().toLowerCase();
  if (text === '') return [...things];
  const holding = things.filter((thing) => nameOf(thing).toLowerCase().includes(text));
  if (holding.length > 0) return holding.sort((a, b) => rank(nameOf(a), text) - rank(nameOf(b), text));
  const fuse = new Fuse(things.map(nameOf), { threshold: 0.35, ignoreLocation: true });
  return fuse.search(text).flatMap(({ refIndex }) => things[refIndex] ?? []);
}

function rank(name: string, text: string): number {
  const lower = name.toLowerCase();
  if (!lower.startsWith(text)) return 3;
  if (lower === text) return 0;
  return /[\p{L}\d]/u.test(lower.charAt(text.length)) ? 2 : 1;
}
