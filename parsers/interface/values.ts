/** Defaults and choices, which have many spellings. */

import type { YamlNode } from '../yaml-tree.ts';
import type { Field, Value } from './model.ts';

const TRUE = /^(?:true|yes|on)$/i;
const FALSE = /^(?:false|no|off)$/i;
/** Not `0644`, which is a file mode. */
const NUMBER = /^[-+]?(?:0|[1-9]\d*)(?:\.\d*)?(?:e[-+]?\d+)?$/i;

export function isTrue(value: Value | undefined): boolean {
  return typeof value === 'string' && TRUE.test(value);
}

export function showValue(value: Value | undefined): string | undefined {
  if (value === undefined) return undefined;
  return typeof value === 'string' && value !== '' ? value : JSON.stringify(value);
}

/** Whether a value is most likely what leaving the option out always meant. */
export function isBlank(value: Value | undefined): boolean {
  return typeof value === 'string' ? value === '' || FALSE.test(value) : Object.keys(value ?? {}).length === 0;
}

/** `types` are those that the option has had: they say whether `1` is `true`, and whether `1.10` is `1.1`. */
export function sameValue(a: Value | undefined, b: Value | undefined, ...types: Field['type'][]): boolean {
  if (a === b) return true;
  const has = (pattern: RegExp): boolean => types.some((type) => pattern.test(type ?? ''));
  const isText = types.length > 0 && types.every((type) => type?.startsWith('str'));

  function plain(value: Value): Value {
    if (value === null) return null;
    if (Array.isArray(value)) return value.map(plain);
    if (typeof value !== 'string') {
      const keys = Object.keys(value).toSorted();
      return Object.fromEntries(keys.map((key) => [key, plain(value[key] ?? null)]));
    }
    if (TRUE.test(value) || (value === '1' && has(/^bool/))) return 'true';
    if (FALSE.test(value) || (value === '0' && has(/^bool/))) return 'false';
    // `unix://var/run/x.sock` is often corrected to three slashes, and means the same.
    if (value.startsWith('unix:')) return value.replace(/^unix:\/+/, 'unix:/');
    return !isText && NUMBER.test(value) ? String(Number(value)) : value;
  }

  function spelling(value: Value = null): string {
    const isList = typeof value === 'string' && (has(/^list$/) || Array.isArray(a) || Array.isArray(b));
    const whole = plain(isList ? (value.match(/[^,]+/g) ?? []).map((item) => item.trim()) : value);
    const isSet = Array.isArray(whole) && has(/^set/);
    return JSON.stringify(isSet ? whole.map((item) => JSON.stringify(item)).toSorted() : whole);
  }

  return spelling(a) === spelling(b);
}

export function valueOfYaml(node: YamlNode): Value {
  if (node.type === 'scalar') return node.value;
  if (node.type === 'list') return node.items.map(valueOfYaml);
  // With no prototype, `__proto__` and `constructor` are keys like any other.
  const mapping: Record<string, Value> = Object.create(null);
  for (const { key, value } of node.pairs) mapping[key] = valueOfYaml(value);
  return mapping;
}
