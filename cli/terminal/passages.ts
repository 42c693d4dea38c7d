/** An entry that would not read on one line: a guide's topic, or one with a block of code. */

import type { RootContent } from 'mdast';
import type { EntryRow, Row } from '../../engine/api.ts';
import { entryBody } from '../../parsers/rich-text/entry-body.ts';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { line, paragraph, styled, type Line } from './print.ts';
import { withShortLinks, type Passage } from './rows.ts';

const INDENT = 4;

/** A title that the row `above` has just given is not said again. */
export function passageOf({ markup, entry }: EntryRow, above: Row | undefined): Passage {
  const isTitled = above?.type === 'heading' && above.title === entry.title;
  const blocks = entryBody(markup, entry.text, isTitled ? undefined : entry.title);
  const [first] = blocks;
  const opening = first?.type === 'paragraph' || first?.type === 'heading' ? first : undefined;
  return {
    opening: opening ? wordsOf(opening) : '',
    rest: blocks.slice(opening ? 1 : 0).flatMap((block) => blockLines(block, INDENT)),
  };
}

/** `marker` is a list item's, and stands in the indent of the block's first line. */
function blockLines(block: RootContent, indent: number, marker = ''): Line[] {
  const margin = marker.padStart(indent);
  switch (block.type) {
    case 'code':
      return block.value.split('\n').map((code) => line(`${margin}  `, styled('cyan', code.replaceAll('\t', '    '))));
    case 'list':
      return block.children.flatMap((item, index) => {
        const sign = block.ordered ? `${(block.start ?? 1) + index}. ` : '- ';
        return item.children.flatMap((child, place) => blockLines(child, indent + sign.length, place > 0 ? '' : sign));
      });
    case 'blockquote':
      return block.children.flatMap((child) => blockLines(child, indent + 2));
    case 'table':
      return block.children.map((row) => paragraph(indent + 2, margin, row.children.map(wordsOf).join(' | ')));
    default:
      return [paragraph(indent, margin, block.type === 'heading' ? styled('bold', wordsOf(block)) : wordsOf(block))];
  }
}

function wordsOf(node: RootContent): string {
  return withShortLinks(textOf(node).replace(/\s+/g, ' '));
}
