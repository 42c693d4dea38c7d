/** Writes an option's old default into a task. */

import type { Field, Value } from '../../../../parsers/interface/model.ts';
import { isTrue } from '../../../../parsers/interface/values.ts';
import { isTemplated } from '../../../../parsers/project/ansible/options.ts';
import type { Use } from '../../../../parsers/project/model.ts';
import { yamlItems, yamlPairs } from '../../../../parsers/yaml-tree.ts';
import { oldDefaultAdvice, type Outcome, type Target } from '../../../fixes/drafts.ts';
import { insertion, lineBefore, lineBreakAt, lineEnd } from '../../../fixes/edits.ts';
import { addEntry, nodeAt, quoteAt } from './yaml.ts';

const BOOLEAN = /^(?:true|false|yes|no|on|off)$/i;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** Written without quotes, it might be something other than text. */
const AMBIGUOUS = /^(?:true|false|yes|no|on|off|y|n|null|~|[-+.\d].*)$/i;
const WORD = /^[\w/][\w./-]*$/;

export function writeDefault({ use, option, text }: Target, field: Field, value: Value): Outcome {
  const { name } = field;
  const written = yamlValue(value, field.type);
  const byHand = oldDefaultAdvice(name);
  // Other plugins and roles take their settings from variables too, which one written here would override.
  if (use.type !== 'modules' || written === undefined) return byHand;
  const span = option ? option.valueSpan : use.shape;
  if (option ? option.shared : use.shared) return `${byHand} Its options are shared with another task.`;
  if (!span) return byHand;
  const node = nodeAt(text, span);
  if (!option && use.shape?.style === 'empty') return firstOption(text, use, `${name}: ${written}`) ?? byHand;
  if (!option && use.shape?.style === 'string') {
    const quote = quoteAt(text, span.start);
    const word = typeof value === 'string' && field.type !== 'bool' ? value : written;
    const isSet = text.slice(span.start, span.end).includes(`${name}=`);
    return WORD.test(word) && !isSet ? [insertion(span.end - quote.length, ` ${name}=${word}`)] : byHand;
  }

  const holders = node?.type === 'list' ? yamlItems(node) : node ? [node] : [];
  const edits = holders.flatMap((holder) => {
    // The scan leaves out an option that is `{{ omit }}`.
    const isSet = yamlPairs(holder).some(({ key }) => key === name || field.aliases?.includes(key));
    if (holder.type !== 'map' || holder.shared || isSet) return [];
    const quote = holder.flow ? quoteAt(text, holder.pairs[0]?.start ?? -1) : '';
    return addEntry(text, holder, [`${quote}${name}${quote}: ${written}`]) ?? [];
  });
  return edits.length > 0 && edits.length === holders.length ? edits : byHand;
}

/** For a module's key with nothing after it. */
function firstOption(text: string, { nameSpan }: Use, pair: string): Outcome | undefined {
  if (!nameSpan) return undefined;
  const [lead, end] = [lineBefore(text, nameSpan.start), lineEnd(text, nameSpan.end)];
  const isBare = /^[ -]*$/.test(lead) && /^: *(?:#.*)?$/.test(text.slice(nameSpan.end, end));
  return isBare ? [insertion(end, lineBreakAt(text, end) + ' '.repeat(lead.length + 2) + pair)] : undefined;
}

/** Undefined where the value's type is in doubt, or Ansible would run the package's text as a template. */
function yamlValue(value: Value, type?: string): string | undefined {
  if (value === null) return undefined;
  if (typeof value !== 'string') {
    const parts = Object.entries(value).map(([key, each]) =>
      Array.isArray(value) ? [yamlValue(each)] : [yamlValue(key), yamlValue(each)],
    );
    if (parts.flat().includes(undefined)) return undefined;
    const inner = parts.map((part) => part.join(': ')).join(', ');
    return Array.isArray(value) ? `[${inner}]` : `{${inner}}`;
  }
  if (type === 'bool') return BOOLEAN.test(value) ? String(isTrue(value)) : undefined;
  if (type === 'int' || type === 'float') return NUMBER.test(value) ? value : undefined;
  if (isTemplated(value) || /\{#|[^ -~]/.test(value)) return undefined;
  if (!AMBIGUOUS.test(value)) return WORD.test(value) ? value : JSON.stringify(value);
  // A string option whose default is documented as `no` may really have "no" or "False".
  return (type === 'str' || type === 'path') && !BOOLEAN.test(value) ? JSON.stringify(value) : undefined;
}
