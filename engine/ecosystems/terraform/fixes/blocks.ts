/** Turns nested blocks into the attribute that a provider now wants. */

import type { Field } from '../../../../parsers/interface/model.ts';
import { groupBy } from '../../../../parsers/grouping.ts';
import type { Option, Span } from '../../../../parsers/project/model.ts';
import { applyEdits, lineBefore, lineBreakAt, lineEnd, lineStart, type Edit } from '../../../fixes/edits.ts';
import { lastStep } from '../../../impact/match/find-options.ts';
import { codeOf, indented } from './hcl-text.ts';

/** A nested block or attribute, with what is directly in it. */
export interface Item extends Span {
  name: string;
  option: Option;
  key: Span;
  body: Span;
  items: Item[];
}

/** Its message says what stands in the way, as a sentence. */
export class Unconvertible extends Error {}

const ITERATOR = /^[ \t]*iterator[ \t]*=[ \t]*(\w+)[ \t]*\r?\n/m;
const DYNAMIC = /^\{\s*for_each\s*=\s*(?<each>\S[^]*?)\s*\n[ \t]*content\s*(?<content>\{[^]*\})\s*\}$/d;

export function itemsOf(options: Option[]): Item[] {
  const top: Item[] = [];
  const open: Item[] = [];
  for (const option of options) {
    const { span, keySpan: key, valueSpan: body, path, read } = option;
    if (read || !span || !key || !body) continue;
    while (span.start >= (open.at(-1)?.end ?? Infinity)) open.pop();
    const item = { ...span, name: lastStep(path), option, key, body, items: [] };
    (open.at(-1)?.items ?? top).push(item);
    open.push(item);
  }
  return top;
}

