/** HTML in Markdown. Tags that format text become mdast, layout tags go, and any other, like `<name>`, stays as text. */

import type { PhrasingContent } from 'mdast';
import { LIMITS } from '../limits.ts';
import { imageLink, joinText, link, text, textOf } from './nodes.ts';

type Wrap = (children: PhrasingContent[], openingTag: string) => PhrasingContent[];

interface OpenTag {
  name: string;
  source: string;
  /** How many nodes came before it. */
  start: number;
}

const TAG = /^<(\/?)([a-z][a-z0-9]*)(?=[\s/>])/i;
const LINE_ENDS = /^(?:br|hr|\/(?:p|div|li|tr|h[1-6]|summary|pre|blockquote))$/;
const LAYOUT = /^(?:p|div|span|details|summary|ul|ol|li|table|thead|tbody|tr|td|th|h[1-6]|blockquote|sub|sup|u|small)$/;

const WRAPS: ReadonlyMap<string, Wrap> = new Map([
  ...wraps('code tt kbd samp pre', (children) => [{ type: 'inlineCode', value: children.map(textOf).join('') }]),
  ...wraps('b strong', (children) => [{ type: 'strong', children }]),
  ...wraps('i em', (children) => [{ type: 'emphasis', children }]),
  ...wraps('s del', (children) => [{ type: 'delete', children }]),
  ...wraps('a', (children, tag) => link(attribute(tag, 'href'), children)),
]);

/** Takes the children of one node, among which remark leaves each tag as an `html` node. */
export function withoutHtml(siblings: PhrasingContent[]): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  const open: OpenTag[] = [];
  for (const node of siblings) {
    if (node.type !== 'html') {
      nodes.push(node);
      continue;
    }
    const [, slash = '', written = ''] = TAG.exec(node.value) ?? [];
    const name = written.toLowerCase();
    const wrap = WRAPS.get(name);
    const innermost = open.at(-1);
    if (wrap && slash && innermost?.name === name) {
      open.pop();
      // Less the opening tag, which stood as text in case it was never closed.
      for (const wrapped of wrap(nodes.splice(innermost.start).slice(1), innermost.source)) nodes.push(wrapped);
    } else if (wrap && !slash && open.length < LIMITS.nesting) {
      open.push({ name, source: node.value, start: nodes.length });
      nodes.push(text(node.value));
    } else {
      nodes.push(...loneTag(slash, name, node.value));
    }
  }
  return joinText(nodes);
}

function loneTag(slash: string, name: string, source: string): PhrasingContent[] {
  if (source.startsWith('<!--')) return [];
  if (name === 'img') return imageLink(attribute(source, 'src'), attribute(source, 'alt'));
  if (LINE_ENDS.test(slash + name)) return [{ type: 'break' }];
  if (name === 'td' || name === 'th') return [text(' ')];
  return LAYOUT.test(name) ? [] : [text(source)];
}

function attribute(tag: string, name: string): string | undefined {
  const match = new RegExp(`\\s${name}=(?:"([^"]*)"|'([^']*)')`, 'i').exec(tag);
  return (match?.[1] ?? match?.[2])?.replaceAll('&amp;', '&');
}

function wraps(names: string, wrap: Wrap): [string, Wrap][] {
  return names.split(' ').map((name) => [name, wrap]);
}
