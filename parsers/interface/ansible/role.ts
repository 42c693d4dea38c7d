/** The variables of a role's main entry point. */

import type { Field, Subject } from '../model.ts';
import { mappingOf, optionFields, type Mapping } from './documentation.ts';

/** `meta` is the file that may hold `argument_specs`. Without those, the keys of `defaults` are all there is to go by. */
export function roleSubject(name: string, file: string, meta: Mapping, defaults: Mapping): Subject | undefined {
  const spec = mappingOf(mappingOf(meta.argument_specs)?.main);
  const options = new Map(optionFields(spec?.options).map((field) => [field.name, field]));
  // A spec's default is only a description: the role runs with the one in `defaults/`.
  for (const field of options.values()) if (field.default !== undefined) field.inferredDefault = true;
  for (const [variable, value] of Object.entries(defaults)) {
    const field: Field = options.get(variable) ?? { name: variable, certainty: 'inferred' };
    delete field.required;
    delete field.inferredDefault;
    options.set(variable, { ...field, default: value ?? undefined });
  }
  if (!spec && options.size === 0) return undefined;
  return {
    type: 'role',
    name,
    file,
    certainty: spec ? 'exact' : 'inferred',
    open: true,
    options: [...options.values()],
  };
}
