/** The values of a Terragrunt configuration. They are worked out only when asked for. */

import type { Option, Site } from '../model.ts';
import { yamlPairs, type YamlNode } from '../../yaml-tree.ts';
import type { HclItem } from '../terraform/hcl.ts';
import { optionsOf } from '../terraform/options.ts';

/** `null` is surely not there, and `undefined` cannot be told. */
export type Value = string | Mapping | null | undefined;

export interface Mapping {
  fields: Map<string, Field>;
  /** It may have more keys. */
  open?: boolean;
}

export interface Field extends Site {
  /** The key, and those inside it. */
  options(): Option[];
  value(): Promise<Value>;
  /** The file whose text it is, where it is a call of `file`. */
  path?(): Promise<string | null | undefined>;
  /** As text, with `placeholder` for each part that is not known. It is given the text before that part. */
  partial?(placeholder: (before: string) => string): Promise<{ text: string; isHeredoc: boolean } | undefined>;
}

export function isMapping(value: Value): value is Mapping {
  return typeof value === 'object' && value !== null;
}

export async function valueAt(value: Value, ...[key, ...rest]: string[]): Promise<Value> {
  if (key === undefined || value === null) return value;
  if (!isMapping(value)) return undefined;
  const field = value.fields.get(key);
  return valueAt(field ? await field.value() : value.open ? undefined : null, ...rest);
}

/** A later key wins. With `deep`, what is inside the earlier one stays too. */
export function merge(values: Value[], deep = false): Mapping {
  const fields = new Map<string, Field>();
  for (const [key, field] of values.filter(isMapping).flatMap((each) => [...each.fields])) {
    const earlier = deep ? fields.get(key) : undefined;
    const value = async (): Promise<Value> => {
      const own = await field.value();
      return isMapping(own) && earlier ? merge([await earlier.value(), own], true) : own;
    };
    fields.set(key, earlier ? { ...field, value, options: () => [...earlier.options(), ...field.options()] } : field);
  }
  return { fields, open: values.some((each) => (isMapping(each) ? each.open : each !== null)) };
}

/** Worked out once. A value that needs itself is unknown. */
function lazy(work: () => Promise<Value>): () => Promise<Value> {
  let isStarted = false;
  let value: Value;
  return async () => {
    if (isStarted) return value;
    isStarted = true;
    value = await work();
    return value;
  };
}

export function fieldOf(file: string, item: HclItem, work: () => Promise<Value>): Field {
  return { file, line: item.line, options: () => optionsOf({ items: [item] }, file), value: lazy(work) };
}

/** What `yamldecode` or `jsondecode` gives. */
export function decoded(file: string, node: YamlNode | undefined): Value {
  if (node?.type !== 'map') return node?.type === 'scalar' ? node.value : undefined;
  const fields = yamlPairs(node).map(({ key, line, value }): [string, Field] => {
    const text = value.type === 'scalar' ? value.value : null;
    const option: Option = { file, line, path: key, ...(text === null ? { computed: true } : { values: [text] }) };
    return [key, { file, line, options: () => [option], value: async () => decoded(file, value) }];
  });
  return { fields: new Map(fields) };
}
