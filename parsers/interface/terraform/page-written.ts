/** The `Argument Reference` and `Attribute Reference` of a page that people wrote. It leaves things out, so all is open. */

import { LIMITS } from '../../limits.ts';
import { cached } from '../../remember.ts';
import type { Field } from '../model.ts';
import { describedDefault, type PageFields } from './page-lines.ts';

interface Row {
  name: string;
  description: string;
  indent: number;
  /** The rows that are indented under it. */
  rows: Row[];
}

/** The rows of a section, by the block that they are said to be of. `''` is the top level. */
type Tables = Map<string, Row[]>;

const SECTION =
  /^#{1,3} +(?:(?:Provider |Required |Optional )?(Argument)s?|(?:Exported )?(Attribute)s?)(?: Reference)?:?$/i;
const ROW =
  /^( *)[*-] +(?:<a [^>]*>(?:<\/a>)?)?\[?\**`([a-z][\w-]*)`\**(?:\]\([^)]*\))?(?:<\/a>)? *(?:[-–—:]|(?=\()|$)(.*)/;
const SAME_BLOCK = /^(?:this |the following |in addition to )/i;
const OPENS_BLOCK =
  /\b(?:supports?|contains?|exports?|following|accepts?|consists?|has|have)\b.*:$|\bblocks? (?:supports?|exports?)\b/i;
const HEADING_WORDS =
  /\b(?:configuration|config)? ?(?:blocks?|arguments?|attributes?|reference|nested|object|fields)\b/g;
/** Enough for any real page, while a block that many others hold cannot multiply without end. */
const MAX_FIELDS = 20_000;

export function writtenFields(lines: string[]): PageFields | undefined {
  const inputs: Tables = new Map();
  const outputs: Tables = new Map();
  let tables: Tables | undefined;
  let blocks = [''];
  let above: Row[] = [];
  for (const line of lines) {
    const section = SECTION.exec(line);
    const [, indent = '', name, description = ''] = ROW.exec(line) ?? [];
    if (section && (!line.startsWith('###') || !tables)) {
      tables = section[1] ? inputs : outputs;
      blocks = [''];
    } else if (/^##? +(?:Import|Timeouts|Example)/i.test(line)) tables = undefined;
    else if (tables && name) {
      const row: Row = { name, description: description.trim(), indent: indent.length, rows: [] };
      above = above.filter((outer) => outer.indent + 1 < row.indent);
      const parent = above.at(-1);
      // An indented list without `(Optional)` or `(Required)` most often explains the values of an argument.
      if (parent && (tables === outputs || row.description.startsWith('('))) parent.rows.push(row);
      for (const block of parent ? [] : blocks) cached(tables, block, (): Row[] => []).push(row);
      above.push(row);
    } else if (line.startsWith('#') || (/^[\w`<*[]/.test(line) && !line.startsWith('* ') && OPENS_BLOCK.test(line))) {
      blocks = blocksNamed(line) ?? blocks;
      above = [];
    } else if (line.startsWith(' ') || above.at(-1)?.description === '') {
      const row = above.at(-1);
      if (row && row.description.length < 2000) row.description = `${row.description} ${line.trim()}`.trim();
    }
  }
  if (!inputs.has('') && !outputs.has('')) return undefined;
  const options = fieldsOf(inputs, true);
  const own = fieldsOf(outputs, false);
  const names = new Set(own.map(({ name }) => name));
  // Arguments can be read too.
  const readable = options.filter(({ name }) => !names.has(name)).map(({ name, deprecated }) => ({ name, deprecated }));
  return { certainty: 'inferred', open: true, openOutputs: true, options, outputs: [...own, ...readable] };
}

/** Undefined where the line leaves the current block as it is, as "The following arguments are optional:" does. */
function blocksNamed(line: string): string[] | undefined {
  const quoted = [...line.matchAll(/(?:`|\*\*)([a-z][\w.]*)(?:`|\*\*)/g)].map(
    (match) => match[1]?.split('.').at(-1) ?? '',
  );
  if (!line.startsWith('#')) return quoted.length > 0 ? quoted : SAME_BLOCK.test(line) ? undefined : ['?'];
  if (quoted.length > 0) return quoted.slice(-1);
  const title = line.toLowerCase().replace(/[#\\]/g, '').trim();
  if (/^(?:required|optional)(?: arguments)?:?$/.test(title)) return undefined;
  const spelled = (words: string): string => words.trim().replace(/\W+/g, '_');
  const bare = title.replace(HEADING_WORDS, '');
  const last = bare
    .trim()
    .split(/[ .]+/)
    .findLast((word) => word.includes('_'));
  const names = [
    spelled(title),
    spelled(bare),
    spelled(bare.split('.').at(-1) ?? ''),
    spelled(title.replace(/ (?:block|arguments)$/, '')),
    last,
  ];
  return [...new Set(names.filter((name): name is string => Boolean(name)))];
}

function fieldsOf(tables: Tables, isInput: boolean): Field[] {
  let count = 0;
  function fields(rows: Row[], outer: string[]): Field[] {
    return [...new Map(rows.map((row) => [row.name, row])).values()].map(({ name, description, rows: indented }) => {
      const field: Field = { name, ...(isInput && describedDefault(description)) };
      const remark = /^\([^)]*\)/.exec(description)?.[0] ?? '';
      // Not "(Required if …)".
      if (isInput && /^\(\**Required\**(?:\)|, *Force)/i.test(remark)) field.required = true;
      if (/deprecated/i.test(remark) || /^\W*deprecated\b/i.test(description.slice(remark.length))) {
        field.deprecated = { advice: description };
      }
      const inner = indented.length > 0 ? indented : tables.get(name);
      if (!inner || outer.includes(name) || outer.length > LIMITS.nesting || (count += inner.length) > MAX_FIELDS)
        return field;
      return { ...field, open: true, fields: fields(inner, [...outer, name]) };
    });
  }
  return fields(tables.get('') ?? [], []);
}
