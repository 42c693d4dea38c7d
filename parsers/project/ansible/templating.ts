/** Finds the lookups, filters and tests in a file, and what it reads from variables. */

import type { YamlNode, YamlScalar } from '../../yaml-tree.ts';
import type { AnsibleFile } from './ansible-file.ts';
import { CONDITION_KEYS, isBuiltIn, PLUGIN_VARIABLES } from './core.ts';
import { usesIn } from './jinja-uses.ts';
import { expressionsIn, type Piece } from './jinja.ts';
import { inlineOption, isTemplated } from './options.ts';
import { namedBy, type Locator, type Source } from './source.ts';

const AFTER_TASK = new Set(['until', 'changed_when', 'failed_when']);

/** What all the expressions of one string share. */
interface Template {
  locate: Locator;
  /** Its offset in the file. */
  start: number;
  afterTask: boolean;
  shared?: true;
}

export function readYamlExpressions(root: YamlNode, source: Source, scan: AnsibleFile): void {
  // An alias is the same node as its anchor.
  const seen = new Set<YamlNode>();

  function readScalar(scalar: YamlScalar, key: string): void {
    const { start, shared } = scalar;
    const text = scalar.value ?? '';
    const type = PLUGIN_VARIABLES.get(key);
    if (type && !isTemplated(text)) scan.mentions.push({ type, name: text, ...namedBy(scalar, source), options: [] });
    if (scalar.tag === '!unsafe' || scalar.tag === '!vault') return;
    const isBare = CONDITION_KEYS.has(key) && !text.startsWith('{{');
    const expressions = isBare ? [{ text, start: 0, end: text.length }] : [];
    // The braces in a bare condition mostly stand inside its strings, where they are not found twice.
    for (const each of expressionsIn(text)) expressions.push(each);
    if (expressions.length === 0) return;
    const template = { locate: source.within(scalar), start, afterTask: AFTER_TASK.has(key), shared };
    for (const expression of expressions) readExpression(expression, template, scan);
  }

  function visit(node: YamlNode, key: string): void {
    if (node.shared && seen.has(node)) return;
    if (node.shared) seen.add(node);
    if (node.type === 'scalar') readScalar(node, key);
    else if (node.type === 'list') for (const item of node.items) visit(item, key);
    else for (const pair of node.pairs) visit(pair.value, pair.key);
  }

  visit(root, '');
}

export function readTemplate({ text, locate }: Source, scan: AnsibleFile): void {
  for (const expression of expressionsIn(text))
    readExpression(expression, { locate, start: 0, afterTask: false }, scan);
}

function readExpression({ text, start: offset }: Piece, template: Template, scan: AnsibleFile): void {
  const { afterTask, shared } = template;
  const locate: Locator = (start, end) => template.locate(offset + start, offset + end);
  const { calls, reads } = usesIn(text);
  for (const { type, name, keywords } of calls) {
    if (isBuiltIn(type, name.text)) continue;
    const { span: nameSpan, ...site } = locate(name.start, name.end);
    const options = keywords.map((keyword) => ({
      ...inlineOption(keyword, locate),
      ...(keyword.value === undefined ? { computed: true as const } : { values: [keyword.value] }),
      shared,
    }));
    scan.mentions.push({ type, name: name.text, ...site, nameSpan, options, shared });
  }
  for (const { variable, path, start, end } of reads) {
    scan.reads.push({ ...locate(start, end), path, read: true, shared, variable, offset: template.start, afterTask });
  }
}
