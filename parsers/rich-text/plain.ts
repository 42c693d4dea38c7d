import type { BlockContent, PhrasingContent } from 'mdast';
import { link, paragraph, text } from './nodes.ts';

/** A bare address, less the punctuation after it. It holds brackets only in pairs: `/wiki/Tar_(computing)`. */
export const WEB_ADDRESS = /https?:\/\/(?:[^\s<>()[\]`"]|\([^\s<>()]{0,100}\)){1,2000}(?<![.,;:!?'*])/;

/** Splits a text so that its addresses are at the odd places. */
export const AROUND_ADDRESSES = new RegExp(`(${WEB_ADDRESS.source})`);
const BULLET = /^\s*[•◦▪‣*-]\s+/;

/** Text copied from a web page: wrapped lines are joined, bullets make a list, and addresses are links. */
export function pastedBlocks(source: string): BlockContent[] {
  const blocks: BlockContent[] = [];
  for (const passage of source.split(/\n(?:[ \t]*\n|(?=[ \t]*[•◦▪‣*-][ \t]))/)) {
    if (passage.trim() === '') continue;
    const words = paragraph(withLinks(passage.replace(BULLET, '').trim()));
    const item = { type: 'listItem' as const, children: [words] };
    const previous = blocks.at(-1);
    if (!BULLET.test(passage)) blocks.push(words);
    else if (previous?.type === 'list') previous.children.push(item);
    else blocks.push({ type: 'list', children: [item] });
  }
  return blocks;
}

function withLinks(words: string): PhrasingContent[] {
  return words
    .split(AROUND_ADDRESSES)
    .flatMap((part, index) => (index % 2 === 1 ? link(part, []) : part ? [text(part)] : []));
}
