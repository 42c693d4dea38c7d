/** Reads the text of a waiver file. People edit it, so anything unexpected is an error that names its line. */

import { RelnotesError } from '../../parsers/errors.ts';
import { joinPath } from '../../parsers/project/paths.ts';
import { keysOf, LEVEL_LABELS } from '../../parsers/wording.ts';
import { parseYaml, yamlAt, YamlError, yamlText, type YamlNode, type YamlPair } from '../../parsers/yaml-tree.ts';
import { EFFECTS } from './severity.ts';
import type { Waiver } from './waiver.ts';

export type ParsedWaiver = Waiver & { line: number };

const PATH_FIELDS = ['path', 'reason', 'causes'];
const FINDING_FIELDS = ['dependency', 'id', 'subject', 'reason', 'target', 'level', 'effect', 'uses', 'keys'];

/** `file` is for messages. */
export function parseWaivers(text: string, file: string): ParsedWaiver[] {
  const lines = text.split('\n');
  try {
    const conflict = lines.findIndex((line) => line.startsWith('<<<<<<<'));
    if (conflict !== -1) throw new Fault(conflict + 1, 'It has a merge conflict. Keep the waivers of both sides.');
    const [root, second] = parseYaml(text).filter((node) => node.type !== 'scalar' || node.value !== null);
    if (second) throw new Fault(second.line, 'It has a second YAML document.');
    if (root && root.type !== 'list') throw new Fault(root.line, 'It must be a list of waivers.');
    return (root?.items ?? []).map((item) => {
      if (!lines[item.line - 1]?.startsWith('- ')) throw new Fault(item.line, 'A waiver starts its line with "- ".');
      return { ...waiverOf(item), line: item.line };
    });
  } catch (error) {
    if (!(error instanceof Fault || error instanceof YamlError)) throw error;
    throw new RelnotesError('unreadable', `${file}, line ${error.line ?? 1}: ${error.message}`);
  }
}

class Fault extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

function waiverOf(node: YamlNode): Waiver {
  const isPath = yamlAt(node, 'path') !== undefined;
  const allowed = isPath ? PATH_FIELDS : FINDING_FIELDS;
  const unknown = pairsOf(node).find(({ key }) => !allowed.includes(key));
  if (unknown) throw new Fault(unknown.line, `${unknown.key} is not one of ${allowed.join(', ')}.`);
  const has = (name: string): boolean => yamlAt(node, name) !== undefined;
  const field = (name: string): YamlNode => {
    const found = yamlAt(node, name);
    if (!found) throw new Fault(node.line, `This waiver has no ${name}.`);
    return found;
  };

  const reason = textOf(field('reason'));
  if (isPath) {
    const path = joinPath('', textOf(field('path')));
    if (path === '') throw new Fault(field('path').line, 'The whole project cannot be waived.');
    return { path, reason, causes: has('causes') ? textsOf(field('causes')) : undefined };
  }
  return {
    dependency: textOf(field('dependency')),
    id: textOf(field('id')),
    subject: yamlText(node, 'subject'),
    reason,
    target: textOf(field('target')),
    level: oneOf(field('level'), keysOf(LEVEL_LABELS)),
    effect: yamlText(node, 'level') === 'general' ? undefined : oneOf(field('effect'), EFFECTS),
    uses: recordOf(field('uses'), (inFile) => recordOf(inFile, countOf)),
    keys: textsOf(field('keys')),
  };
}

function pairsOf(node: YamlNode): YamlPair[] {
  if (node.type !== 'map') throw new Fault(node.line, 'Fields such as "reason: …" belong here.');
  const seen = new Set<string>();
  const repeated = node.pairs.find(({ key }) => seen.size === seen.add(key).size);
  if (repeated) throw new Fault(repeated.line, `${repeated.key} is given twice.`);
  return node.pairs;
}

function recordOf<Value>(node: YamlNode, valueOf: (node: YamlNode) => Value): Record<string, Value> {
  return Object.fromEntries(pairsOf(node).map(({ key, value }) => [key, valueOf(value)]));
}

function textOf(node: YamlNode): string {
  const text = yamlText(node)?.trim();
  if (!text) throw new Fault(node.line, 'Some text belongs here.');
  return text;
}

function textsOf(node: YamlNode): string[] {
  if (node.type !== 'list' || node.items.length === 0) throw new Fault(node.line, 'A list belongs here.');
  return node.items.map(textOf);
}

function countOf(node: YamlNode): number {
  if (!/^\d+$/.test(textOf(node))) throw new Fault(node.line, 'A number of uses belongs here.');
  return Number(textOf(node));
}

function oneOf<Word extends string>(node: YamlNode, words: readonly Word[]): Word {
  const word = words.find((each) => each === textOf(node));
  if (!word) throw new Fault(node.line, `One of ${words.join(', ')} belongs here.`);
  return word;
}
