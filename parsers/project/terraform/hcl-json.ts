/** Terraform's JSON syntax, read into the same tree as HCL. JSON is YAML, and the YAML reader gives lines. */

import { parseYaml, yamlItems, yamlPairs, type YamlNode, type YamlPair } from '../../yaml-tree.ts';
import type { Span } from '../model.ts';
import type { HclFile, HclItem, Traversal } from './hcl.ts';

/** In JSON a block's labels are levels of keys. */
const LABEL_COUNTS: ReadonlyMap<string, number> = new Map([
  ['resource', 2],
  ['data', 2],
  ['ephemeral', 2],
  ['provider', 1],
  ['module', 1],
  ['variable', 1],
  ['output', 1],
  ['dynamic', 1],
  ['backend', 1],
  ['provisioner', 1],
]);

const INTERPOLATION = /\$\{[^{}]*\}/g;
const CALL = /(?<![\w:.])\w+(?=\()/g;
const TRAVERSAL = /(?<![\w.-])[a-z_][\w-]*(?:\.[\w*-]+|\[[^[\]]*\])+/gi;

export function readHclJson(text: string): HclFile {
  const traversals: Traversal[] = [];
  const functions: HclFile['functions'] = [];

  function itemsOf(pair: YamlPair, labels: string[] = [], labelSpans: Span[] = []): HclItem[] {
    const { key: name, line, value, start, keyEnd, end } = pair;
    const spans = {
      span: { start, end },
      keySpan: { start, end: keyEnd },
      valueSpan: { start: value.start, end: value.end },
    };
    if (name === '//') return [];
    if (value.type === 'list' && value.items.some(({ type }) => type === 'map')) {
      return value.items.flatMap((each) => itemsOf({ ...pair, line: each.line, value: each }, labels, labelSpans));
    }
    if (value.type !== 'map') return [{ ...attribute(name, line, value), ...spans }];
    if (labels.length < (LABEL_COUNTS.get(name) ?? 0)) {
      return value.pairs.flatMap((label) =>
        itemsOf(
          { ...label, key: name },
          [...labels, label.key],
          [...labelSpans, { start: label.start + 1, end: label.keyEnd - 1 }],
        ),
      );
    }
    return [{ name, labels, line, ...spans, labelSpans, items: value.pairs.flatMap((inner) => itemsOf(inner)) }];
  }

  function attribute(name: string, line: number, value: YamlNode): HclItem {
    const scalars = [value, ...yamlItems(value)].filter((node) => node.type === 'scalar');
    for (const scalar of scalars) {
      const code = scalar.value?.match(INTERPOLATION)?.join(' ') ?? '';
      for (const called of code.match(CALL) ?? []) functions.push({ name: called, line: scalar.line });
      for (const traversal of code.match(TRAVERSAL) ?? []) {
        const steps = traversal.replace(/\[[^[\]]*\]|\.(?:\d+|\*)/g, '').split('.');
        traversals.push({ steps, line: scalar.line });
      }
    }
    const written = scalars.map((scalar) => JSON.stringify(scalar.value)).join(', ');
    if (value.type !== 'scalar') return { name, labels: [], line, expression: `[${written}]`, items: [] };
    const plain = value.value !== null && !value.value.includes('${') ? value.value : undefined;
    return { name, labels: [], line, expression: written, text: plain, items: [] };
  }

  return { items: yamlPairs(parseYaml(text)[0]).flatMap((pair) => itemsOf(pair)), traversals, functions };
}
