import type { Nodes, Root } from 'mdast';
import type { ReactNode } from 'react';
import type { Markup } from '../../parsers/model.ts';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { toRichText } from '../../parsers/rich-text/rich-text.ts';
import { renderChildren, type RenderOptions } from './render-nodes.tsx';
import { highlighted } from './highlighted.tsx';
import './rich-text.css';

interface RichTextProps extends RenderOptions {
  markup: Markup;
  /** The entry's plain text, shown where its markup renders nothing. */
  fallback: string;
}

/** Many screens' worth, so that scrolling back and typing on parse nothing again. */
const MAX_CACHED = 2000;
const trees = new Map<string, Root>();

export function RichText({ markup, highlights, renderText, fallback }: RichTextProps): ReactNode {
  const tree = treeOf(markup);
  return (
    <div className="rich-text">
      {tree.children.length > 0
        ? renderChildren(tree, { highlights: highlights && withSplitPhrases(highlights, tree), renderText })
        : highlighted(fallback, highlights)}
    </div>
  );
}

/** A phrase that runs into or out of code or a link is in no one node, so there its words are marked. */
function withSplitPhrases(highlights: readonly string[], tree: Root): readonly string[] {
  const split = highlights.filter(
    (phrase) => phrase.includes(' ') && !inOneNode(tree, phrase) && contains(tree, phrase),
  );
  return split.length > 0 ? highlights.concat(split.flatMap((phrase) => phrase.split(' '))) : highlights;
}

function inOneNode(node: Nodes, phrase: string): boolean {
  return 'children' in node ? node.children.some((child) => inOneNode(child, phrase)) : contains(node, phrase);
}

function contains(node: Nodes, phrase: string): boolean {
  return textOf(node).toLowerCase().replace(/\s+/g, ' ').includes(phrase);
}

function treeOf(markup: Markup): Root {
  const key = `${markup.format} ${markup.text}`;
  let tree = trees.get(key);
  if (!tree) {
    if (trees.size >= MAX_CACHED) trees.clear();
    tree = toRichText(markup);
    trees.set(key, tree);
  }
  return tree;
}
