import type { Root } from 'mdast';
import type { ReactNode } from 'react';
import type { Markup } from '../../parsers/model.ts';
import { toRichText } from '../../parsers/rich-text/rich-text.ts';
import { drawChildren } from './draw.tsx';
import { Highlighted } from './highlighted.tsx';
import './rich-text.css';

interface RichTextProps {
  markup: Markup;
  highlights?: readonly string[];
  /** The entry's plain text, shown where its markup draws nothing. */
  fallback: string;
}

/** Many screens' worth, so that scrolling back and typing on parse nothing again. */
const MOST_CACHED = 2000;
const trees = new Map<string, Root>();

export function RichText({ markup, highlights, fallback }: RichTextProps): ReactNode {
  const tree = treeOf(markup);
  return (
    <div className="rich-text">
      {tree.children.length > 0 ? (
        drawChildren(tree, highlights)
      ) : (
        <Highlighted text={fallback} highlights={highlights} />
      )}
    </div>
  );
}

function treeOf(markup: Markup): Root {
  const key = `${markup.format} ${markup.text}`;
  let tree = trees.get(key);
  if (!tree) {
    if (trees.size >= MOST_CACHED) trees.clear();
    tree = toRichText(markup);
    trees.set(key, tree);
  }
  return tree;
}
