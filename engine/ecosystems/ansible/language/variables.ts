/** What the project's own definitions show of its variables, and so of the expressions that read them. */

import { groupBy } from '../../../../parsers/grouping.ts';
import { roleFolderOf } from '../../../../parsers/project/ansible/file-kind.ts';
import {
  loopOf,
  onlyExpressionOf,
  type Code,
  type Content,
  type Definition,
} from '../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../parsers/project/ansible/language/expression.ts';
import { constantOf } from '../../../../parsers/project/ansible/language/scalar.ts';
import { isTemplated } from '../../../../parsers/project/ansible/options.ts';
import type { Source } from '../../../../parsers/project/ansible/source.ts';
import { isHidden } from '../../../../parsers/project/paths.ts';
import { cached, rememberingLast } from '../../../../parsers/remember.ts';
import { yamlAt, type YamlNode } from '../../../../parsers/yaml-tree.ts';
import { factType, MAGIC_VARIABLES, resultOf } from './built-ins.ts';
import { evaluate, membersOf } from './evaluate.ts';
import type { Traced, Tracker } from './tracker.ts';
import { certainty, inDoubt, isNotBoolean, oneOf, UNKNOWN, valueOfConstant, type Value } from './value.ts';

export interface Variables {
  /** Those that the code may see. None where the template sets the name itself. */
  definitionsOf(name: string, code: Code): Definition[];
  valuesOf(node: Expression, code: Code): Value[];
  valuesOfYaml(node: YamlNode, source: Source): Value[];
}

const MAX_DEPTH = 150;
/** A name with more definitions than this is a common word, whose uses have nothing to do with each other. */
const MAX_DEFINITIONS = 200;
const LIST_OR_DICTIONARY = /^(?:\[[^]*\]|\{[^]*:[^]*\})$/;

const namesSet = new WeakMap<Code['tags'], Set<string>>();

export function isSetInTemplate(name: string, { tags }: Code): boolean {
  return cached(namesSet, tags, () => new Set(tags.flatMap(({ binds }) => binds))).has(name);
}

const localsOf = rememberingLast(({ definitions }: Content) =>
  groupBy(definitions, ({ step, isLocal }) => (step && isLocal ? [step] : [])),
);

/** Where a definition needs itself, or too many others. That turns on which was asked for first. */
const UNSETTLED: Traced<Value[]> = { result: UNKNOWN, trace: 'unknown' };

