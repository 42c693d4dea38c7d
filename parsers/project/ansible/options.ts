/** The options that a task, an inventory source or a set of variables gives. */

import { yamlItems, type YamlNode, type YamlPair, type YamlScalar } from '../../yaml-tree.ts';
import type { Option, Shape } from '../model.ts';
import type { Locator, Source } from './source.ts';

const KEY_VALUE = /(?<!\S)([a-z_]\w*)=((?:\{\{[^{}]*\}\}|"[^"]*"|'[^']*'|\S){0,1000})/gi;
const OMITTED = /^\{\{\s*omit\s*\}\}$/;

export function isTemplated(text: string): boolean {
  return text.includes('{{') || text.includes('{%');
}

/** Every key at every depth. The keys of the mappings in a list count as that list's. */
export function optionsOfPairs(pairs: YamlPair[], file: string): Option[] {
  const options: Option[] = [];
  function add({ key, line, value, start, keyEnd, valueStart, end, shared }: YamlPair, prefix: string): void {
    if (value.type === 'scalar' && OMITTED.test(value.value ?? '')) return;
    const path = prefix + key;
    const nodes = [value, ...yamlItems(value)];
    options.push({
      file,
      line,
      path,
      ...valuesOf(nodes),
      span: { start, end },
      keySpan: { start, end: keyEnd },
      valueSpan: { start: valueStart, end },
      shared: shared ?? nodes.find((node) => node.shared)?.shared,
    });
    for (const node of nodes) {
      if (node.type === 'map') for (const pair of pairsInForce(node.pairs)) add(pair, `${path}.`);
    }
  }
  for (const pair of pairsInForce(pairs)) add(pair, '');
  return options;
}

/** Of a key that is repeated, or merged in and then set, the last counts. */
export function pairsInForce(pairs: YamlPair[]): YamlPair[] {
  return pairs.length < 2 ? pairs : [...new Map(pairs.map((pair) => [pair.key, pair])).values()];
}

function valuesOf(nodes: YamlNode[]): Pick<Option, 'values' | 'computed'> {
  const scalars = nodes.filter((node) => node.type === 'scalar');
  const values = scalars.flatMap(({ value, tag }) =>
    value === null || tag === '!vault' || isTemplated(value) ? [] : [value],
  );
  return values.length < scalars.length ? { values, computed: true } : { values };
}

/** The words of `name=tools state=present`, each with its value unquoted. */
export function keyValuesIn(text: string): { key: string; value: string; start: number; end: number }[] {
  return Array.from(text.matchAll(KEY_VALUE), ({ 0: whole, 1: key = '', 2: value = '', index }) => ({
    key,
    value: value.replace(/^(["'])(.*)\1$/, '$2'),
    start: index,
    end: index + whole.length,
  }));
}

export function optionsOfText(scalar: YamlScalar, source: Source): Option[] {
  const locate = source.within(scalar);
  return keyValuesIn(scalar.value ?? '')
    .filter(({ value }) => !OMITTED.test(value))
    .map(({ key, value, start, end }) => ({
      ...inlineOption({ key, start, valueStart: start + key.length + 1, end }, locate),
      ...(isTemplated(value) ? { computed: true } : { values: [value] }),
      shared: scalar.shared,
    }));
}

export interface InlinePair {
  key: string;
  start: number;
  valueStart: number;
  end: number;
}

/** An option that is written inside a string or a line. */
export function inlineOption({ key, start, valueStart, end }: InlinePair, locate: Locator): Option {
  const { span: keySpan, ...site } = locate(start, start + key.length);
  const { span } = locate(start, end);
  const valueSpan = span ? { start: span.start + valueStart - start, end: span.end } : locate(valueStart, end).span;
  return { ...site, path: key, span, keySpan, valueSpan };
}

export function shapeOf(node: YamlNode): Shape | undefined {
  const { start, end } = node;
  if (node.type === 'map') return { style: node.flow ? 'flow' : 'mapping', start, end };
  if (node.type === 'list') return undefined;
  return { style: node.value === null ? 'empty' : 'string', start, end };
}