/** `blocks` are all the items of one name in one body. Blocks inside them are converted too, as an object holds none. */
export function toAttribute(text: string, blocks: Item[], field: Field): Edit[] {
  const [first, ...rest] = blocks;
  if (!first || blocks.some(({ option }) => option.form !== 'block'))
    throw new Unconvertible('It is set in both ways.');
  const isList = field.kind === 'list' && field.fields !== undefined;
  if (!isList && (field.kind !== 'map' || field.keyed)) throw new Unconvertible('Its value has another form now.');
  if (!isList && rest.length > 0) throw new Unconvertible('It takes one object, and there are several blocks.');
  if (!isList && !first.option.dynamic)
    return [{ start: first.key.end, end: first.body.start, text: ' = ' }, ...innerEdits(text, first, field)];

  const margin = lineBefore(text, first.start);
  const lineBreak = lineBreakAt(text, first.start) + margin;
  const unit = /^\{.*\r?\n([ \t]*)/.exec(text.slice(first.body.start, first.end))?.[1]?.slice(margin.length) || '  ';
  const wrap = (open: string, parts: string[], close: string): string =>
    indented([open, ...parts].join(lineBreak), unit) + lineBreak + close;
  const extents = blocks.map((block, index) => extentOf(text, block, blocks[index - 1], rest.length > 0));

  const lists: { isDynamic: boolean; parts: string[] }[] = [];
  for (const [index, block] of blocks.entries()) {
    const { start, end } = extents[index] ?? block;
    const [above, after] = [text.slice(start, block.start).trimStart(), text.slice(block.end, end)];
    const edits = innerEdits(text, block, field);
    const body = applyEdits(text.slice(0, block.end), edits).slice(block.body.start);
    const isDynamic = block.option.dynamic === true;
    const part = above + (isDynamic ? forExpression(body, block.name, unit) : `${body},`) + after;
    if (isDynamic || lists.at(-1)?.isDynamic !== false) lists.push({ isDynamic, parts: [] });
    lists.at(-1)?.parts.push(part);
  }
  const written = lists.map(({ parts }) => wrap('[', parts, ']'));
  const list =
    written.length > 1
      ? wrap(
          'concat(',
          written.map((each) => `${each},`),
          ')',
        )
      : written.join('');
  const value = isList ? list : `one(${list})`;
  return extents.map(({ start, end }, index) => ({
    ...(index === 0
      ? { start, end, text: `${margin}${first.name} = ${value}` }
      : { start: removalStart(text, start, end), end, text: '' }),
    copied: true,
  }));
}

function innerEdits(text: string, block: Item, { fields, open }: Field): Edit[] {
  if (!block.option.dynamic && text.slice(block.key.end, block.body.start).trim() !== '')
    throw new Unconvertible('Its header holds more than its name.');
  return [...groupBy(block.items, ({ name }) => [name])].flatMap(([name, same]) => {
    const field = fields?.find((each) => each.name === name);
    // Terraform drops an object's unknown keys without a word, where it refused them in a block.
    if (fields && !open && !field) throw new Unconvertible('It holds an option that the target does not have.');
    if (name === 'for') throw new Unconvertible('Quote the key for.');
    if (same.every(({ option }) => option.form !== 'block')) return [];
    if (!field) throw new Unconvertible('It holds a block of a form that is not known.');
    return toAttribute(text, same, field);
  });
}

/** A block's whole lines, with the comments that belong to it: those just above, or all since the block before. */
function extentOf(text: string, block: Item, previous: Item | undefined, withComments: boolean): Span {
  const end = lineEnd(text, block.end);
  if (lineBefore(text, block.start).trim() !== '' || !/^\s*(?:(?:#|\/\/).*)?$/.test(text.slice(block.end, end)))
    throw new Unconvertible('It shares a line with other code.');
  let start = lineStart(text, block.start);
  const from = previous ? lineEnd(text, previous.end) : start;
  const between = text.slice(from, start);
  if (between.trim() !== '' && /^[\s#]*$/.test(codeOf(between)))
    return { start: lineStart(text, from + between.search(/\S/)), end };
  while (withComments && start > 0) {
    const above = lineStart(text, start - (text[start - 2] === '\r' ? 2 : 1));
    if (!/^[ \t]*(?:#|\/\/)(?!.*\*\/)/.test(text.slice(above, start))) break;
    start = above;
  }
  return { start, end };
}

/** Takes the line break before, and the blank lines too unless they are all that parts the neighbours. */
function removalStart(text: string, start: number, end: number): number {
  const isApart = /^\r?\n[ \t]*[\r\n}]/.test(text.slice(end, end + 200));
  return isApart ? lineEnd(text, text.slice(0, start).trimEnd().length) : start - (text[start - 2] === '\r' ? 2 : 1);
}

/** `body` is a dynamic block's. Its iterator's `key` and `value` become two variables. */
function forExpression(body: string, label: string, unit: string): string {
  const named = ITERATOR.exec(codeOf(body));
  const iterator = named?.[1] ?? label;
  const text = named ? body.slice(0, named.index) + body.slice(named.index + named[0].length) : body;
  const code = codeOf(text);
  const { each, content } = DYNAMIC.exec(code)?.indices?.groups ?? {};
  const [key, value] = [`${iterator}_key`, `${iterator}_value`];
  const isUnusual = !each || !content || /#|\bcontent\s*\{/.test(code.slice(...each)) || code.includes('<<');
  if (isUnusual || new RegExp(`(?<![\\w.-])(?:${key}|${value})\\b`).test(code))
    throw new Unconvertible('Make a for expression of its dynamic block.');

  const reference = new RegExp(`(?<![\\w.-])${iterator}(?![\\w-]|\\s*=(?![=>]))(?:\\.(key|value)(?![\\w-]))?`, 'g');
  const edits = Array.from(code.slice(...content).matchAll(reference), ({ 0: whole, 1: part, index: start }) => {
    if (!part) throw new Unconvertible('Make a for expression of its dynamic block.');
    return { start, end: start + whole.length, text: part === 'key' ? key : value };
  });
  const names = edits.some((edit) => edit.text === key) ? `${key}, ${value}` : value;
  // It stood one level deeper than its block, and is about to be indented again.
  return `for ${names} in ${text.slice(...each)} : ${applyEdits(text.slice(...content), edits)}`.replaceAll(
    `\n${unit}`,
    '\n',
  );
}
