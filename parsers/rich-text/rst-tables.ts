import type { BlockContent, PhrasingContent, RootContent, Table } from 'mdast';
import { text, textOf } from './nodes.ts';

/** Where a column's text starts and ends in a line. */
type Column = [start: number, end: number];

const MOST_CELLS = 5000;

/** A grid or simple table. Gives nothing where cells span columns or are out of line: those read best as drawn. */
export function tableOf(lines: string[], read: (lines: string[]) => BlockContent[]): Table | undefined {
  const [border = ''] = lines;
  const columns = Array.from(border.matchAll(/[-=]+/g), (run): Column => [run.index, run.index + run[0].length]);
  if (columns.length * lines.length > MOST_CELLS) return undefined;
  const rows = border.startsWith('+') ? gridRows(lines, columns) : simpleRows(lines, columns);
  return (
    rows && table(rows.map((row) => columns.map((column) => read(row.map((line) => line.slice(...column).trim())))))
  );
}

/** The `list-table` directive: a list of rows, each a list of cells. */
export function listTable(blocks: BlockContent[]): BlockContent[] {
  const [list] = blocks;
  if (blocks.length !== 1 || list?.type !== 'list') return blocks;
  const rows = list.children.map(({ children }) =>
    children.flatMap((cells) => (cells.type === 'list' ? cells.children.map((cell) => cell.children) : [[cells]])),
  );
  return [table(rows)];
}

function gridRows(lines: string[], columns: Column[]): string[][] | undefined {
  const rows: string[][] = [];
  for (const line of lines) {
    if (/^\+[-=+]+$/.test(line)) rows.push([]);
    else if (line.length === lines[0]?.length && columns.every(([, end]) => line[end] === '|')) rows.at(-1)?.push(line);
    else return undefined;
  }
  return rows.filter((row) => row.length > 0);
}

/** The last column may run past its border, so this widens it. A line with an empty first cell continues a row. */
function simpleRows(lines: string[], columns: Column[]): string[][] | undefined {
  for (const [index, column] of columns.entries()) column[1] = columns[index + 1]?.[0] ?? Infinity;
  const rows: string[][] = [];
  for (const line of lines.filter((each) => !/^[-= ]+$/.test(each))) {
    if (columns.some(([start]) => start > 0 && (line[start - 1] ?? ' ') !== ' ')) return undefined;
    if (rows.length > 0 && line.slice(0, columns[0]?.[1]).trim() === '') rows.at(-1)?.push(line);
    else rows.push([line]);
  }
  return rows;
}

function table(rows: RootContent[][][]): Table {
  return {
    type: 'table',
    children: rows.map((cells) => ({
      type: 'tableRow',
      children: cells.map((blocks) => ({ type: 'tableCell', children: onLines(blocks) })),
    })),
  };
}

/** A cell of mdast holds no blocks, so each gets a line. */
function onLines(blocks: RootContent[]): PhrasingContent[] {
  return blocks.flatMap((block, index): PhrasingContent[] => [
    ...(index > 0 ? [{ type: 'break' as const }] : []),
    ...inlineOf(block),
  ]);
}

function inlineOf(block: RootContent): PhrasingContent[] {
  if (block.type === 'paragraph' || block.type === 'heading' || block.type === 'tableCell') return block.children;
  if (block.type === 'code') return [{ type: 'inlineCode', value: block.value }];
  return 'children' in block ? onLines(block.children) : [text(textOf(block))];
}
