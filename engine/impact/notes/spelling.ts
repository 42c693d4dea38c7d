/** Notes misspell the names of modules and resources. */

/** `alloy_db` and `alloydb` squash to the same. */
export function squash(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}

/** One letter added, dropped or changed, or two swapped, in a name long enough for that to be no other word. */
export function isTypoOf(written: string, name: string): boolean {
  if (Math.min(written.length, name.length) < 8) return false;
  let start = 0;
  while (start < written.length && written[start] === name[start]) start++;
  const [a, b] = [written.slice(start), name.slice(start)];
  // `v2` and `v3` are different things.
  if (/^\d/.test(a) || /^\d/.test(b)) return false;
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || isSwap;
}
