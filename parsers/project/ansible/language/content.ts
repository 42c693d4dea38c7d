/** A file's conditionals, templates and variables, with the way back from an expression to its place in the file. */

import { cached } from '../../../remember.ts';
import { yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode, type YamlScalar } from '../../../yaml-tree.ts';
import { parseIni, type IniSetting } from '../ini.ts';
import { isTemplated, keyValuesIn } from '../options.ts';
import { sourceOf, type Locator, type Source } from '../source.ts';
import { nodesOf, parseExpression, type Expression } from './expression.ts';
import { iniInventoryVariables, yamlInventoryVariables } from './inventory.ts';
import type { LanguageFile, Step } from './language-file.ts';
import { constantOf } from './scalar.ts';
import { parseTemplate, type Tag } from './template.ts';

/** A string that Jinja reads: a template file, a scalar with braces, or a conditional. */
export interface Code {
  source: Source;
  text: string;
  /** Takes offsets in `text`. */
  locate: Locator;
  /** Absent for a template file. */
  scalar?: YamlScalar;
  /** It stands inside YAML's `[ ]` or `{ }`. */
  inFlow?: boolean;
  /** The innermost play, block or task that holds it. */
  step?: Step;
  tags: Tag[];
  /** For a conditional, or the `var` of `debug`: all of it, where it is a valid expression as it stands. */
  bare?: Expression;
  /** Every node of `bare` and of the tags. */
  nodes: Expression[];
}

export interface Conditional {
  source: Source;
  step: Step;
  /** `when`, `until`, `that`… */
  keyword: string;
  node: YamlNode;
  /** Absent where it is not a string. */
  code?: Code;
}

export interface Definition {
  source: Source;
  name: string;
  line: number;
  by: 'variables' | 'inventory' | 'set_fact' | 'register' | 'loop' | 'prompt';
  /** Its YAML, or else the text after `name=`. */
  node?: YamlNode;
  text?: string;
  step?: Step;
  /** Only its step sees it. */
  isLocal?: boolean;
}

export interface Content {
  source: Source;
  steps: Step[];
  conditionals: Conditional[];
  codes: Code[];
  /** The code of each scalar that has one. */
  codeOf: Map<YamlNode, Code>;
  definitions: Definition[];
  settings?: IniSetting[];
}

const CONDITIONAL_KEYWORDS = ['when', 'until', 'changed_when', 'failed_when'];

/** The scan keeps a file's record until the file changes, and so this does. */
const contents = new WeakMap<LanguageFile, Content>();

export function contentOf(file: LanguageFile): Content {
  return cached(contents, file, () => readContent(file));
}

/** A task's argument, where it is written as YAML. */
export function argumentOf({ given }: Step, name: string): YamlNode | undefined {
  return given.map((node) => yamlAt(node, name)).find(Boolean);
}

/** `key` is `loop` or `with_…`. `variable` holds each item. */
export function loopOf({ node }: Step): { key: string; value: YamlNode; variable: string } | undefined {
  const pair = yamlPairs(node).find(({ key }) => key === 'loop' || key.startsWith('with_'));
  return pair && { key: pair.key, value: pair.value, variable: yamlText(node, 'loop_control', 'loop_var') ?? 'item' };
}

/** The expression of a template that is one `{{ }}` and no more, and so keeps its type. */
export function onlyExpressionOf({ tags, text }: Code): Expression | undefined {
  const [tag] = tags;
  if (!tag || tags.length > 1 || tag.keyword !== undefined) return undefined;
  return text.slice(0, tag.start).trim() + text.slice(tag.end).trim() === '' ? tag.expression : undefined;
}

function readContent({ file, text, kind, documents, steps }: LanguageFile): Content {
  const source = sourceOf(file, text);
  const content: Content = { source, steps, conditionals: [], codes: [], codeOf: new Map(), definitions: [] };
  if (kind === 'config') content.settings = parseIni(text);
  if (kind === 'template') content.codes.push(new LazyCode({ source, text }));
  if (kind === 'ini-inventory') {
    for (const { name, value, line } of iniInventoryVariables(text))
      content.definitions.push({ source, name, line, by: 'inventory', text: value });
  }

  const conditionals = steps.flatMap((step) => conditionalsOf(step, source));
  const debugged = steps.flatMap((step) => (step.module === 'debug' && argumentOf(step, 'var')) || []);
  const bare = new Set([...conditionals.map(({ node }) => node), ...debugged]);
  const stepOf = new Map(steps.map((step) => [step.node, step]));
  // An alias is the same node as its anchor.
  const seen = new Set<YamlNode>();
  function visit(node: YamlNode, outer: Step | undefined, inFlow: boolean): void {
    if (node.shared && seen.has(node)) return;
    if (node.shared) seen.add(node);
    const step = stepOf.get(node) ?? outer;
    if (node.type === 'list') for (const item of node.items) visit(item, step, node.flow);
    else if (node.type === 'map') for (const pair of node.pairs) visit(pair.value, step, node.flow);
    else if (bare.has(node) || isTemplated(node.value ?? '')) {
      const value = constantOf(node, text);
      if (typeof value !== 'string' || node.tag === '!unsafe' || node.tag === '!vault') return;
      const expression = bare.has(node) ? parseExpression(value) : undefined;
      const code = new LazyCode({ source, text: value, bare: expression, scalar: node, inFlow, step });
      content.codes.push(code);
      content.codeOf.set(node, code);
    }
  }

  for (const root of documents) {
    const isInventory = kind === 'inventory';
    visit(root, undefined, false);
    const by = isInventory ? 'inventory' : 'variables';
    const pairs = isInventory ? yamlInventoryVariables(root) : kind === 'variables' ? yamlPairs(root) : [];
    for (const { key, line, value } of pairs) content.definitions.push({ source, name: key, line, by, node: value });
  }
  // Those that were cut from a string are not in the tree.
  for (const { node, step } of conditionals)
    if (node.type === 'scalar' && !content.codeOf.has(node)) visit(node, step, true);
  content.conditionals = conditionals.map((each) => ({ ...each, code: content.codeOf.get(each.node) }));
  content.definitions = content.definitions.concat(steps.flatMap((step) => definitionsOf(step, source)));
  return content;
}

