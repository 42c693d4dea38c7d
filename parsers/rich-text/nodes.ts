/** Builders for the mdast nodes that every format shares. */

import type { BlockContent, Blockquote, Nodes, Paragraph, PhrasingContent, Text } from 'mdast';

export type Tone = 'info' | 'warning' | 'danger';

declare module 'mdast' {
  interface BlockquoteData {
    /** Set where the quote is a note: an admonition, a GitHub alert or a Terraform callout. */
    tone?: Tone;
  }
}

const TONES: ReadonlyMap<string, Tone> = new Map([
  ['attention', 'warning'],
  ['deprecated', 'warning'],
  ['important', 'warning'],
  ['warning', 'warning'],
  ['caution', 'danger'],
  ['danger', 'danger'],
  ['error', 'danger'],
]);

const LIVE_ADDRESS = /^(?:https?:\/\/|mailto:)[^\s\p{Cc}]+$/iu;

export function text(value: string): Text {
  return { type: 'text', value };
}

export function paragraph(children: PhrasingContent[]): Paragraph {
  return { type: 'paragraph', children };
}

/** The only way a link is made. Any address but a web or mail one leaves just its words. */
export function link(url: string | undefined, children: PhrasingContent[]): PhrasingContent[] {
  const words = children.length > 0 || !url ? children : [text(url)];
  return url && LIVE_ADDRESS.test(url) ? [{ type: 'link', url, children: words.flatMap(unlinked) }] : words;
}

/** Images are never loaded: each is a link to itself. */
export function imageLink(url: string | undefined, description: string | null | undefined): PhrasingContent[] {
  return link(url, [text(description ? `Image: ${description}` : 'Image')]);
}

/** A note under a bold title, in the tone of its `name`, such as "warning". */
export function titledNote(name: string, children: Blockquote['children'], title: string = name): BlockContent {
  const heading = paragraph([{ type: 'strong', children: [text(title.charAt(0).toUpperCase() + title.slice(1))] }]);
  return { type: 'blockquote', data: { tone: TONES.get(name) ?? 'info' }, children: [heading, ...children] };
}

/** Joins neighbouring text, so that a search finds a word that an escape or a tag has cut in two. */
export function joinText(nodes: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of nodes) {
    const previous = joined.at(-1);
    if (node.type === 'text' && previous?.type === 'text')
      joined[joined.length - 1] = text(previous.value + node.value);
    else joined.push(node);
  }
  return joined;
}

export function unescaped(source: string): string {
  return source.replace(/\\(.)/g, '$1');
}

export function textOf(node: Nodes): string {
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : ' ';
}

function unlinked(node: PhrasingContent): PhrasingContent[] {
  if (node.type === 'link') return node.children;
  return ['children' in node ? { ...node, children: node.children.flatMap(unlinked) } : node];
}
