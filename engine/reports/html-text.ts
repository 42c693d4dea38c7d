/** Writes text and rich text as HTML. No tag or attribute name ever comes from the input. */

import type { Nodes, Table } from 'mdast';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { printable } from '../printable.ts';
import { linkWords } from './link-words.ts';

const TAGS: ReadonlyMap<string, string> = new Map([
  ['paragraph', 'p'],
  ['strong', 'strong'],
  ['emphasis', 'em'],
  ['delete', 's'],
  ['inlineCode', 'code'],
]);

/** For an element's content, or an attribute in double quotes. */
export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `content` is HTML already. An element with none is left out. */
export function element(tag: string, className: string, content: string): string {
  return content === '' ? '' : `<${tag}${className && ` class="${className}"`}>${content}</${tag}>`;
}

export function htmlTable([head = [], ...body]: readonly string[][]): string {
  const row = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  const rows = body.map((cells) => row(cells, 'td')).join('');
  return `<div class="table"><table><thead>${row(head, 'th')}</thead><tbody>${rows}</tbody></table></div>`;
}

export function richHtml(nodes: readonly Nodes[]): string {
  return nodes.map(nodeHtml).join('');
}

function nodeHtml(node: Nodes): string {
  switch (node.type) {
    case 'link':
      return `<a href="${escapeHtml(node.url)}" rel="noreferrer">${richHtml(linkWords(node))}</a>`;
    case 'heading':
      // The report's own headings are its only ones.
      return element('p', 'topic', richHtml(node.children));
    case 'code':
      return `<pre><code>${escapeHtml(node.value)}</code></pre>`;
    case 'list':
      return node.ordered
        ? `<ol start="${Number(node.start ?? 1)}">${richHtml(node.children)}</ol>`
        : element('ul', '', richHtml(node.children));
    case 'listItem':
      return element(
        'li',
        node.checked == null ? '' : `task-${node.checked ? 'done' : 'open'}`,
        richHtml(node.children),
      );
    case 'blockquote':
      return element('blockquote', node.data?.tone ?? '', richHtml(node.children));
    case 'table':
      return tableHtml(node);
    case 'break':
      return '<br>';
    default: {
      const content = 'children' in node ? richHtml(node.children) : escapeHtml(textOf(node));
      const tag = TAGS.get(node.type);
      return tag ? element(tag, '', content) : content;
    }
  }
}

function tableHtml({ children }: Table): string {
  return htmlTable(children.map((row) => row.children.map((cell) => richHtml(cell.children))));
}
