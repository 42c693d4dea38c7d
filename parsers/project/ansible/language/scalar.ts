/** What Ansible takes a YAML scalar for. It reads YAML 1.1, where a bare `yes` is a boolean. */

import type { YamlScalar } from '../../../yaml-tree.ts';

const TRUE = /^(?:true|True|TRUE|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(?:false|False|FALSE|no|No|NO|off|Off|OFF)$/;
const NUMBER = /^[-+]?(?:0x[\da-fA-F_]+|\d[\d_]*(?:\.[\d_]*)?)$/;

/** `text` is that of the scalar's file. */
export function isPlain({ start, end }: YamlScalar, text: string): boolean {
  return start === end || !`"'|>`.includes(text[start] ?? '');
}

export function constantOf(scalar: YamlScalar, text: string): string | number | boolean | null {
  const { value, tag } = scalar;
  if (value === null || (tag === undefined ? !isPlain(scalar, text) : !/^!!(?:bool|int|float)$/.test(tag)))
    return value;
  if (TRUE.test(value) || FALSE.test(value)) return TRUE.test(value);
  return NUMBER.test(value) ? Number(value.replaceAll('_', '')) : value;
}
