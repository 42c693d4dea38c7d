/** Writes rich text as Markdown that stays inside the list item it is put in. */

import type { Code, List, ListItem, RootContent, Table } from 'mdast';
import { text, textOf } from '../../parsers/rich-text/nodes.ts';
import { printable } from '../printable.ts';
import { fenceFor, markdownLine } from './markdown-inline.ts';

/** Code hosts render or act on blocks in these languages. */
const ACTIVE_LANGUAGES = new Set(['mermaid', 'math', 'geojson', 'topojson', 'stl', 'plantuml', 'suggestion']);

export function markdownBlocks(nodes: readonly RootContent[]): string {
  return joinBlocks(nodes.map(markdownBlock));
}

export function joinBlocks(blocks: readonly string[]): string {
  return blocks.filter((block) => block !== '').join('\n\n');
}

/** `marker` ends in a space. */
export function listItem(marker: string, content: string): string {
  return marker + content.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
}

export function quote(content: string): string {
  return content.replace(/^/gm, '> ');
}

export function markdownTable(rows: readonly string[][]): string {
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 1);
  const [head = [], ...body] = rows;
  const heads = Array.from({ length: width }, (_, column) => head[column] ?? '');
  return [heads, heads.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function markdownBlock(node: RootContent): string {
  switch (node.type) {
    case 'paragraph':
      return markdownLine(node.children);
    case 'heading':
      // The report's own headings are its only ones.
      return markdownLine([{ type: 'strong', children: node.children }]);
    case 'code':
      return codeBlock(node);
    case 'list':
      return list(node);
    case 'blockquote':
      return quote(markdownBlocks(node.children));
    case 'table':
      return table(node);
    default:
      return markdownLine([text(textOf(node))]);
  }
}

function codeBlock({ value, lang }: Code): string {
  const code = printable(value);
  const fence = fenceFor(code, 3);
  const language = lang && /^\w+$/.test(lang) && !ACTIVE_LANGUAGES.has(lang.toLowerCase()) ? lang : '';
  return `${fence}${language}\n${code}\n${fence}`;
}

function list({ ordered, start, children }: List): string {
  return children
    .map((item) => taskSign(item) + markdownBlocks(item.children))
    .filter((content) => content !== '')
    .map((content, index) => listItem(ordered ? `${((start ?? 1) + index) % 1e9}. ` : '- ', content))
    .join('\n');
}

/** Only the review's own boxes can be ticked. */
function taskSign({ checked, children }: ListItem): string {
  if (checked == null || children[0]?.type !== 'paragraph') return '';
  return checked ? '☑ ' : '☐ ';
}

function table({ children }: Table): string {
  return markdownTable(children.map((row) => row.children.map((cell) => markdownLine(cell.children))));
}
