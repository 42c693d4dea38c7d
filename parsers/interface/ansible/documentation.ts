/** The documentation of a plugin or a fragment, and the fields that it describes. */

import { RelnotesError } from '../../errors.ts';
import { parseYaml } from '../../yaml-tree.ts';
import { checkLength } from '../limits.ts';
import type { Deprecation, Field, Subject, SubjectRef, Value } from '../model.ts';
import { isTrue, valueOfYaml } from '../values.ts';
import { readArgumentSpec, type ArgumentSpec } from './argument-spec.ts';
import { assignmentsOf, COMPUTED, readPython, stringOf } from './python.ts';

export type Mapping = { [key: string]: Value };

export interface DocumentedFile {
  /** `DOCUMENTATION`, `RETURN`, or another attribute of a fragment. Throws for one that cannot be read. */
  section(name: string): Mapping | undefined;
  /** All that is kept of the code. Absent for a YAML file. */
  spec?: ArgumentSpec;
}

/** What a module calls the option that stands for its command line. */
const FREE_FORM = /^free[_-]form$/;
/** Where a plugin that is no module may get an option from, other than its call. */
export const SETTINGS = ['env', 'ini', 'vars', 'cli', 'keyword'];
/** Any module may return these, so documentation drops them while the module still does. */
const COMMON_RETURNS = new Set(
  'backup_file changed diff failed invocation msg rc skipped stderr stderr_lines stdout stdout_lines warnings'.split(
    ' ',
  ),
);
const FROM_ENVIRONMENT = /\benv(?:ironment(?:al)?)? var|\bE\([A-Z_]+\)/i;
const TYPE_SPELLINGS: ReadonlyMap<string, string> = new Map([
  ['string', 'str'],
  ['boolean', 'bool'],
  ['integer', 'int'],
  ['dictionary', 'dict'],
]);

/** `file` is Python, or the YAML that stands beside a plugin. A fragment's sections are inside a class. */
export function readDocumentedFile(file: string, text: string, isFragment = false): DocumentedFile {
  checkLength(text);
  if (!file.endsWith('.py')) {
    const root = yamlMapping(text);
    return { section: (name) => mappingOf(root[name]) };
  }
  const code = readPython(text);
  const strings = new Map<string, string | undefined>();
  for (const { name, value, indented } of assignmentsOf(code)) {
    if (indented && !isFragment) continue;
    const string = stringOf(value, strings);
    const bare = name.replace(/^self\./, '');
    strings.set(bare, string).set(`self.${bare}`, string);
  }
  const sections = new Map<string, Mapping>();
  return {
    spec: readArgumentSpec(code),
    section(name) {
      if (!strings.has(name)) return undefined;
      const yaml = strings.get(name);
      const section = sections.get(name) ?? (yaml === undefined ? undefined : yamlMapping(yaml));
      if (!section || (yaml?.includes(COMPUTED) && JSON.stringify(optionFields(section.options)).includes(COMPUTED))) {
        throw new RelnotesError('unreadable', `Its ${name} is computed by code, which is never run.`);
      }
      sections.set(name, section);
      return section;
    },
  };
}

/** Empty for an empty text. Throws where the text is something other than a mapping. */
export function yamlMapping(text: string): Mapping {
  const [root] = parseYaml(text);
  const mapping = mappingOf((root && valueOfYaml(root)) ?? {});
  if (!mapping) throw new RelnotesError('unreadable', 'Its YAML is not a mapping.');
  return mapping;
}

export function mappingOf(value: Value | undefined): Mapping | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
}

