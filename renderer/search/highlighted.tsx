import type { ReactNode } from 'react';
import { splitAtHighlights } from '../../parsers/highlights.ts';
import './highlighted.css';

/** Text with the matches of a search marked. `highlights` are words and phrases, matched in any case. */
export function highlighted(text: string, highlights: readonly string[] | undefined): ReactNode {
  const parts = splitAtHighlights(text, highlights);
  if (parts.length === 1) return text;
  return parts.map((part, index) =>
    index % 2 === 1 ? (
      <mark key={index} className="highlight">
        {part}
      </mark>
    ) : (
      part
    ),
  );
}
