import type { ReactNode } from 'react';
import './rich-text.css';

interface HighlightedProps {
  text: string;
  /** Words and phrases, matched in any case. */
  highlights?: readonly string[];
}

const patterns = new WeakMap<readonly string[], RegExp>();

/** Text with the matches of a search marked. */
export function Highlighted({ text, highlights }: HighlightedProps): ReactNode {
  if (!highlights?.some(Boolean)) return text;
  return text.split(patternFor(highlights)).map((part, index) =>
    index % 2 === 1 ? (
      <mark key={index} className="highlight">
        {part}
      </mark>
    ) : (
      part
    ),
  );
}

/** The longest comes first, so that a phrase wins over its own words. A phrase may run over a line end. */
function patternFor(highlights: readonly string[]): RegExp {
  let pattern = patterns.get(highlights);
  if (!pattern) {
    const alternatives = highlights
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .map((words) => words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'));
    pattern = new RegExp(`(${alternatives.join('|')})`, 'i');
    patterns.set(highlights, pattern);
  }
  return pattern;
}
