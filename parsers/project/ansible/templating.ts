/** Finds the lookups, filters and tests in a file, and what it reads from the results of tasks. */

import type { YamlNode, YamlScalar } from '../../yaml-tree.ts';
import type { Mention } from './ansible-file.ts';
import { CONDITION_KEYS, isBuiltIn, PLUGIN_VARIABLES } from './core.ts';
import { attributesRead, callsIn, expressionsIn } from './jinja.ts';
import { isTemplated, type Source } from './options.ts';

/** `registered` has the task that each `register` variable is the result of. Those gain the attributes that are read. */
export function mentionsInYaml(root: YamlNode, source: Source, registered: ReadonlyMap<string, Mention>): Mention[] {
  const { file } = source;
  const mentions: Mention[] = [];
  // An alias is the same node as its anchor.
  const seen = new Set<YamlNode>();

  function readScalar(scalar: YamlScalar, key: string): void {
    const text = scalar.value ?? '';
    const pluginType = PLUGIN_VARIABLES.get(key);
    if (pluginType && !isTemplated(text))
      mentions.push({ type: pluginType, name: text, file, line: scalar.line, options: [] });
    if (scalar.tag === '!unsafe' || scalar.tag === '!vault') return;
    const bare = CONDITION_KEYS.has(key) && !text.startsWith('{{') ? [{ text }] : [];
    for (const expression of [...bare, ...expressionsIn(text)]) {
      for (const mention of mentionsIn(expression.text, file, (word) => source.lineOf(scalar, word)))
        mentions.push(mention);
      if (registered.size === 0) continue;
      for (const { variable, path } of attributesRead(expression.text)) {
        registered.get(variable)?.options.push({ file, line: source.lineOf(scalar, variable), path, read: true });
      }
    }
  }

  function visit(node: YamlNode, key: string): void {
    if (seen.has(node)) return;
    seen.add(node);
    if (node.type === 'scalar') readScalar(node, key);
    else if (node.type === 'list') for (const item of node.items) visit(item, key);
    else for (const pair of node.pairs) visit(pair.value, pair.key);
  }

  visit(root, '');
  return mentions;
}

export function mentionsInTemplate(file: string, text: string): Mention[] {
  let line = 1;
  let counted = 0;
  return expressionsIn(text).flatMap((expression) => {
    line += countLineEnds(text.slice(counted, expression.offset));
    counted = expression.offset;
    const lineOf = (word: string): number =>
      line + countLineEnds(expression.text.slice(0, expression.text.indexOf(word)));
    return mentionsIn(expression.text, file, lineOf);
  });
}

function countLineEnds(text: string): number {
  return text.split('\n').length - 1;
}

function mentionsIn(expression: string, file: string, lineOf: (word: string) => number): Mention[] {
  return callsIn(expression)
    .filter(({ type, name }) => !isBuiltIn(type, name))
    .map(({ type, name, keywords }) => {
      const line = lineOf(name);
      const options = keywords.map(([path, value]) => ({
        file,
        line,
        path,
        ...(value === undefined ? { computed: true as const } : { values: [value] }),
      }));
      return { type, name, file, line, options };
    });
}
