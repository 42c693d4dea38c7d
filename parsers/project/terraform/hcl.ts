/** HCL as a small tree with source lines, made from tree-sitter's reading. */

import type { Node, Parser } from 'web-tree-sitter';
import { RelnotesError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { matchAt } from '../../patterns.ts';
import type { Span, Unread } from '../model.ts';

/** A block, an attribute or a key of an object. */
export interface HclItem {
  name: string;
  labels: string[];
  line: number;
  /** An attribute's expression as written. A block has none. */
  expression?: string;
  /** The value, where the expression is one plain string, number or boolean. */
  text?: string;
  span?: Span;
  keySpan?: Span;
  /** An attribute's expression, or a block's body with its braces. */
  valueSpan?: Span;
  /** Without their quotes. */
  labelSpans?: Span[];
  /** Absent in JSON, which cannot tell the two apart. */
  form?: 'block' | 'attribute';
  /** A block's content, or the keys of the objects in an expression. */
  items: HclItem[];
}

/** A name and the attributes read from it, without indexes and splats: `['aws_instance', 'web', 'id']`. */
export interface Traversal {
  steps: string[];
  line: number;
  span?: Span;
  /** The top-level item that it stands in. */
  within?: HclItem;
}

export interface HclFile {
  items: HclItem[];
  traversals: Traversal[];
  /** The functions that are called. A provider's own are left out. */
  functions: { name: string; line: number }[];
  /** The line of the first syntax error. What could be read around it is there. */
  errorLine?: number;
}

/** Each call into WebAssembly is slow, so the tree is asked once for these, and names are read from the text. */
const NODE_TYPES = ['block', 'attribute', 'object_elem', 'variable_expr', 'function_call'];

/** Recovering from errors can take minutes. Valid HCL is read several times faster than this, and a short file always ends. */
const MIN_TIME_MS = 900;
const CHARACTERS_PER_MS = 1000;
const ALWAYS_READ = 8000;

const HEADER_WORD = /[ \t]*(?:"([^"\n]*)"|([\w-]+))/y;
const KEY = /(?:"([^"\n]*)"|([\w.-]+))\s*[=:]\s*/y;
const STEP = /\s*\.\s*([a-z_][\w-]*)|\.(?:\d+|\*)|\[(?:[^[\]]|\[[^[\]]{0,200}\]){0,200}\]/iy;
const END_OF_CALL = /(?:,[^()]{0,100})?\)/y;
const ROOT = /[\w-]+/y;
const CALL = /(?<!::)\w+(?=\s*\()/y;
const PLAIN = /^(?:"((?:[^"\\$%]|[$%](?!\{))*)"|(true|false|-?[\d.]+))$/;

/** `parser` has the HCL grammar. Throws where nesting is past the limit. */
export function readHcl(parser: Parser, text: string): HclFile {
  // A space in place of the byte-order mark keeps every offset.
  const source = text.replace(/^\ufeff/, ' ');
  const deadline =
    text.length > ALWAYS_READ ? performance.now() + MIN_TIME_MS + text.length / CHARACTERS_PER_MS : Infinity;
  const file = readOnce(parser, source, text, deadline);
  if (file.errorLine === undefined) return file;
  const retried = readOnce(parser, withoutOldSyntax(source), text, deadline);
  return retried.errorLine === undefined ? retried : file;
}

/** Terraform 0.11 allowed quoted argument names, and commas after arguments. Every offset stays as it is. */
function withoutOldSyntax(text: string): string {
  return text
    .replace(/^([ \t]*)("[^"\n]*")(?=[ \t]*=)/gm, (_, indent: string, key: string) => indent + '_'.repeat(key.length))
    .replace(/^([ \t]*[\w-]+[ \t]*=.*),(?=[ \t]*$)/gm, '$1 ');
}

function readOnce(parser: Parser, source: string, text: string, deadline: number): HclFile {
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    throw new RelnotesError('unreadable', 'Reading it as HCL took too long. It probably has syntax errors.');
  }
  try {
    const root = tree.rootNode;
    const file = collect(root.descendantsOfType(NODE_TYPES), text);
    return root.hasError ? { ...file, errorLine: firstErrorLine(root) } : file;
  } finally {
    tree.delete();
  }
}

