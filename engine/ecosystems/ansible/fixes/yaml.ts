/** Finds a place in a YAML file, and adds to a mapping or list in the style that it has. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { Span } from '../../../../parsers/project/model.ts';
import { rememberingFiles, rememberingLast } from '../../../../parsers/remember.ts';
import {
  parseYaml,
  yamlItems,
  yamlPairs,
  type YamlList,
  type YamlMap,
  type YamlNode,
} from '../../../../parsers/yaml-tree.ts';
import { RelnotesError } from '../../../../parsers/errors.ts';
import { insertion, lineBefore, lineBreakAt, lineEnd, type Edit } from '../../../fixes/edits.ts';

const BLOCK_SCALAR = /^[|>]/;

/** Every node, outermost first. A template or an INI file has none. */
export const nodesOf: (text: string) => YamlNode[] = rememberingFiles((text) => {
  const nodes = new Set(documentsOf(text));
  for (const node of nodes) for (const child of childrenOf(node)) nodes.add(child);
  return [...nodes];
}, 3_000_000);

const byEnd = rememberingLast((nodes: YamlNode[]) => groupBy(nodes, ({ end }) => [end]));

/** The outermost node that lies in `span` and ends with it. */
export function nodeAt(text: string, span: Span): YamlNode | undefined {
  return byEnd(nodesOf(text))
    .get(span.end)
    ?.find(({ start }) => start >= span.start);
}

function documentsOf(text: string): YamlNode[] {
  try {
    return parseYaml(text);
  } catch (error) {
    if (error instanceof RelnotesError) return [];
    throw error;
  }
}

function childrenOf(node: YamlNode): YamlNode[] {
  return [...yamlItems(node), ...yamlPairs(node).map(({ value }) => value)];
}

/** The keys of the mapping in which `span` is in a key. */
export function keysBeside(text: string, span: Span): string[] {
  const holder = nodesOf(text).find((node) =>
    yamlPairs(node).some(({ start, keyEnd }) => start <= span.start && span.end <= keyEnd),
  );
  return yamlPairs(holder).map(({ key }) => key);
}

/** `lines` are the new entry of a block collection, less its indentation. Undefined where the layout is too unusual. */
export function addEntry(text: string, node: YamlMap | YamlList, lines: string[]): Edit | undefined {
  const [first] = node.type === 'map' ? node.pairs : node.items;
  if (node.flow) {
    const end = (node.type === 'map' ? node.pairs : node.items).at(-1)?.end ?? -1;
    // An alias is not where its node is.
    const isOwn = first && end > node.start && /^[\s,]*(?:#.*\s+)*[\]}]$/.test(text.slice(end, node.end));
    return isOwn && /[[{]/.test(text.charAt(node.start)) ? insertion(end, `, ${lines.join(', ')}`) : undefined;
  }
  const lead = lineBefore(text, node.start);
  if (!/^[ -]*$/.test(lead)) return undefined;
  const lineBreak = lineBreakAt(text, node.start) + ' '.repeat(lead.length);
  // What follows a block scalar decides how many line breaks its value ends with.
  return endsInBlockScalar(text, node)
    ? insertion(node.start, lines.join(lineBreak) + lineBreak)
    : insertion(lineEnd(text, node.end), lineBreak + lines.join(lineBreak));
}

function endsInBlockScalar(text: string, node: YamlNode): boolean {
  const child = childrenOf(node).at(-1);
  return child ? endsInBlockScalar(text, child) : BLOCK_SCALAR.test(text.charAt(node.start));
}

/** The quote that a key or scalar is written in, if any. */
export function quoteAt(text: string, offset: number): string {
  return /["']/.exec(text.charAt(offset))?.[0] ?? '';
}
