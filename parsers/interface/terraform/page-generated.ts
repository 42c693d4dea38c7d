/** The `Schema` section that tfplugindocs writes from a provider's own schema. */

import { LIMITS } from '../../limits.ts';
import type { Field } from '../model.ts';
import { describedDefault, type PageFields } from './page-lines.ts';

interface Row {
  name: string;
  group: string;
  type: string;
  description: string;
  /** The anchor of its nested schema. */
  link?: string;
}

const GROUP = /^(?:#+ )?(Required|Optional|Read-Only|Read-only):?$/;
const ROW = /^- (?:`([\w-]+)`|\*\*([\w-]+)\*\*) \(((?:[^()]|\([^()]*\))+)\)(.*)/;
const LINK = /\[below for nested schema\]\(#([\w-]+)\)/;
const ANCHOR = /^<a id="([\w-]+)">/;
const TYPE =
  /^(?:(?:(?:List|Set|Map) of )*(?:String|Number|Boolean|Object|Dynamic|Tuple)|(?:Block|Attributes)(?: (?:List|Set|Map))?)(?:,|$)/;

/** Undefined where the page has no such section. One that shows signs of editing by hand is `inferred`. */
export function generatedFields(lines: string[]): PageFields | undefined {
  const start = lines.indexOf('## Schema');
  if (start < 0) return undefined;
  const tables = new Map<string, Row[]>([['', []]]);
  let rows = tables.get('') ?? [];
  let group = '';
  let isEdited = false;
  for (const line of lines.slice(start + 1)) {
    if (line.startsWith('## ')) break;
    const anchor = ANCHOR.exec(line)?.[1];
    if (anchor) {
      rows = [];
      // Some releases of the generator give deep schemas one anchor, and then neither can be told.
      tables.set(anchor, tables.has(anchor) ? [] : rows);
    }
    group = GROUP.exec(line)?.[1]?.toLowerCase() ?? group;
    const [, code, bold, type = '', description = ''] = ROW.exec(line) ?? [];
    const name = code ?? bold;
    const last = rows.at(-1);
    if (name && /^[A-Z]/.test(type)) {
      isEdited ||= !TYPE.test(type) || (last?.group === group && last.name > name);
      rows.push({ name, group, type, description });
    } else isEdited ||= !last && /^[-*] `/.test(line);
    const row = rows.at(-1);
    if (row) row.link ??= LINK.exec(line)?.[1];
  }
  if (!tables.get('')?.length) return undefined;

  function fieldsOf(anchor: string, isInput: boolean, met: Set<string>, depth: number): Field[] | undefined {
    const table = tables.get(anchor);
    if (!table?.length || met.has(anchor) || depth > LIMITS.nesting) return undefined;
    met.add(anchor);
    return table.flatMap((row): Field[] => {
      if (isInput && row.group === 'read-only') return [];
      const field: Field = {
        name: row.name,
        fields: row.link ? fieldsOf(row.link, isInput, met, depth + 1) : undefined,
      };
      if (/^(?:Map of Object|\w+ Map)/.test(row.type)) field.keyed = true;
      if (row.type.includes('Deprecated')) field.deprecated = { advice: row.description.trim() || undefined };
      if (isEdited && field.fields) field.open = true;
      if (!isInput) return [field];
      // The attributes of a plain object type are all listed as required, though blocks may leave them out.
      const isObjects = /^(?:List|Set) of Object/.test(row.type);
      if (isObjects) field.fields = field.fields?.map((inner) => ({ ...inner, required: undefined, shape: undefined }));
      else if (!isEdited) field.shape = row.type.startsWith('Block') ? 'block' : 'attribute';
      if (field.shape === 'block') field.inferredShape = true;
      return [{ ...field, ...(row.group === 'required' ? { required: true } : describedDefault(row.description)) }];
    });
  }

  const [options = [], outputs] = [true, false].map((isInput) => fieldsOf('', isInput, new Set(), 0));
  return isEdited
    ? { certainty: 'inferred', open: true, openOutputs: true, options, outputs }
    : { certainty: 'exact', options, outputs };
}
