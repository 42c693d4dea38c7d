import type { Effect, Finding } from '../api.ts';

/** The mildest first. */
export const EFFECTS: readonly Effect[] = ['warns', 'unknown', 'changes', 'fails'];

/** Higher is worse. A `general` finding has no effect, and is the lowest. */
export function severityOf({ effect }: Pick<Finding, 'effect'>): number {
  return effect ? EFFECTS.indexOf(effect) : -1;
}
