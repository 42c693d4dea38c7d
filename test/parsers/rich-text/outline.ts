import type { Nodes } from 'mdast';

/** A tree on one line: `paragraph(See code(a) and link https://b(b).)`. */
export function outline(node: Nodes): string {
  if (node.type === 'text') return node.value;
  if (node.type === 'root') return node.children.map(outline).join(' ');
  const name = node.type === 'inlineCode' ? 'code' : node.type === 'code' ? 'pre' : node.type;
  const detail =
    (node.type === 'link' && node.url) ||
    (node.type === 'list' && node.start) ||
    (node.type === 'blockquote' && node.data?.tone);
  const content = 'value' in node ? node.value : 'children' in node ? node.children.map(outline).join('') : '';
  return `${name}${detail ? ` ${detail}` : ''}(${content})`;
}

export function allNodes(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(allNodes) : [])];
}
