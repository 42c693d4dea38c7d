/**
 * `restructured` reads the nesting of lists, quotes and sections, and emphasis. What it lacks or misreads is set aside
 * first (rst-skeleton.ts), and put back here while its tree becomes mdast.
 */

import type { BlockContent, Heading, ListItem, PhrasingContent } from 'mdast';
import restructured, { type RstNode } from 'restructured';
import { BUDGET, rstCost } from './cost.ts';
import { joinText, paragraph, text, textOf } from './nodes.ts';
import { SLOT, type Targets } from './rst-inline.ts';
import { type Skeleton, skeletonOf } from './rst-skeleton.ts';

/** Notes within notes, or tables within those. */
const MOST_LEVELS = 4;
/**
 * Most entries are one paragraph with no emphasis, which leaves the library nothing to do. A star before a space, as in
 * a glob, opens none.
 */
const BARE_PARAGRAPH = /^(?![-+•] |[\d#]+[.)] )[^\s*][^\n*]*(?:\*(?!\S)[^\n*]*)*$/;
const TARGET = /^ *\.\. _`?([^\n`:]{1,200})`?:\s{1,80}(\S+)/gm;

export function rstBlocks(source: string): BlockContent[] {
  const targets: Targets = new Map(
    Array.from(source.matchAll(TARGET), ([, name = '', url = '']) => [name.toLowerCase(), url]),
  );
  let cost = 0;

  const read = (lines: string[], level: number): BlockContent[] => {
    const asText = (): BlockContent[] => [paragraph([text(lines.join('\n'))])];
    if (level > MOST_LEVELS) return asText();
    const skeleton = skeletonOf(lines, targets, (inner) => read(inner, level + 1));
    if (skeleton.source === '') return [];
    if (BARE_PARAGRAPH.test(skeleton.source))
      return paragraphOrBlock([{ type: 'text', value: skeleton.source }], skeleton);
    cost += rstCost(skeleton.source);
    return (cost <= BUDGET && parse(skeleton)) || asText();
  };
  return read(source.replaceAll('\t', '    ').split('\n'), 0);
}

/** Gives nothing where the library has dropped text. */
function parse(skeleton: Skeleton): BlockContent[] | undefined {
  const parser = 'default' in restructured ? restructured.default : restructured;
  const tree = parser.parse(`${skeleton.source}\n`, { position: true });
  return substanceOf(allText(tree)) === substanceOf(skeleton.source) ? blocksIn(tree, skeleton) : undefined;
}

function allText(node: RstNode): string {
  return node.value ?? node.children?.map(allText).join('') ?? '';
}

function substanceOf(source: string): string {
  return source.replace(new RegExp(`[^\\p{L}${SLOT}]+`, 'gu'), '');
}

function blocksIn(parent: RstNode, skeleton: Skeleton): BlockContent[] {
  return (parent.children ?? []).flatMap((node): BlockContent[] => {
    const children = node.children ?? [];
    switch (node.type) {
      case 'section':
      case 'definition_list':
      case 'definition_list_item':
        return blocksIn(node, skeleton);
      case 'title':
        return [{ type: 'heading', depth: headingDepth(parent), children: phrasing(children, skeleton) }];
      case 'transition':
        return [{ type: 'thematicBreak' }];
      case 'bullet_list':
        return [{ type: 'list', children: itemsOf(node, skeleton) }];
      case 'enumerated_list':
        return [{ type: 'list', ordered: true, start: firstNumber(node, skeleton), children: itemsOf(node, skeleton) }];
      case 'block_quote':
      case 'definition':
        return indented(blocksIn(node, skeleton));
      default:
        return paragraphOrBlock(children, skeleton);
    }
  });
}

function itemsOf(list: RstNode, skeleton: Skeleton): ListItem[] {
  return (list.children ?? []).map((item) => ({ type: 'listItem', children: blocksIn(item, skeleton) }));
}

function firstNumber(list: RstNode, { source }: Skeleton): number {
  return Number.parseInt(source.slice(list.position?.start.offset), 10) || 1;
}

function headingDepth({ depth = 1 }: RstNode): Heading['depth'] {
  return Math.min(depth, 6) as Heading['depth'];
}

/** To RST, anything indented is a quote. Authors indent lists and examples without meaning one. */
function indented(children: BlockContent[]): BlockContent[] {
  return children[0]?.type === 'paragraph' ? [{ type: 'blockquote', children }] : children;
}

function paragraphOrBlock(children: RstNode[], skeleton: Skeleton): BlockContent[] {
  const blocks = skeleton.pieces.at(-1)?.blocks;
  if (!blocks || children.map(allText).join('').trim() !== SLOT) return [paragraph(phrasing(children, skeleton))];
  skeleton.pieces.pop();
  return blocks;
}

function phrasing(nodes: RstNode[], skeleton: Skeleton): PhrasingContent[] {
  const parts = nodes.flatMap((node, index): PhrasingContent[] => {
    const { type, value, children = [] } = node;
    if (type === 'strong' || type === 'emphasis') return [{ type, children: phrasing(children, skeleton) }];
    if (value === undefined) return phrasing(children, skeleton);
    if (type === 'unknown_line') return filled(`${value} `, skeleton);
    return filled(index === nodes.length - 1 ? value.replace(/\n$/, '') : value, skeleton);
  });
  return joinText(parts);
}

function filled(value: string, skeleton: Skeleton): PhrasingContent[] {
  return value.split(SLOT).flatMap((words, index) => {
    const piece = index === 0 ? undefined : skeleton.pieces.pop();
    const inline = piece?.inline ?? piece?.blocks?.map((block) => text(textOf(block))) ?? [];
    return words ? [...inline, text(words)] : inline;
  });
}
