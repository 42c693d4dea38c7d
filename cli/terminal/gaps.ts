import type { Gap } from '../../engine/api.ts';
import { paragraph, styled, type Line } from './print.ts';

/** `howToFill` words the action for a gap whose origin is known. */
export function gapLines(gaps: readonly Gap[], howToFill: (address: string) => string): Line[] {
  return gaps.map(({ message, fill }) => incomplete(fill ? `${message} ${howToFill(fill)}` : message));
}

export function incomplete(reason: string): Line {
  return paragraph(2, styled(['bold', 'yellow'], 'Incomplete: '), reason);
}
