import type { Blockquote, Nodes, Paragraph, PhrasingContent, RootContent } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { BUDGET, markdownCost } from './cost.ts';
import { withoutHtml } from './html-tags.ts';
import { byShape } from './markdown-shapes.ts';
import { imageLink, link, paragraph, text, titledNote, type Tone } from './nodes.ts';

/** Link addresses by their reference. */
type Definitions = ReadonlyMap<string, string>;

const ALERT = /^\[!(note|tip|important|warning|caution)\]\s*/i;
/** Terraform's registry renders these paragraphs as notes. `~> 1.2` is a version constraint. */
const CALLOUT = /^([-~!])>(?:\s+(?![\s\d])|$)/;
const CALLOUT_TONES: Record<string, Tone> = { '-': 'info', '~': 'warning', '!': 'danger' };

const processor = unified()
  // Without HTML blocks, the Markdown between tags is still read, and each tag is a node of its own.
  .data('micromarkExtensions', [{ disable: { null: ['htmlFlow'] } }])
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false });
const parseShape = byShape((shape) => processor.parse(shape));

export function markdownBlocks(source: string): RootContent[] | undefined {
  if (markdownCost(source) > BUDGET) return undefined;
  const root = parseShape(source) ?? processor.parse(source);
  return safeChildren(root.children, new Map(definitionsIn(root).reverse()));
}

function definitionsIn(node: Nodes): [string, string][] {
  if (node.type === 'definition') return [[node.identifier, node.url]];
  return 'children' in node ? node.children.flatMap(definitionsIn) : [];
}

/** Each node is replaced by nodes of its own level, block or inline, which mdast's types cannot express. */
function safeChildren<Child extends RootContent>(children: Child[], definitions: Definitions): Child[] {
  const safe = children.flatMap((child) => safeNodes(child, definitions));
  return (safe.some(({ type }) => type === 'html') ? withoutHtml(safe as PhrasingContent[]) : safe) as Child[];
}

function safeNodes(node: RootContent, definitions: Definitions): RootContent[] {
  delete node.position;
  if ('children' in node) node.children = safeChildren<RootContent>(node.children, definitions) as never;
  switch (node.type) {
    case 'definition':
      return [];
    case 'link':
      return link(node.url, node.children);
    case 'linkReference':
      return link(definitions.get(node.identifier), node.children);
    case 'image':
      return imageLink(node.url, node.alt);
    case 'imageReference':
      return imageLink(definitions.get(node.identifier), node.alt);
    case 'footnoteReference':
      return [text(`[${node.label}]`)];
    case 'footnoteDefinition':
      return [paragraph([text(`[${node.label}]`)]), ...node.children];
    case 'blockquote':
      return [alertOrQuote(node)];
    case 'paragraph':
      return isBlank(node) ? [] : [calloutOrParagraph(node)];
    default:
      return [node];
  }
}

function alertOrQuote(quote: Blockquote): RootContent {
  const [first] = quote.children;
  const name = first?.type === 'paragraph' && takeMarker(first, ALERT);
  if (!name) return quote;
  return titledNote(name.toLowerCase(), quote.children.slice(isBlank(first) ? 1 : 0));
}

function calloutOrParagraph(node: Paragraph): RootContent {
  const mark = takeMarker(node, CALLOUT);
  return mark ? { type: 'blockquote', data: { tone: CALLOUT_TONES[mark] }, children: [node] } : node;
}

/** Cuts the marker from the start of a paragraph, and returns its first group. */
function takeMarker({ children: [first] }: Paragraph, marker: RegExp): string | undefined {
  if (first?.type !== 'text') return undefined;
  const match = marker.exec(first.value);
  if (match) first.value = first.value.slice(match[0].length);
  return match?.[1];
}

function isBlank({ children }: Paragraph): boolean {
  return children.every((child) => child.type === 'break' || (child.type === 'text' && child.value.trim() === ''));
}
