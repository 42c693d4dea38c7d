/** The output of `terraform providers schema -json`. */

import * as v from 'valibot';
import { RelnotesError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { providerAt } from '../../project/terraform/addresses.ts';
import type { Field, Subject, SubjectRef } from '../model.ts';
import { kindOf } from './expressions.ts';

/** By block type (`resource`, `data`, `ephemeral`, `provider`), then by name. Each is checked when it is read. */
export type ProviderSchema = ReadonlyMap<string, Readonly<Record<string, unknown>>>;

const table = v.optional(v.record(v.string(), v.unknown()), {});
const flag = v.optional(v.boolean());
const words = { deprecated: flag, deprecation_message: v.optional(v.string()) };

const FILE = v.object({
  format_version: v.pipe(v.string(), v.regex(/^[01]\./)),
  provider_schemas: v.optional(
    v.record(
      v.string(),
      v.object({
        provider: v.optional(v.unknown()),
        resource_schemas: table,
        data_source_schemas: table,
        ephemeral_resource_schemas: table,
      }),
    ),
    {},
  ),
});
const BLOCK = v.object({ ...words, attributes: table, block_types: table, nesting_mode: v.optional(v.string()) });
const NESTED = v.object({ block: BLOCK, nesting_mode: v.optional(v.string()), min_items: v.optional(v.number()) });
const ATTRIBUTE = v.object({
  ...words,
  type: v.optional(v.unknown()),
  nested_type: v.optional(BLOCK),
  required: flag,
  optional: flag,
});

type Block = v.InferOutput<typeof BLOCK>;

/** By the provider's name, as a project's dependency has it. */
export function readSchemas(text: string): Map<string, ProviderSchema> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new RelnotesError('unreadable', 'It is not valid JSON.', { cause: error });
  }
  const providers = Object.entries(checked(FILE, json).provider_schemas);
  if (providers.length === 0)
    throw new RelnotesError('unreadable', 'It holds no provider. Run `terraform init` first.');
  return new Map(
    providers.map(([address, schema]) => [
      providerAt(address).name,
      new Map([
        ['provider', { [address.split('/').at(-1) ?? '']: schema.provider ?? { block: {} } }],
        ['resource', schema.resource_schemas],
        ['data', schema.data_source_schemas],
        ['ephemeral', schema.ephemeral_resource_schemas],
      ]),
    ]),
  );
}

export function schemaSubject({ type, name }: SubjectRef, file: string, schema: unknown): Subject {
  const { block } = checked(NESTED, schema);
  const subject: Subject = {
    type,
    name,
    file,
    certainty: 'exact',
    options: fieldsOf(block, true, 0),
    ...deprecation(block),
  };
  return type === 'provider' ? subject : { ...subject, outputs: fieldsOf(block, false, 0) };
}

/** Every attribute can be read, but only some can be set. */
function fieldsOf(block: Block, isInput: boolean, depth: number): Field[] {
  checkDepth(depth);
  const attributes = Object.entries(block.attributes).flatMap(([name, said]): Field[] => {
    const attribute = checked(ATTRIBUTE, said);
    if (isInput && !attribute.required && !attribute.optional) return [];
    const nested = attribute.nested_type;
    const type: Partial<Field> = nested
      ? { ...nesting(nested.nesting_mode), shape: 'attribute', fields: fieldsOf(nested, isInput, depth + 1) }
      : typeOf(attribute.type, depth);
    const field: Field = { name, ...type, ...deprecation(attribute) };
    return [isInput ? { ...field, ...(attribute.required && { required: true }) } : { ...field, shape: undefined }];
  });
  const blocks = Object.entries(block.block_types).map(([name, said]): Field => {
    const { block: inner, nesting_mode: mode, min_items: least } = checked(NESTED, said);
    const field = { name, fields: fieldsOf(inner, isInput, depth + 1), ...deprecation(inner) };
    // A block is written alike whether one or many are allowed, but it is read differently.
    return isInput
      ? { ...field, shape: 'block', ...(least ? { required: true } : {}) }
      : { ...field, ...nesting(mode) };
  });
  return [...attributes, ...blocks];
}

function nesting(mode: string | undefined): Partial<Field> {
  if (mode === 'map') return { type: 'map(object)', kind: 'map', keyed: true };
  return mode === 'list' || mode === 'set'
    ? { type: `${mode}(object)`, kind: 'list' }
    : { type: 'object', kind: 'map' };
}

/** `"string"`, `["list", "string"]` or `["object", {…}]`. */
function typeOf(said: unknown, depth: number): Partial<Field> {
  checkDepth(depth);
  const [name, inner] = [said].flat();
  const type = String(name);
  const plain = { type, kind: kindOf(type), shape: 'attribute' } as const;
  if (inner === undefined || type === 'tuple') return plain;
  if (type === 'object') {
    const attributes = Object.entries(checked(table, inner));
    return {
      ...plain,
      fields: attributes.map(([key, each]) => ({ name: key, ...typeOf(each, depth + 1), shape: undefined })),
    };
  }
  const element = typeOf(inner, depth + 1);
  const whole = { ...plain, type: `${type}(${element.type})` };
  if (element.type !== 'object') return whole;
  // Terraform lets a list or set of objects be written as blocks too.
  return { ...whole, fields: element.fields, ...(type === 'map' ? { keyed: true } : { shape: undefined }) };
}

function deprecation(said: Pick<Block, 'deprecated' | 'deprecation_message'>): Pick<Field, 'deprecated'> {
  return said.deprecated ? { deprecated: { advice: said.deprecation_message } } : {};
}

function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  throw new RelnotesError('unreadable', 'It is not what `terraform providers schema -json` writes.');
}

function checkDepth(depth: number): void {
  if (depth > LIMITS.nesting) throw new RelnotesError('too-large', `It is nested past the limit of ${LIMITS.nesting}.`);
}
