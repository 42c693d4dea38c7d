/** The RST blocks that `restructured` lacks or damages: directives, comments, targets, code and tables. */

import type { BlockContent } from 'mdast';
import { imageLink, paragraph, titledNote } from './nodes.ts';
import { listTable, tableOf } from './rst-tables.ts';

export type ReadBlocks = (lines: string[]) => BlockContent[];

interface Block {
  nodes: BlockContent[];
  /** The index of the first line after it. */
  end: number;
}

/** With one colon it is a comment to docutils, which would hide what its author meant to show. */
const DIRECTIVE = /^\.\. +([a-z][\w:-]{0,60}?) ?::?(?: +(.*))?$/i;
const OPTION = /^:([\w-]+):(?: +(.*))?$/;
const CODE_DIRECTIVES = /^(?:code|code-block|sourcecode|parsed-literal|raw|math|doctest)$/;
/** These arrange a page, and say nothing themselves. */
const SILENT_DIRECTIVES = /^(?:contents|highlight|index|currentmodule|py:currentmodule|default-role|role|sectnum)$/;
const TITLES: ReadonlyMap<string, string> = new Map([
  ['seealso', 'See also'],
  ['versionadded', 'Added in'],
  ['versionchanged', 'Changed in'],
  ['versionremoved', 'Removed in'],
]);

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** The block that starts at a line, if it is one of these. */
export function blockAt(lines: string[], start: number, read: ReadBlocks): Block | undefined {
  const line = lines[start] ?? '';
  const opening = line.trim();
  if (opening === '..' || opening.startsWith('.. ')) {
    const end = indentedEnd(lines, start + 1, indentOf(line));
    return { nodes: explicitMarkup(opening, dedented(lines.slice(start + 1, end)), read), end };
  }
  if (/^```[\w+-]*$/.test(opening)) {
    const end = findFrom(lines, start + 1, (each) => each.trim() === '```');
    return { nodes: [code(lines.slice(start + 1, end), opening.slice(3))], end: end + 1 };
  }
  if (!/^(?:>>> |\+-[-+]+\+$|==+ +=[= ]*$)/.test(opening)) return undefined;
  const end = findFrom(lines, start + 1, (each) => each.trim() === '');
  const rows = dedented(lines.slice(start, end));
  return { nodes: [(!opening.startsWith('>') && tableOf(rows, read)) || code(rows)], end };
}

/** The indented code that follows a paragraph which ends in `::`. */
export function literalBlockAt(lines: string[], start: number, indent: number): Block | undefined {
  const end = indentedEnd(lines, start, indent);
  const node = code(lines.slice(start, end));
  return node.value ? { nodes: [node], end } : undefined;
}

function explicitMarkup(opening: string, body: string[], read: ReadBlocks): BlockContent[] {
  const [, name, argument = ''] = DIRECTIVE.exec(opening) ?? [];
  if (name) return directive(name.toLowerCase(), argument, body, read);
  const isFootnote = opening.startsWith('.. [');
  return isFootnote ? read([opening.slice(3), ...body]) : [];
}

function directive(name: string, argument: string, body: string[], read: ReadBlocks): BlockContent[] {
  const optionCount = findFrom(body, 0, (line) => !OPTION.test(line));
  const option = (wanted: string): string | undefined =>
    body
      .slice(0, optionCount)
      .map((line) => OPTION.exec(line))
      .find((match) => match?.[1] === wanted)?.[2];
  const content = body.slice(optionCount);
  const caption = (words: string | undefined): BlockContent[] => (words ? read([words]) : []);

  if (SILENT_DIRECTIVES.test(name)) return [];
  if (CODE_DIRECTIVES.test(name)) return [...caption(option('caption')), code(content, argument)];
  if (name === 'image' || name === 'figure') return [paragraph(imageLink(argument, option('alt'))), ...read(content)];
  if (name === 'list-table') return [...caption(argument), ...listTable(read(content))];
  if (name === 'table' || name === 'rubric') return [...caption(argument), ...read(content)];
  if (name === 'admonition' || name === 'topic') return [titledNote(name, read(content), argument)];
  if (/^(?:version|deprecated)/.test(name)) {
    return [titledNote(name, read(content), `${TITLES.get(name) ?? 'Deprecated since'} ${argument}`)];
  }
  return [titledNote(name, read([argument, ...content]), TITLES.get(name))];
}

function code(lines: string[], lang?: string): BlockContent & { value: string } {
  return { type: 'code', lang: lang || null, value: dedented(lines).join('\n').replace(/^\n+/, '').trimEnd() };
}

function indentedEnd(lines: string[], start: number, indent: number): number {
  return findFrom(lines, start, (line) => line.trim() !== '' && indentOf(line) <= indent);
}

/** The index of the first such line, or the number of lines. */
function findFrom(lines: string[], start: number, isWanted: (line: string) => boolean): number {
  let index = start;
  while (index < lines.length && !isWanted(lines[index] ?? '')) index++;
  return index;
}

function dedented(lines: string[]): string[] {
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
  return lines.map((line) => line.slice(margin).trimEnd());
}
