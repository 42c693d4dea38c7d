import Fuse from 'fuse.js';

/**
 * The items whose name contains the typed text: an exact match, then those that start with it as a whole word or number
 * (`6.1` is 6.1.0, then 6.1.2), then others that start with it, then the rest. Failing any, near misses.
 */
export function filterByName<Item>(items: readonly Item[], typed: string, nameOf: (item: Item) => string): Item[] {
  const text = typed.trim().toLowerCase();
  if (text === '') return [...items];
  const matches = items.filter((item) => nameOf(item).toLowerCase().includes(text));
  if (matches.length > 0) return matches.sort((a, b) => rank(nameOf(a), text) - rank(nameOf(b), text));
  const fuse = new Fuse(items.map(nameOf), { threshold: 0.35, ignoreLocation: true });
  return fuse.search(text).flatMap(({ refIndex }) => items[refIndex] ?? []);
}

/** `6.1` is the whole of the first parts of `6.1.2`, but not of `6.19.0`. */
export function startsWithWhole(name: string, text: string): boolean {
  return name.toLowerCase().startsWith(text.toLowerCase()) && !/[\p{L}\d]/u.test(name.charAt(text.length));
}

function rank(name: string, text: string): number {
  if (!name.toLowerCase().startsWith(text)) return 4;
  if (name.length === text.length) return 0;
  if (/^(\.0)+$/.test(name.slice(text.length))) return 1;
  return startsWithWhole(name, text) ? 2 : 3;
}
