/** The arguments and nested blocks of a block. */

import type { Option } from '../model.ts';
import { itemNamed, type HclItem } from './hcl.ts';

/** Terraform's own arguments, which no provider or module sees. */
const META_ARGUMENTS = new Set(
  'count for_each depends_on provider providers lifecycle provisioner connection'.split(' '),
);

export function optionsOf(block: Pick<HclItem, 'items'>, file: string, alsoMeta: string[] = []): Option[] {
  const options: Option[] = [];
  function add(item: HclItem, prefix: string): void {
    if (item.expression === 'null') return;
    const dynamic = item.name === 'dynamic' && item.labels.length > 0;
    const path = prefix + (dynamic ? item.labels[0] : item.name);
    const { line, span, valueSpan, form } = item;
    const keySpan = dynamic ? item.labelSpans?.[0] : item.keySpan;
    options.push({ file, line, path, ...valueOf(item), span, keySpan, valueSpan, form, ...(dynamic && { dynamic }) });
    for (const inner of (dynamic ? itemNamed(item, 'content') : item)?.items ?? []) add(inner, `${path}.`);
  }
  for (const item of block.items) {
    if (!META_ARGUMENTS.has(item.name) && !alsoMeta.includes(item.name)) add(item, '');
  }
  return options;
}

function valueOf({ text, expression, items }: HclItem): Pick<Option, 'values' | 'computed'> {
  if (text !== undefined) return { values: [text] };
  if (expression === undefined || (items.length > 0 && /^[[{]/.test(expression))) return {};
  const values = Array.from(expression.slice(0, 1000).matchAll(/"([^"\n]*)"/g), (match) => match[1] ?? '');
  return /^[[{][\s,]*[\]}]$/.test(expression.replace(/"[^"$]*"/g, '')) ? { values } : { values, computed: true };
}
