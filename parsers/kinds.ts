import type { Kind } from './model.ts';

/** In display order: what can hurt comes first. */
export const KIND_LABELS: Readonly<Record<Kind, string>> = {
  breaking: 'Breaking',
  removed: 'Removed',
  security: 'Security',
  deprecated: 'Deprecated',
  'known-issue': 'Known issue',
  major: 'Major',
  added: 'Added',
  changed: 'Changed',
  fixed: 'Fixed',
  note: 'Note',
};

export const KINDS = Object.keys(KIND_LABELS) as readonly Kind[];

export const RISKY_KINDS: readonly Kind[] = ['breaking', 'removed', 'security', 'deprecated', 'known-issue'];

export type KindCounts = Partial<Record<Kind, number>>;

export function isKind(word: string): word is Kind {
  return Object.hasOwn(KIND_LABELS, word);
}

export function isRisky(kind: Kind): boolean {
  return RISKY_KINDS.includes(kind);
}

export function countKinds(entries: readonly { kind: Kind }[]): KindCounts {
  // A map counts several times as fast as an object, whose key would differ from one entry to the next.
  const counts = new Map<Kind, number>();
  for (const { kind } of entries) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return Object.fromEntries(counts);
}
