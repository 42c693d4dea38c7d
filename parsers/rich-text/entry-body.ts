import type { RootContent } from 'mdast';
import type { Markup } from '../model.ts';
import { paragraph, text, textOf } from './nodes.ts';
import { toRichText } from './rich-text.ts';

/** The rich text of an entry. `plain` stands in where there is no markup, and a topic's `title` leads. */
export function entryBody(markup: Markup | undefined, plain: string, title?: string): RootContent[] {
  const blocks = markup ? toRichText(markup).children : [];
  const [first] = blocks;
  if (!first) return [paragraph([text(plain)])];
  if (!title || (first.type === 'heading' && textOf(first) === title)) return blocks;
  return [{ type: 'heading', depth: 1, children: [text(title)] }, ...blocks];
}
