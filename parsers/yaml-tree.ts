/** YAML as a tree with source lines and offsets. Scalars stay text, so `1.10` is not 1.1, and tags such as `!vault` are inert. */

import {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type ScalarEvent,
} from 'js-yaml';
import { RelnotesError } from './errors.ts';
import { LIMITS } from './limits.ts';
import { matchAt } from './patterns.ts';

export type YamlNode = YamlScalar | YamlList | YamlMap;

/** Offsets in the text. They include quotes, brackets and a block scalar's header, but no tag or anchor. */
interface Located {
  start: number;
  end: number;
  /** An alias repeats this text, so a change to it has an effect elsewhere. */
  shared?: true;
}

export interface YamlScalar extends Located {
  type: 'scalar';
  /** Null for an empty value, `~` and `null`. */
  value: string | null;
  line: number;
  endLine: number;
  /** As written: `!vault`. */
  tag?: string;
}

export interface YamlList extends Located {
  type: 'list';
  /** It is written in brackets. */
  flow: boolean;
  items: YamlNode[];
  line: number;
}

export interface YamlMap extends Located {
  type: 'map';
  flow: boolean;
  /** In file order, repeated keys included. Merged keys (`<<`) come first, so the last of a name is the one in force. */
  pairs: YamlPair[];
  line: number;
}

export interface YamlPair extends Located {
  key: string;
  keyEnd: number;
  /** Where the value is an alias, this is the alias's own offset. */
  valueStart: number;
  line: number;
  value: YamlNode;
}

export class YamlError extends RelnotesError {
  readonly line: number | undefined;

  constructor(reason: string, line?: number) {
    // What the parser quotes from the text may be a secret.
    const cause = reason.replace(/(?: for)? "(?![^"]{1,3}").*|(?<=characters): .*/s, '');
    super('unreadable', `Not valid YAML${line ? ` at line ${line}` : ''}: ${cause}.`);
    this.line = line;
  }
}

interface OpenNode {
  children: YamlNode[];
  /** The start and end of each child as it is written here, which for an alias is not where its node is. */
  offsets: number[];
  start: number;
  flow: boolean;
  line: number;
  type: 'document' | 'list' | 'map';
  anchor: string;
  countBefore: number;
}

const DEEP_INDENT = ' '.repeat(80);
/** How much text may be read in all while indentation is put right. */
const REREAD_LENGTH = 5_000_000;

const FLOW_END = /(?:[\s,]|#.*)*[\]}]/y;
/** What may stand between one node and the next. */
const LEAD = /(?:[\s:,?-]|#.*|[!&]\S*)*/y;
const COLON = /[ \t]*:/y;

const NULL = /^(?:~|null|Null|NULL|)$/;

/** One node for each document in the text. Throws a `YamlError`. Mending indentation may reread `rereadLength` characters. */
export function parseYaml(written: string, rereadLength: number = REREAD_LENGTH): YamlNode[] {
  const { text, events, indented } = readEvents(written, rereadLength);
  const lineAt = lineCounter(text);
  const asWritten = offsetMapper(indented);
  const documents: YamlNode[] = [];
  const open: OpenNode[] = [];
  const anchors = new Map<string, { node: YamlNode; size: number }>();
  let count = 0;
  let aliased = 0;
  /** How far `text` has been read. */
  let position = 0;

  function add(node: YamlNode, anchor: string, size: number, { start, end }: Located = node): void {
    if (anchor) anchors.set(anchor, { node, size });
    open.at(-1)?.children.push(node);
    open.at(-1)?.offsets.push(start, end);
  }

  /** Moves `position` to the scalar's end, and gives its start. */
  function passScalar({ style, valueStart, valueEnd }: ScalarEvent): number {
    if (valueStart < 0) return (position += matchAt(COLON, text, position)?.[0].length ?? 0);
    const quote = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
    if (quote || style === SCALAR_STYLE.PLAIN) {
      position = valueEnd + quote;
      return valueStart - quote;
    }
    const header = position + (matchAt(LEAD, text, position)?.[0].length ?? 0);
    position = header + text.slice(header, valueEnd).trimEnd().length;
    return header;
  }

  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) {
      const document = { children: documents, offsets: [], start: 0, flow: false, line: 1, anchor: '', countBefore: 0 };
      open.push({ type: 'document', ...document });
    } else if (event.type === EVENT_ID.POP) {
      const node = open.pop();
      if (!node || node.type === 'document') continue;
      // The pair in `[a: 1]` is a flow mapping with no brackets of its own.
      if (node.flow && node.start !== node.offsets[0]) position += matchAt(FLOW_END, text, position)?.[0].length ?? 0;
      add(close(node, asWritten(position)), node.anchor, count - node.countBefore);
    } else if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(text.slice(event.anchorStart, event.anchorEnd));
      if (!target) throw new YamlError('an alias has no anchor', lineAt(event.anchorStart));
      count += target.size;
      aliased += target.size;
      if (aliased > LIMITS.yamlAliasNodes) {
        throw new YamlError(`its aliases expand past ${LIMITS.yamlAliasNodes} nodes`, lineAt(event.anchorStart));
      }
      markShared(target.node);
      position = event.anchorEnd;
      add(target.node, '', 0, { start: asWritten(event.anchorStart - 1), end: asWritten(position) });
    } else if (event.type === EVENT_ID.SCALAR) {
      const value = getScalarValue(text, event);
      position = Math.max(position, event.tagEnd, event.anchorEnd);
      const scalar: YamlScalar = {
        type: 'scalar',
        value: event.style === SCALAR_STYLE.PLAIN && NULL.test(value) ? null : value,
        line: lineAt(event.valueStart),
        endLine: lineAt(event.valueEnd - 1),
        start: asWritten(passScalar(event)),
        end: asWritten(position),
      };
      if (event.tagStart >= 0) scalar.tag = text.slice(event.tagStart, event.tagEnd);
      count++;
      add(scalar, text.slice(event.anchorStart, event.anchorEnd), 1);
    } else {
      const flow = event.style === COLLECTION_STYLE.FLOW;
      position = event.start + (flow ? 1 : 0);
      open.push({
        type: event.type === EVENT_ID.SEQUENCE ? 'list' : 'map',
        children: [],
        offsets: [],
        start: asWritten(event.start),
        flow,
        line: lineAt(event.start),
        anchor: text.slice(event.anchorStart, event.anchorEnd),
        countBefore: count++,
      });
    }
  }
  return documents;
}