/** `nodes` are in the order of the text, each before those inside it. */
function collect(nodes: Node[], text: string): HclFile {
  const file: HclFile = { items: [], traversals: [], functions: [] };
  const open: { item: HclItem; end: number }[] = [];
  function addTraversal(start: number, line: number): void {
    const { steps, end } = stepsAt(text, start);
    if (steps.length > 1) file.traversals.push({ steps, line, span: { start, end }, within: open[0]?.item });
  }

  for (const node of nodes) {
    const { type, startPosition, startIndex: start } = node;
    const line = startPosition.row + 1;
    while (start >= (open.at(-1)?.end ?? Infinity)) open.pop();
    if (type === 'variable_expr') {
      addTraversal(start, line);
      continue;
    }
    if (type === 'function_call') {
      // `list(string)` in a variable's `type` is no call.
      const isType = open[0]?.item.name === 'variable' && open[1]?.item.name === 'type';
      const name = matchAt(CALL, text, start)?.[0];
      if (name && !isType) file.functions.push({ name, line });
      continue;
    }
    if (open.length >= LIMITS.nesting) {
      throw new RelnotesError('too-large', `Blocks are nested past the limit of ${LIMITS.nesting} at line ${line}.`);
    }
    const end = node.endIndex;
    const item = type === 'block' ? blockAt(text, start, end, line) : attributeAt(text, start, end, line);
    (open.at(-1)?.item ?? file).items.push(item);
    open.push({ item, end });
  }
  return file;
}

function blockAt(text: string, start: number, end: number, line: number): HclItem {
  const words: string[] = [];
  const spans: Span[] = [];
  for (let word = matchAt(HEADER_WORD, text, start); word; word = HEADER_WORD.exec(text)) {
    const name = word[1] ?? word[2] ?? '';
    const nameEnd = HEADER_WORD.lastIndex - (word[1] === undefined ? 0 : 1);
    words.push(name);
    spans.push({ start: nameEnd - name.length, end: nameEnd });
  }
  const [keySpan, ...labelSpans] = spans;
  const valueSpan = { start: text.indexOf('{', spans.at(-1)?.end ?? start), end };
  return {
    name: words[0] ?? '',
    labels: words.slice(1),
    line,
    items: [],
    form: 'block',
    span: { start, end },
    keySpan,
    labelSpans,
    valueSpan,
  };
}

function attributeAt(text: string, start: number, end: number, line: number): HclItem {
  const key = matchAt(KEY, text, start);
  const expression = text.slice(start + (key?.[0].length ?? 0), end);
  const plain = expression.length > 1000 ? null : PLAIN.exec(expression);
  return {
    name: key?.[1] ?? key?.[2] ?? '',
    labels: [],
    line,
    expression,
    text: plain?.[1] ?? plain?.[2],
    items: [],
    form: 'attribute',
    span: { start, end },
    keySpan: key ? { start, end: start + (key[2]?.length ?? (key[1]?.length ?? 0) + 2) } : undefined,
    valueSpan: key ? { start: end - expression.length, end } : undefined,
  };
}

/** `one(a.b[*]).c` reads `c` as `a.b[0].c` does. */
function stepsAt(text: string, start: number): { steps: string[]; end: number } {
  const root = matchAt(ROOT, text, start)?.[0] ?? '';
  const steps = [root];
  let end = start + root.length;
  function readSteps(): void {
    for (let step = matchAt(STEP, text, end); step; step = STEP.exec(text)) {
      if (step[1]) steps.push(step[1]);
      end = STEP.lastIndex;
    }
  }
  readSteps();
  if (text.endsWith('one(', start) || text.endsWith('element(', start)) {
    end += matchAt(END_OF_CALL, text, end)?.[0].length ?? 0;
    readSteps();
  }
  return { steps, end };
}

function firstErrorLine(root: Node): number {
  let node = root;
  for (let depth = 0; depth < LIMITS.nesting; depth++) {
    const inner = node.children.find((child) => child.hasError || child.isMissing);
    if (!inner) break;
    node = inner;
  }
  return node.startPosition.row + 1;
}

/** What a file with a syntax error leaves unchecked. */
export function unreadIn(file: string, { errorLine: line }: HclFile): Unread[] {
  return line === undefined ? [] : [{ file, line, reason: 'Not valid HCL, so only a part of the file was checked.' }];
}

export function itemNamed(parent: { items: HclItem[] }, name: string): HclItem | undefined {
  return parent.items.findLast((item) => item.name === name);
}
