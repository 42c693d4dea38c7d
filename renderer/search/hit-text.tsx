import type { ReactNode } from 'react';
import { excerptOf } from './excerpt.ts';
import { highlighted } from './highlighted.tsx';

/** A hit is the plain text that was searched. Reading the markup of a screen of hits takes longer than a key may. */
export function HitText({ text, highlights }: { text: string; highlights: readonly string[] }): ReactNode {
  return <p className="hit-text">{highlighted(excerptOf(text, highlights) ?? text, highlights)}</p>;
}
