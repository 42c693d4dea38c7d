import type { Root } from 'mdast';
import type { ReactNode } from 'react';
import type { Markup } from '../../parsers/model.ts';
import { toRichText } from '../../parsers/rich-text/rich-text.ts';
import { renderChildren, type RenderOptions } from './render-nodes.tsx';
import './rich-text.css';

interface RichTextProps extends RenderOptions {
  markup: Markup;
  /** The entry's plain text, shown where its markup renders nothing. */
  fallback: string;
}

/** Many screens' worth, so that scrolling back parses nothing again. */
const MAX_CACHED = 2000;
const trees = new Map<string, Root>();

export function RichText({ markup, renderText, fallback }: RichTextProps): ReactNode {
  const tree = treeOf(markup);
  return <div className="rich-text">{tree.children.length > 0 ? renderChildren(tree, { renderText }) : fallback}</div>;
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