/** Most strings concern no check, so each is parsed only when it is asked for. */
class LazyCode {
  readonly source: Source;
  readonly text: string;
  readonly bare: Expression | undefined;
  readonly scalar: YamlScalar | undefined;
  readonly inFlow: boolean | undefined;
  readonly step: Step | undefined;
  #tags: Tag[] | undefined;
  #nodes: Expression[] | undefined;
  #locate: Locator | undefined;

  constructor({ source, text, bare, scalar, inFlow, step }: Omit<Code, 'tags' | 'nodes' | 'locate'>) {
    this.source = source;
    this.text = text;
    this.bare = bare;
    this.scalar = scalar;
    this.inFlow = inFlow;
    this.step = step;
  }

  get locate(): Locator {
    return (this.#locate ??= this.scalar ? this.source.within(this.scalar) : this.source.locate);
  }

  get tags(): Tag[] {
    return (this.#tags ??= parseTemplate(this.text));
  }

  get nodes(): Expression[] {
    const roots = (): (Expression | undefined)[] => [this.bare, ...this.tags.map(({ expression }) => expression)];
    return (this.#nodes ??= roots().flatMap((root) => (root ? nodesOf(root) : [])));
  }
}

function conditionalsOf(step: Step, source: Source): Conditional[] {
  const { node, module = '' } = step;
  const applied = module.startsWith('include_') ? argumentOf(step, 'apply') : undefined;
  const found: [string, YamlNode | undefined][] = [
    ...CONDITIONAL_KEYWORDS.map((key): [string, YamlNode | undefined] => [key, yamlAt(node, key)]),
    ['when', yamlAt(applied, 'when')],
    ['break_when', yamlAt(node, 'loop_control', 'break_when')],
    ['that', module === 'assert' ? (argumentOf(step, 'that') ?? inlineThat(step, source)) : undefined],
  ];
  return found.flatMap(([keyword, value]) =>
    (value?.type === 'list' ? value.items : value ? [value] : []).map((each) => ({
      source,
      step,
      keyword,
      node: each,
    })),
  );
}

/** The expression in `assert: that="…"`, as a scalar of its own. */
function inlineThat({ given }: Step, source: Source): YamlScalar | undefined {
  for (const node of given) {
    const word = keyValuesIn(yamlText(node) ?? '').find(({ key }) => key === 'that');
    if (!word || node.type !== 'scalar') continue;
    const { span = node, line } = source.within(node)(word.start + 'that='.length, word.end);
    return { ...node, value: word.value, start: span.start, end: span.end, line };
  }
  return undefined;
}

function definitionsOf(step: Step, source: Source): Definition[] {
  const { node, module, given } = step;
  const isLocal = module !== undefined && !/^(?:include|import|role$)/.test(module);
  const definitions: Definition[] = [];
  function add(name: string | undefined, line: number, rest: Omit<Definition, 'source' | 'name' | 'line'>): void {
    if (name) definitions.push({ source, name, line, step, ...rest });
  }
  const variables = yamlAt(node, 'vars');
  for (const { key, line, value } of [variables, ...yamlItems(variables)].flatMap(yamlPairs))
    add(key, line, { by: 'variables', node: value, isLocal });
  if (module === 'set_fact' || module === 'add_host' || module === 'role') {
    const by = module === 'set_fact' ? module : 'variables';
    for (const { key, line, value } of given.flatMap(yamlPairs)) add(key, line, { by, node: value });
    for (const each of given)
      for (const { key, value } of keyValuesIn(yamlText(each) ?? '')) add(key, each.line, { by, text: value });
  }
  for (const prompt of yamlItems(yamlAt(node, 'vars_prompt')))
    add(yamlText(prompt, 'name'), prompt.line, { by: 'prompt' });
  add(yamlText(node, 'register'), node.line, { by: 'register' });
  add(loopOf(step)?.variable, node.line, { by: 'loop', isLocal });
  return definitions;
}
