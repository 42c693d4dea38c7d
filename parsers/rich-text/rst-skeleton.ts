/** Reduces RST to what `restructured` reads well: one line for each paragraph, and a slot for everything else. */

import type { BlockContent, PhrasingContent } from 'mdast';
import { blockAt, indentOf, literalBlockAt, type ReadBlocks } from './rst-blocks.ts';
import { maskInline, SLOT, type Targets } from './rst-inline.ts';

export interface Skeleton {
  source: string;
  /** What the slots stand for, last first, so that `pop` gives the next. */
  pieces: { inline?: PhrasingContent[]; blocks?: BlockContent[] }[];
}

const MARGIN = /^ *(?:(?:[-+*•]|\d{1,3}[.)]|#\.) +)*/;
const ITEM = /^ *(?:[-+*•]|\d{1,3}[.)]|#\.) +\S/;
const RULE = /^([-=~^"'*+#_.:`])\1{2,} *$/;
/** Line blocks and field lists: each line stands alone. */
const OWN_LINE = /^(?:\| |:[\w -]{1,60}: )/;
/** "A. Smith wrote" and "(i) first" are lists to the library, which drops their labels; ".. x" and ":: x" vanish too. */
const FALSE_MARKUP = /^(?=\(?(?:\w|[ivx]+|\d+)[.)](?: |$)|\.\.|::|--)/i;

export function skeletonOf(lines: string[], targets: Targets, read: ReadBlocks): Skeleton {
  const skeleton: string[] = [];
  const pieces: Skeleton['pieces'] = [];
  const slotFor = (inline: PhrasingContent[]): string => {
    pieces.push({ inline });
    return SLOT;
  };
  const masked = (words: string): string =>
    (FALSE_MARKUP.test(words) ? slotFor([]) : '') + maskInline(words, targets, slotFor);
  const addBlocks = (indent: number, blocks: BlockContent[]): void => {
    if (blocks.length === 0) return;
    pieces.push({ blocks });
    skeleton.push(' '.repeat(indent) + SLOT);
  };

  for (let index = 0; index < lines.length;) {
    const line = lines[index] ?? '';
    const block = blockAt(lines, index, read);
    if (block) {
      addBlocks(indentOf(line), block.nodes);
      index = block.end;
    } else if (RULE.test(lines[index + 1] ?? '') && /^\S/.test(line) && !ITEM.test(line)) {
      const title = masked(line.trim());
      skeleton.push(`${title}\n${(lines[index + 1] ?? '').charAt(0).repeat(Math.max(title.length, 4))}`);
      index += 2;
    } else if (line.trim() === '' || RULE.test(line)) {
      index++;
    } else {
      const margin = MARGIN.exec(line)?.[0] ?? '';
      const end = paragraphEnd(lines, index);
      const rows = rowsOf([line.slice(margin.length), ...lines.slice(index + 1, end)]);
      const literal = rows.at(-1)?.endsWith('::') ? literalBlockAt(lines, end, margin.length) : undefined;
      if (literal) rows.push((rows.pop() ?? '').replace(/(?:^| )::$|:$/, ''));
      const words = rows.map((row, place) => (place > 0 ? slotFor([{ type: 'break' }]) : '') + masked(row)).join('');
      if (words) skeleton.push(margin + words);
      if (literal) addBlocks(margin.length, literal.nodes);
      index = literal?.end ?? end;
    }
  }
  return { source: skeleton.join('\n\n'), pieces: pieces.reverse() };
}

/** Unlike docutils, this lets a list follow its lead-in with no blank line, and forgives uneven indentation. */
function paragraphEnd(lines: string[], start: number): number {
  const first = lines[start] ?? '';
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const previous = (lines[index - 1] ?? '').trimEnd();
    const deeper = indentOf(line) > indentOf(first);
    const startsList = ITEM.test(line) && (deeper || ITEM.test(first) || /[:.]$/.test(previous));
    const startsLiteral = deeper && previous.endsWith('::');
    if (line.trim() === '' || startsList || startsLiteral || /^ *(?:\.\. |```)/.test(line)) return index;
  }
  return lines.length;
}

/** Joins wrapped lines. */
function rowsOf(lines: string[]): string[] {
  const keepsLines = OWN_LINE.test(lines[0] ?? '');
  const rows: string[][] = [];
  for (const line of lines.map((each) => each.trim())) {
    if (keepsLines && OWN_LINE.test(line)) rows.push([line.replace(/^(?:\| |:)/, '')]);
    else if (rows.length === 0) rows.push([line]);
    else rows.at(-1)?.push(line);
  }
  return rows.map((row) => row.join(' '));
}
