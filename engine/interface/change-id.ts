/** The id of an interface change names its range, since no changelog holds it and it must be found again to be marked. */

interface Range {
  from: string;
  to: string;
}

export function changeId(hash: string, { from, to }: Range): string {
  return `${hash}@${from}..${to}`;
}

/** Undefined for the id of an entry. */
export function rangeOfChange(id: string): Range | undefined {
  const [, from, to] = /^[\w-]+@(.+?)\.\.(.+)$/.exec(id) ?? [];
  return from && to ? { from, to } : undefined;
}
