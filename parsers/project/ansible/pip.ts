/** A line of a pip requirements file that asks for Ansible. */

export interface PipRequirement {
  name: 'ansible' | 'ansible-core';
  /** As PEP 440 writes it. Absent where any version will do. */
  constraint?: string;
}

const CONDITION = String.raw`(?:[<>]=?|[=!~]=)\s*\d[\w.*]{0,30}`;
const REQUIREMENT = new RegExp(
  String.raw`^\s*([\w.-]+)\s*(?:\[[\w, -]*\])?\s*\(?(${CONDITION}(?:\s*,\s*${CONDITION})*)?\)?\s*(?:$|[;#\\]|--)`,
);

/** Undefined for a line about anything else. `ansible-base` counts as `ansible-core`. */
export function pipRequirement(line: string): PipRequirement | undefined {
  const [, written = '', constraint] = REQUIREMENT.exec(line.slice(0, 200)) ?? [];
  const name = written.toLowerCase().replace(/[-_.](?:core|base)$/, '-core');
  return name === 'ansible' || name === 'ansible-core' ? { name, constraint } : undefined;
}
