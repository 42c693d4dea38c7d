import type { Link, PhrasingContent } from 'mdast';
import { shortLabel } from '../../parsers/facts/links.ts';
import { text, textOf } from '../../parsers/rich-text/nodes.ts';

/** A bare address of an issue reads as `#123`. */
export function linkWords(link: Link): PhrasingContent[] {
  const label = textOf(link) === link.url ? shortLabel(link.url) : undefined;
  return label ? [text(label)] : link.children;
}
