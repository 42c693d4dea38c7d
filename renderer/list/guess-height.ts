import type { Row } from '../../engine/api.ts';

/** In pixels, after entry-line.css and heading-line.css. They err on the low side. */
const SIZES = { heading: 32, padding: 10, line: 20, tags: 24, letter: 6.2, widest: 820, beside: 150 };
/** Of a longer hit, only an excerpt shows. */
const MOST_LINES = 6;

/** About how high a row is in a list of this width. */
export function guessHeight(row: Row, width: number): number {
  if (row.type === 'heading') return SIZES.heading;
  const { text, hints } = row.entry;
  const letters = text.replace(/https?:\S+/g, '#123').length;
  const lines = Math.ceil(
    (letters * SIZES.letter) / Math.min(SIZES.widest, Math.max(SIZES.beside, width - SIZES.beside)),
  );
  return SIZES.padding + Math.min(lines, MOST_LINES) * SIZES.line + (hints.length > 0 ? SIZES.tags : 0);
}