export function variablesOf(contents: Content[], tracker: Tracker): Variables {
  const byName = groupBy(
    contents.flatMap(({ definitions }) => definitions),
    ({ name }) => [name],
  );
  const named = tracker.lists('definitions', (name: string) => byName.get(name) ?? []);
  // A hidden folder may hold an old copy, which must not cast doubt on the project's own definitions.
  const inView = tracker.lists('definitions in view', (name: string) => {
    const all = byName.get(name) ?? [];
    const visible = all.filter(({ source }) => !isHidden(source.file));
    return visible.length > 0 ? visible : all;
  });
  const contentOf = new Map(contents.map((content) => [content.source, content]));
  const known = new Map<Expression | YamlNode, Traced<Value[]>>();
  let depth = 0;

  /** Once for each node. */
  function remembered(node: Expression | YamlNode, find: () => Value[]): Value[] {
    let values = known.get(node);
    if (values || depth > MAX_DEPTH) return tracker.use(values ?? UNSETTLED);
    known.set(node, UNSETTLED);
    depth++;
    values = tracker.run(find);
    depth--;
    known.set(node, values);
    return tracker.use(values);
  }

  function definitionsOf(name: string, code: Code): Definition[] {
    if (isSetInTemplate(name, code)) return [];
    const { step, source, scalar } = code;
    const content = contentOf.get(source);
    const own = ((step && content && localsOf(content).get(step)) ?? []).filter((each) => each.name === name);
    if (own.length > 0) return own;
    const all = isHidden(source.file) ? named(name) : inView(name);
    const before = all.findLast(
      (each) => each.source === source && !each.isLocal && (each.step?.node.start ?? Infinity) < (scalar?.start ?? 0),
    );
    if (before?.by === 'register') return [before];
    // A task's own variables also reach the templates and variables that it reads.
    return all.filter(({ isLocal, by }) => !isLocal || !step || by === 'loop');
  }

  function variable(name: string, code: Code): Value[] {
    if (isSetInTemplate(name, code)) return UNKNOWN;
    const definitions = definitionsOf(name, code);
    if (definitions.length === 0) return builtIn(name);
    if (definitions.length > MAX_DEFINITIONS) return UNKNOWN;
    const alternatives = definitions.map((each) => valuesOfDefinition(each, code));
    // What `set_fact` sets outranks the other definitions.
    const set = alternatives.filter((_, index) => definitions[index]?.by === 'set_fact');
    const outranks = set.length > 0 && set.every((each) => certainty(each, isNotBoolean));
    const values = oneOf(outranks ? set : alternatives);
    // Roles prefix their variables. A bare word that only other roles define may mean something else here.
    const role = roleFolderOf(code.source.file);
    const isForeign = ({ source }: Definition): boolean => (roleFolderOf(source.file) ?? role) !== role;
    return !name.includes('_') && definitions.every(isForeign) ? inDoubt(values) : values;
  }

  function valuesOfDefinition({ by, node, text, step, source }: Definition, reader: Code): Value[] {
    const loop = step && loopOf(step);
    if (by === 'register') {
      const result = resultOf(step?.module ?? '');
      if (!loop || step === reader.step) return [result];
      const results: Value = { type: 'list', origin: 'result', member: () => [result] };
      return [{ ...result, member: (key) => (key === 'results' ? [results] : UNKNOWN) }];
    }
    if (by === 'loop') {
      if (!loop || step !== reader.step || !['loop', 'with_items', 'with_list'].includes(loop.key)) return UNKNOWN;
      const items = membersOf(valuesOfYaml(loop.value, source));
      // `with_items` flattens.
      return loop.key === 'with_items' && items.some(({ type }) => type === 'list') ? UNKNOWN : items;
    }
    const values = node ? valuesOfYaml(node, source) : valuesOfWord(text, by);
    if (by !== 'set_fact') return values;
    return values.map((value) => (value.type === 'string' ? { ...value, origin: value.origin ?? by } : value));
  }

  function valuesOfYaml(node: YamlNode, source: Source): Value[] {
    return remembered(node, (): Value[] => {
      const inner = (each: YamlNode): Value[] => valuesOfYaml(each, source);
      if (node.type === 'list') {
        const member = (): Value[] => (node.items.length > 0 ? oneOf(node.items.map(inner)) : UNKNOWN);
        return [{ type: 'list', truthy: node.items.length > 0, settable: true, member }];
      }
      if (node.type === 'map') {
        const member = (key?: string): Value[] => {
          if (key === undefined || node.pairs.length === 0) return UNKNOWN;
          const value = yamlAt(node, key);
          return value ? inner(value) : [{ type: 'undefined' }];
        };
        return [{ type: 'dict', truthy: node.pairs.length > 0, settable: true, member }];
      }
      if (node.tag === '!vault') return [{ type: 'string', truthy: true, settable: true }];
      const code = contentOf.get(source)?.codeOf.get(node);
      if (code && code.tags.length > 0) return valuesOfTemplate(code);
      // An empty value holds the place of one whose type is not known.
      return [{ ...valueOfConstant(constantOf(node, source.text)), settable: true, doubtful: node.value === null }];
    });
  }

  function valuesOfTemplate(code: Code): Value[] {
    const { tags, text } = code;
    const only = onlyExpressionOf(code);
    if (only && /^(?:\{\{|\s*\{\{-)/.test(text) && /(?:\}\}\n?|-\}\}\s*)$/.test(text)) {
      const values = valuesOf(only, code);
      return values.map((value) =>
        value.type === 'string' ? { ...value, origin: value.origin ?? 'template' } : value,
      );
    }
    const written = [0, ...tags.map(({ end }) => end)]
      .map((start, index) => text.slice(start, tags[index]?.start))
      .join('')
      .trim();
    const string: Value = { type: 'string', origin: LIST_OR_DICTIONARY.test(written) ? 'built' : 'template' };
    const keywords = tags.map(({ keyword }) => keyword);
    if (keywords.every((keyword) => keyword === undefined))
      return [written === '' ? string : { ...string, truthy: true, settable: true }];
    const mayBeEmpty =
      /^\{%-?\s*(?:if|for)\b/.test(text) && /\bend(?:if|for)\s*-?%\}\n?$/.test(text) && !keywords.includes('else');
    const empty: Value[] = mayBeEmpty ? [{ type: 'none', truthy: false, origin: 'template', doubtful: true }] : [];
    // Where a branch is one `{{ }}`, its type is kept.
    if (string.origin === 'built' || !keywords.includes(undefined)) return [string, ...empty];
    return [...UNKNOWN, ...(written === '' ? [] : [string, ...empty])];
  }

  function valuesOf(node: Expression, code: Code): Value[] {
    return remembered(node, () =>
      evaluate(node, { operand: (each) => valuesOf(each, code), variable: (name) => variable(name, code) }),
    );
  }

  return { definitionsOf, valuesOf, valuesOfYaml };
}

/** After `name=`. An inventory reads it as Python, where `true` is a string and `True` is not. */
function valuesOfWord(text: string | undefined, by: Definition['by']): Value[] {
  if (
    text === undefined ||
    isTemplated(text) ||
    (by === 'inventory' && /^["']?(?:True|False|None|[\d[{(-])/.test(text))
  )
    return UNKNOWN;
  return [{ ...valueOfConstant(text.replace(/^(["'])(.*)\1$/, '$2')), settable: true }];
}

function builtIn(name: string): Value[] {
  // That a fact or one of core's variables is empty is rare.
  const usual = (type: Value['type'] = 'unknown'): Value[] => [
    type === 'boolean' || type === 'unknown' ? { type } : { type, truthy: true, settable: true },
  ];
  if (name === 'ansible_facts') return [{ type: 'dict', member: (key = '') => usual(factType(key)) }];
  if (name === 'groups') return [{ type: 'dict', truthy: true, member: () => [{ type: 'list' }] }];
  return usual(
    MAGIC_VARIABLES.get(name) ?? (name.startsWith('ansible_') ? factType(name.slice('ansible_'.length)) : undefined),
  );
}
