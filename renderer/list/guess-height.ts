import type { EntryRow, Row } from '../../engine/api.ts';
import { excerptOf } from '../search/excerpt.ts';

/** In pixels, after entry-line.css and heading-line.css. They err on the low side. */
const SIZES = { heading: 32, padding: 10, title: 38, line: 20, tags: 24, letter: 6.3, widest: 820, narrowest: 150 };
/** What stands beside the text. A hit names its source and version there too, unless the list is narrow. */
const BESIDE = { entry: 150, hit: 340, hitFromWidth: 760 };
/** Lines that stay lines of their own: after a gap, with a bullet, or indented as code. */
const OWN_LINE = /\n(?:\n| *[-*+] | {4})/g;

/** About how high a row is in a list of this width. */
export function guessHeight(row: Row, width: number): number {
  if (row.type === 'heading') return SIZES.heading;
  const { title, hints } = row.entry;
  const beside = row.highlights && width >= BESIDE.hitFromWidth ? BESIDE.hit : BESIDE.entry;
  const lines = lineCount(row, Math.min(SIZES.widest, Math.max(SIZES.narrowest, width - beside)));
  return SIZES.padding + (title ? SIZES.title : 0) + lines * SIZES.line + (hints.length > 0 ? SIZES.tags : 0);
}

function lineCount({ entry, markup, highlights }: EntryRow, width: number): number {
  const body = entry.text.slice(entry.title?.length ?? 0);
  const excerpt = highlights && excerptOf(body, highlights);
  const letters = (excerpt ?? body.replace(/https?:\S+/g, '#123')).length;
  const wrapped = Math.ceil((letters * SIZES.letter) / width);
  return excerpt ? wrapped : Math.max(wrapped, 1 + (markup.text.match(OWN_LINE)?.length ?? 0));
}
