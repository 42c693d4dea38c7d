/** The variables that an inventory sets. */

import { yamlAt, yamlPairs, type YamlNode, type YamlPair } from '../../../yaml-tree.ts';
import { lineFinder } from '../../lines.ts';

const GROUP_KEYS = ['hosts', 'vars', 'children'];
/** A section's heading, a comment, or `name=value`. */
const INI_PIECE = /^\[(.*)\]|[#;].*|(?<!\S)([^\s=]{1,200})([ \t]*)=[ \t]*("[^"\n]*"|'[^'\n]*'|\S*)/gm;

export function isYamlInventory(root: YamlNode): boolean {
  const groups = yamlPairs(root).map(({ value }) => yamlPairs(value));
  const keys = groups.flat();
  return keys.length > 0 && keys.every(({ key, value }) => GROUP_KEYS.includes(key) && value.type !== 'list');
}

export function yamlInventoryVariables(groups: YamlNode | undefined): YamlPair[] {
  return yamlPairs(groups).flatMap(({ value: group }) => [
    ...yamlPairs(yamlAt(group, 'vars')),
    ...yamlPairs(yamlAt(group, 'hosts')).flatMap(({ value }) => yamlPairs(value)),
    ...yamlInventoryVariables(yamlAt(group, 'children')),
  ]);
}

/** Those after a host's name, or in a `:vars` section. So other tools' INI files give none. */
export function iniInventoryVariables(text: string): { name: string; value: string; line: number }[] {
  // A script that prints an inventory.
  if (text.startsWith('#!')) return [];
  const lineAt = lineFinder(text);
  const variables = [];
  let inVars = false;
  for (const { 1: section, 2: name, 3: gap, 4: value = '', index } of text.matchAll(INI_PIECE)) {
    if (section !== undefined) inVars = section.endsWith(':vars');
    if (name === undefined) continue;
    const before = text.slice(Math.max(0, index - 1000), index).replace(/^[^]*\n/, '');
    const followsHost = gap === '' && /^\s*[\w.[\]:-]+(?:\s+[^\s=]+=\S*)*\s+$/.test(before);
    if (inVars ? before.trim() === '' : followsHost) variables.push({ name, value, line: lineAt(index) });
  }
  return variables;
}
