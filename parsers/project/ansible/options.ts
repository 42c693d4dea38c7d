/** The options that a task, an inventory source or a set of variables gives. */

import { yamlItems, type YamlNode, type YamlPair, type YamlScalar } from '../../yaml-tree.ts';
import type { Option } from '../model.ts';

/** A file being scanned. */
export interface Source {
  file: string;
  /** The line in a scalar that has this word. A folded scalar's value has lost its line ends. */
  lineOf(scalar: YamlScalar, word: string): number;
}

const KEY_VALUE = /(?<!\S)([a-z_]\w*)=((?:\{\{[^{}]*\}\}|"[^"]*"|'[^']*'|\S){0,1000})/gi;
const OMITTED = /^\{\{\s*omit\s*\}\}$/;

export function sourceOf(file: string, text: string): Source {
  let lines: string[] | undefined;
  return {
    file,
    lineOf({ line, endLine }, word) {
      if (endLine <= line) return line;
      lines ??= text.split('\n');
      return (
        line +
        Math.max(
          0,
          lines.slice(line - 1, Math.min(endLine, line + 200)).findIndex((each) => each.includes(word)),
        )
      );
    },
  };
}

export function isTemplated(text: string): boolean {
  return text.includes('{{') || text.includes('{%');
}

/** Every key at every depth. The keys of the mappings in a list count as that list's. */
export function optionsOfPairs(pairs: YamlPair[], file: string): Option[] {
  const options: Option[] = [];
  function add({ key, line, value }: YamlPair, prefix: string): void {
    if (value.type === 'scalar' && OMITTED.test(value.value ?? '')) return;
    const path = prefix + key;
    const nodes = [value, ...yamlItems(value)];
    options.push({ file, line, path, ...valuesOf(nodes) });
    for (const node of nodes) {
      if (node.type === 'map') for (const pair of node.pairs) add(pair, `${path}.`);
    }
  }
  for (const pair of pairs) add(pair, '');
  return options;
}

function valuesOf(nodes: YamlNode[]): Pick<Option, 'values' | 'computed'> {
  const scalars = nodes.filter((node) => node.type === 'scalar');
  const values = scalars.flatMap(({ value, tag }) =>
    value === null || tag === '!vault' || isTemplated(value) ? [] : [value],
  );
  return values.length < scalars.length ? { values, computed: true } : { values };
}

/** `name=tools state=present` */
export function optionsOfText(scalar: YamlScalar, source: Source): Option[] {
  return Array.from((scalar.value ?? '').matchAll(KEY_VALUE), ([, path = '', value = '']) => ({
    file: source.file,
    line: source.lineOf(scalar, `${path}=`),
    path,
    ...(isTemplated(value) ? { computed: true } : { values: [value.replace(/^(["'])(.*)\1$/, '$2')] }),
  }));
}
