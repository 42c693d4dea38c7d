import type { Root, RootContent } from 'mdast';
import type { Markup } from '../model.ts';
import { markdownBlocks } from './markdown.ts';
import { paragraph, text } from './nodes.ts';
import { pastedBlocks } from './plain.ts';
import { rstBlocks } from './rst.ts';

/** The longest real entries, topics of upgrade guides and tables of versions, are about half of this. */
const MOST_CHARACTERS = 100_000;

/** A reader gives nothing for text that it would misread or be slow on. */
const READERS: Record<Markup['format'], (source: string) => RootContent[] | undefined> = {
  markdown: markdownBlocks,
  rst: rstBlocks,
  text: pastedBlocks,
};

/**
 * One entry as mdast that is safe to render as it is: it has no HTML, image or reference nodes, and links only to web
 * and mail addresses. A note is a blockquote with `data.tone`. Markup that cannot be read comes back as its own text.
 */
export function toRichText(markup: Markup): Root {
  return { type: 'root', children: read(markup) ?? [paragraph([text(markup.text)])] };
}

function read({ format, text: source }: Markup): RootContent[] | undefined {
  if (source.length > MOST_CHARACTERS) return undefined;
  try {
    return READERS[format](source.replace(/\r\n?/g, '\n').trimEnd());
  } catch {
    // `restructured` throws on some valid input.
    return undefined;
  }
}