/** The node at a path of keys. */
export function yamlAt(node: YamlNode | undefined, ...keys: string[]): YamlNode | undefined {
  return keys.reduce((parent, key) => yamlPairs(parent).findLast((pair) => pair.key === key)?.value, node);
}

export function yamlText(node: YamlNode | undefined, ...keys: string[]): string | undefined {
  const found = yamlAt(node, ...keys);
  return (found?.type === 'scalar' && found.value) || undefined;
}

export function yamlItems(node: YamlNode | undefined): YamlNode[] {
  return node?.type === 'list' ? node.items : [];
}

export function yamlPairs(node: YamlNode | undefined): YamlPair[] {
  return node?.type === 'map' ? node.pairs : [];
}

/**
 * Ansible's own reader lets a quoted string or a `[…]` go on at any indentation, which YAML 1.2 does not. There,
 * indentation means nothing, so such a line is indented and the text read again.
 */
function readEvents(
  written: string,
  rereadLength: number,
): { text: string; events: ReturnType<typeof parseEvents>; indented: number[] } {
  const indented: number[] = [];
  let text = written;
  for (let read = 0; ; read += text.length) {
    try {
      return { text, indented, events: parseEvents(text, { maxDepth: LIMITS.nesting }) };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { reason, mark } = error;
      const start = text.lastIndexOf('\n', mark?.position) + 1;
      const rest = text.slice(start);
      if (reason !== 'deficient indentation' || rest.startsWith(DEEP_INDENT) || read > rereadLength) {
        throw new YamlError(reason, mark && mark.line + 1);
      }
      indented.push(start);
      text = text.slice(0, start) + DEEP_INDENT + rest;
    }
  }
}

/** From an offset in the text with added indentation to the one in the text as written. Offsets must not go back. */
function offsetMapper(indented: number[]): (offset: number) => number {
  let passed = 0;
  return (offset) => {
    while ((indented[passed] ?? Infinity) < offset) passed++;
    return offset - passed * DEEP_INDENT.length;
  };
}

function markShared(node: YamlNode): void {
  if (node.shared) return;
  node.shared = true;
  yamlItems(node).forEach(markShared);
  for (const pair of yamlPairs(node)) {
    pair.shared = true;
    markShared(pair.value);
  }
}

function close({ type, children, offsets, line, start, flow }: OpenNode, end: number): YamlNode {
  if (type === 'list') return { type, items: children, line, start, end, flow };
  const own: YamlPair[] = [];
  let merged: YamlPair[] = [];
  for (let index = 0; index < children.length; index += 2) {
    const key = children[index];
    const value = children[index + 1];
    if (!key || !value) continue;
    const name = yamlText(key) ?? '';
    if (name === '<<') merged = (value.type === 'list' ? value.items.toReversed() : [value]).flatMap(yamlPairs);
    else {
      const [keyStart = 0, keyEnd = 0, valueStart = 0, valueEnd = 0] = offsets.slice(2 * index, 2 * index + 4);
      own.push({ key: name, line: key.line, value, start: keyStart, keyEnd, valueStart, end: valueEnd });
    }
  }
  return { type: 'map', pairs: merged.length > 0 ? merged.concat(own) : own, line, start, end, flow };
}

/** Offsets must not go back. One that does, as an empty value's -1, gets the line reached so far. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    while (lineEnd !== -1 && lineEnd < offset) {
      line++;
      lineEnd = text.indexOf('\n', lineEnd + 1);
    }
    return line;
  };
}
