/** The variables and outputs of the files of one module. */

import { RelnotesError } from '../../errors.ts';
import { itemNamed, type HclFile, type HclItem } from '../../project/terraform/hcl.ts';
import { isHiddenByTwin, OVERRIDE } from '../../project/terraform/modules.ts';
import { parseYaml, yamlAt } from '../../yaml-tree.ts';
import { readHclJson } from '../../project/terraform/hcl-json.ts';
import { checkLength } from '../limits.ts';
import type { Field, Subject } from '../model.ts';
import { valueOfYaml } from '../values.ts';
import { choicesOf, constantOf, typeOf } from './expressions.ts';

/** What one file declares. A variable has only the keys that the file gives, as another may override it. */
export interface ModuleFile {
  variables: (Field & { hasDefault?: true })[];
  outputs: Field[];
}

/** The files that count, in the order in which they are merged. A `.tofu` file hides its `.tf` twin. */
export function moduleFileNames(names: string[]): string[] {
  const all = new Set(names);
  return names
    .filter((name) => /^[^.#].*\.(?:tf|tofu)(?:\.json)?$/.test(name))
    .filter((name) => !isHiddenByTwin(name, all))
    .toSorted((a, b) => Number(OVERRIDE.test(a)) - Number(OVERRIDE.test(b)) || (a < b ? -1 : 1));
}

/** Throws for a file with a syntax error, where a variable could be lost. */
export function readModuleFile(name: string, text: string, readHcl: (text: string) => HclFile): ModuleFile {
  checkLength(text);
  if (!/\b(?:variable|output|terraform)\b/.test(text)) return { variables: [], outputs: [] };
  const isJson = name.endsWith('.json');
  const { items, errorLine } = isJson ? readHclJson(text) : readHcl(text);
  if (errorLine !== undefined) throw new RelnotesError('unreadable', `It has a syntax error at line ${errorLine}.`);
  const json = isJson ? parseYaml(text)[0] : undefined;
  const blocks = (type: string): HclItem[] => items.filter((item) => item.name === type);

  function variableOf(block: HclItem): ModuleFile['variables'][number] {
    const field = fieldOf(block);
    const type = itemNamed(block, 'type')?.expression;
    const given = itemNamed(block, 'default');
    const written = yamlAt(json, 'variable', field.name, 'default');
    // Terraform 0.11 also took `default { … }`.
    const inBlock = given?.items.map((item) => [item.name, constantOf(item.expression ?? '')]) ?? [];
    const value = written
      ? valueOfYaml(written)
      : given?.expression
        ? constantOf(given.expression)
        : Object.fromEntries(inBlock);
    const choices = block.items
      .filter((item) => item.name === 'validation')
      .map((item) => choicesOf(itemNamed(item, 'condition')?.expression ?? '', field.name))
      .find(Boolean);
    return {
      ...field,
      ...(type && { fields: undefined, keyed: undefined, ...typeOf(type) }),
      ...(given && { hasDefault: true, default: value ?? undefined }),
      ...(choices && { choices }),
    };
  }

  return {
    variables: blocks('variable').map(variableOf),
    outputs: blocks('output').map(fieldOf),
  };
}

/** `files` are in the order of `moduleFileNames`. */
export function moduleSubject(folder: string, files: ModuleFile[]): Subject {
  const variables = new Map<string, ModuleFile['variables'][number]>();
  for (const variable of files.flatMap((file) => file.variables)) {
    variables.set(variable.name, { ...variables.get(variable.name), ...variable });
  }
  return {
    type: 'module',
    name: folder,
    file: folder || '.',
    certainty: 'exact',
    options: [...variables.values()].map(({ hasDefault, ...field }) =>
      hasDefault ? field : { ...field, required: true },
    ),
    outputs: [...new Map(files.flatMap((file) => file.outputs).map((output) => [output.name, output])).values()],
  };
}

function fieldOf(block: HclItem): Field {
  const deprecated = itemNamed(block, 'deprecated');
  return { name: block.labels[0] ?? '', ...(deprecated && { deprecated: { advice: deprecated.text } }) };
}