export function textOf(value: Value | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function fragmentNames(section: Mapping | undefined): string[] {
  return textsOf(section?.extends_documentation_fragment).flatMap((names) => names.match(/[^\s,]+/g) ?? []);
}

/** As Ansible merges them: each key of an option comes from the plugin, or else from the first fragment that has it. */
export function withFragments(own: Mapping, fragments: Mapping[]): Mapping {
  const merged = new Map<string, Mapping>();
  for (const section of [own, ...fragments]) {
    const options = mappingOf(section.options ?? {});
    if (!options) throw new RelnotesError('unreadable', 'Its options are not a mapping.');
    for (const [name, option] of Object.entries(options))
      merged.set(name, { ...mappingOf(option), ...merged.get(name) });
  }
  return { ...own, options: Object.fromEntries(merged) };
}

/** `documentation` and `returned` have their fragments merged. */
export function pluginSubject(ref: SubjectRef, file: string, documentation: Mapping, returned?: Mapping): Subject {
  const options = optionFields(documentation.options);
  const subject: Subject = { type: ref.type, name: ref.name, file, certainty: 'exact', options };
  const outputs = returnFields(returned);
  if (outputs.length > 0) {
    subject.outputs = outputs.filter(({ name }) => !COMMON_RETURNS.has(name));
    subject.openOutputs = true;
  }
  if (documentation.deprecated) subject.deprecated = deprecationOf(documentation.deprecated);
  // Only a module refuses what it does not know.
  if (ref.type !== 'modules') return { ...subject, open: true };
  const freeForm = options.find(({ name }) => FREE_FORM.test(name));
  if (!freeForm) return subject;
  // Where it stands for no command to run, it stands for any keys.
  if (!options.some(({ name }) => name === 'chdir' || name === 'executable')) subject.open = true;
  return { ...subject, freeForm: true, options: options.filter((option) => option !== freeForm) };
}

/** Plugins nest theirs under `suboptions`, and roles under `options`. */
export function optionFields(options: Value | undefined): Field[] {
  return Object.entries(mappingOf(options) ?? {}).map(([name, value]) => {
    const option = mappingOf(value) ?? {};
    const field: Field = { name };
    const written = textOf(option.type);
    if (written) field.type = TYPE_SPELLINGS.get(written) ?? written;
    // A list takes a scalar too, and a string takes anything.
    if (field.type === 'list') field.kind = 'list';
    if (field.type === 'dict') field.kind = 'map';
    const aliases = textsOf(option.aliases);
    if (aliases.length > 0) field.aliases = aliases;
    const choices = Object.keys(mappingOf(option.choices) ?? {}).concat(
      Array.isArray(option.choices) ? textsOf(option.choices) : [],
    );
    if (choices.length > 0 && field.type !== 'bool') field.choices = choices;
    if (option.default != null) field.default = option.default;
    // `_terms` and `_input` are given by position.
    const isNamed = !name.startsWith('_') && !SETTINGS.some((key) => option[key]);
    if (isTrue(option.required) && isNamed && field.default === undefined) field.required = true;
    if ((field.required || field.default) && FROM_ENVIRONMENT.test(textsOf(option.description).join(' ')))
      field[field.required ? 'inferredRequired' : 'implicitDefault'] = true;
    if (option.deprecated) field.deprecated = deprecationOf(option.deprecated);
    const fields = optionFields(option.suboptions ?? option.options);
    if (fields.length > 0) field.fields = fields;
    return field;
  });
}

/** Nothing holds a module to what it says that it returns. */
function returnFields(returned: Value | undefined): Field[] {
  return Object.entries(mappingOf(returned) ?? {}).flatMap(([name, value]) => {
    const output = mappingOf(value);
    if (!output) return [];
    const fields = returnFields(output.contains);
    return [{ name, type: textOf(output.type), ...(fields.length > 0 && { fields, open: true as const }) }];
  });
}

function deprecationOf(value: Value): Deprecation {
  const said = mappingOf(value) ?? {};
  return {
    removedIn: textOf(said.removed_in ?? said.removed_at_date ?? said.version ?? said.date),
    advice: textOf(said.alternative ?? said.alternatives ?? said.why),
  };
}

function textsOf(value: Value | undefined): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
