/** Edits to Terraform configurations. None changes an address, which is what the state refers to. */

import type { Field, Value } from '../../../../parsers/interface/model.ts';
import {
  draftOf,
  oldDefaultAdvice,
  oldDefaultDraft,
  targetsOf,
  type Outcome,
  type Target,
} from '../../../fixes/drafts.ts';
import { insertion, lineBefore, lineBreakAt, lineEnd } from '../../../fixes/edits.ts';
import type { Draft, FixRequest } from '../../../fixes/remedy.ts';
import { itemsOf, toAttribute, Unconvertible, type Item } from './blocks.ts';
import { codeOf } from './hcl-text.ts';

const STATE = 'The state refers to its type: use a moved block if the provider allows, or remove and import it.';
const NAME = /^[a-z_][\w-]*$/i;

export function fixTerraform(request: FixRequest): Draft[] {
  const { remedy } = request;
  return targetsOf(request).flatMap((target): Draft[] => {
    const { use, option } = target;
    if (remedy.type === 'replace') return use.type === 'resource' ? [draftOf(use, '', STATE)] : [];
    if (remedy.type === 'attribute') {
      // An override file adds its options to the same use.
      const own = use.options.filter(({ file }) => file === option?.file);
      return blockDraft(target, itemsOf(own), remedy.fields);
    }
    return remedy.type === 'default' ? [oldDefaultDraft(target, remedy, writeDefault)] : [];
  });
}

/** Converts the outermost block around the place that must be an attribute, with the others of its name. */
function blockDraft(target: Target, items: Item[], fields: Field[]): Draft[] {
  const { option, text } = target;
  const at = option?.span?.start ?? -1;
  const item = items.find(({ start, end }) => start <= at && at < end);
  const field = fields.find(({ name }) => name === item?.name);
  if (!option || !item || !field) return [];
  if (field.shape !== 'attribute') return blockDraft(target, item.items, field.fields ?? []);

  const summary = `Write ${item.option.path} as ${field.kind === 'list' ? 'one list' : 'an attribute'}.`;
  try {
    const same = items.filter(({ name }) => name === item.name);
    return [draftOf(option, summary, toAttribute(text, same, field))];
  } catch (error) {
    if (!(error instanceof Unconvertible)) throw error;
    return [draftOf(option, summary, `${summary} ${error.message}`)];
  }
}

/** In a paragraph of its own, where `terraform fmt` has nothing to align it with. */
function writeDefault({ use: { shape }, option, text }: Target, { name, type }: Field, value: Value): Outcome {
  const byHand = oldDefaultAdvice(name);
  const written = hclValue(value, type);
  if (option || shape?.style !== 'hcl' || written === undefined || !NAME.test(name)) return byHand;
  const margin = lineBefore(text, shape.end - 1);
  const body = text.slice(shape.start, shape.end - 1);
  // The scan leaves out an argument that is null.
  if (margin.trim() !== '' || new RegExp(`^\\s*${name}\\s*=`, 'm').test(codeOf(body))) return byHand;
  const at = lineEnd(text, shape.start + body.trimEnd().length);
  const indent = /\n([ \t]*)\S/.exec(body)?.[1] ?? `${margin}  `;
  return [insertion(at, `${lineBreakAt(text, at).repeat(2)}${indent}${name} = ${written}`)];
}

/** Undefined where its type is in doubt, or Terraform would run the package's text as a template. */
function hclValue(value: Value, type = ''): string | undefined {
  if (value === null) return 'null';
  if (typeof value === 'string') {
    const isBare = /^(?:true|false|-?\d+(?:\.\d+)?)$/.test(value);
    if (type === 'bool' || type === 'number') return isBare ? value : undefined;
    const isText = type === 'string' || (!isBare && /^(?:[a-z/]|$)/i.test(value));
    return isText && !/[$%]\{|[^ -~]|\\/.test(value) ? JSON.stringify(value) : undefined;
  }
  const element = /^(?:list|set|map)\((.*)\)$/.exec(type)?.[1];
  const parts = Object.entries(value).map(([key, each]) => [
    ...(Array.isArray(value) ? [] : [hclValue(key, 'string')]),
    hclValue(each, element),
  ]);
  if (parts.flat().includes(undefined)) return undefined;
  const inner = parts.map((part) => part.join(' = ')).join(', ');
  return Array.isArray(value) ? `[${inner}]` : inner ? `{ ${inner} }` : '{}';
}
