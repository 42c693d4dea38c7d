/** Some tools write a release as a Markdown table, with a row for each change. */

import { blockAt, replaceBlocks, type Block } from '../outline.ts';

const DESCRIPTION = /^(?:description|changes?|summary|subject)$/i;
const TYPE = /^(?:type|kind)$/i;

/** Makes a list item of each row of such a table: `type: description (the other cells)`. */
export function unfoldChangeTables(blocks: Block[]): Block[] {
  return replaceBlocks(blocks, (block) =>
    block.type === 'literal' && block.source.startsWith('|') ? rowItems(block) : undefined,
  );
}

function rowItems(table: Block): Block[] {
  const [header = [], , ...rows] = table.source.split('\n').map(cellsOf);
  const description = header.findIndex((cell) => DESCRIPTION.test(cell));
  const type = header.findIndex((cell) => TYPE.test(cell));
  if (description < 0 || (type < 0 && !header.some((cell) => /^(?:commit|pr|issue)$/i.test(cell)))) return [table];
  return rows.map((cells, index) => {
    const rest = cells.filter((cell, column) => cell && column !== description && column !== type).join(', ');
    const source = `${cells[type] ? `${cells[type]}: ` : ''}${cells[description] ?? ''}${rest && ` (${rest})`}`;
    const line = table.line + 2 + index;
    return blockAt('item', line - 1, line, source);
  });
}

function cellsOf(row: string): string[] {
  return row
    .split(/(?<!\\)\|/)
    .slice(1)
    .map((cell) => cell.trim());
}
