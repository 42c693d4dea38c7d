/** YAML as a tree with source lines. Scalars stay text, so `1.10` is not 1.1, and tags such as `!vault` are inert. */

import { EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from 'js-yaml';
import { RelnotesError } from './errors.ts';
import { LIMITS } from './limits.ts';

export type YamlNode = YamlScalar | YamlList | YamlMap;

export interface YamlScalar {
  type: 'scalar';
  /** Null for an empty value, `~` and `null`. */
  value: string | null;
  line: number;
  endLine: number;
  /** As written: `!vault`. */
  tag?: string;
}

export interface YamlList {
  type: 'list';
  items: YamlNode[];
  line: number;
}

export interface YamlMap {
  type: 'map';
  /** In file order, repeated keys included. Merged keys (`<<`) come first, so the last of a name is the one in force. */
  pairs: YamlPair[];
  line: number;
}

export interface YamlPair {
  key: string;
  line: number;
  value: YamlNode;
}

export class YamlError extends RelnotesError {
  readonly line: number | undefined;

  constructor(reason: string, line?: number) {
    super('unreadable', `Not valid YAML${line ? ` at line ${line}` : ''}: ${reason}.`);
    this.line = line;
  }
}

interface OpenNode {
  children: YamlNode[];
  line: number;
  type: 'document' | 'list' | 'map';
  anchor: string;
  countBefore: number;
}

const DEEP_INDENT = ' '.repeat(80);
/** How much text may be read in all while indentation is put right. */
const REREAD_LENGTH = 5_000_000;

const NULL = /^(?:~|null|Null|NULL|)$/;

/** One node for each document in the text. Throws a `YamlError`. Mending indentation may reread `rereadLength` characters. */
export function parseYaml(written: string, rereadLength: number = REREAD_LENGTH): YamlNode[] {
  const { text, events } = readEvents(written, rereadLength);
  const lineAt = lineCounter(text);
  const documents: YamlNode[] = [];
  const open: OpenNode[] = [];
  const anchors = new Map<string, { node: YamlNode; size: number }>();
  let count = 0;
  let aliased = 0;

  const add = (node: YamlNode, anchor: string, size: number): void => {
    if (anchor) anchors.set(anchor, { node, size });
    open.at(-1)?.children.push(node);
  };

  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) {
      open.push({ type: 'document', children: documents, line: 1, anchor: '', countBefore: 0 });
    } else if (event.type === EVENT_ID.POP) {
      const node = open.pop();
      if (node && node.type !== 'document') add(close(node), node.anchor, count - node.countBefore);
    } else if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(text.slice(event.anchorStart, event.anchorEnd));
      if (!target) throw new YamlError('an alias has no anchor', lineAt(event.anchorStart));
      count += target.size;
      aliased += target.size;
      if (aliased > LIMITS.yamlAliasNodes) {
        throw new YamlError(`its aliases expand past ${LIMITS.yamlAliasNodes} nodes`, lineAt(event.anchorStart));
      }
      add(target.node, '', 0);
    } else if (event.type === EVENT_ID.SCALAR) {
      const value = getScalarValue(text, event);
      const scalar: YamlScalar = {
        type: 'scalar',
        value: event.style === SCALAR_STYLE.PLAIN && NULL.test(value) ? null : value,
        line: lineAt(event.valueStart),
        endLine: lineAt(event.valueEnd - 1),
      };
      if (event.tagStart >= 0) scalar.tag = text.slice(event.tagStart, event.tagEnd);
      count++;
      add(scalar, text.slice(event.anchorStart, event.anchorEnd), 1);
    } else {
      const type = event.type === EVENT_ID.SEQUENCE ? 'list' : 'map';
      const anchor = text.slice(event.anchorStart, event.anchorEnd);
      open.push({ type, children: [], line: lineAt(event.start), anchor, countBefore: count++ });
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
function readEvents(written: string, rereadLength: number): { text: string; events: ReturnType<typeof parseEvents> } {
  let text = written;
  for (let read = 0; ; read += text.length) {
    try {
      return { text, events: parseEvents(text, { maxDepth: LIMITS.nesting }) };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { reason, mark } = error;
      const start = text.lastIndexOf('\n', mark?.position) + 1;
      const rest = text.slice(start);
      if (reason !== 'deficient indentation' || rest.startsWith(DEEP_INDENT) || read > rereadLength) {
        throw new YamlError(reason, mark && mark.line + 1);
      }
      text = text.slice(0, start) + DEEP_INDENT + rest;
    }
  }
}

function close({ type, children, line }: OpenNode): YamlNode {
  if (type === 'list') return { type, items: children, line };
  const own: YamlPair[] = [];
  let merged: YamlPair[] = [];
  for (let index = 0; index < children.length; index += 2) {
    const key = children[index];
    const value = children[index + 1];
    if (!key || !value) continue;
    const name = yamlText(key) ?? '';
    if (name === '<<') merged = (value.type === 'list' ? value.items.toReversed() : [value]).flatMap(yamlPairs);
    else own.push({ key: name, line: key.line, value });
  }
  return { type: 'map', pairs: merged.length > 0 ? merged.concat(own) : own, line };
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
