import type { ReactNode } from 'react';
import { splitAtHighlights } from '../../parsers/highlights.ts';
import './rich-text.css';

interface HighlightedProps {
  text: string;
  /** Words and phrases, matched in any case. */
  highlights?: readonly string[];
}

/** Text with the matches of a search marked. */
export function Highlighted({ text, highlights }: HighlightedProps): ReactNode {
  return splitAtHighlights(text, highlights).map((part, index) =>
    index % 2 === 1 ? (
      <mark key={index} className="highlight">
        {part}
      </mark>
    ) : (
      part
    ),
  );
}
