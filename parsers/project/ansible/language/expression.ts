/** A Jinja expression as a tree, with Jinja's own precedence: `a | f + b is t` is `(a | f) + (b is t)`. */

import type { Span } from '../../model.ts';
import { withoutCorePrefix } from '../core.ts';
import { tokensOf, type Piece } from '../jinja.ts';

/** Spans count in the text that was parsed. Brackets that only group are outside the span of what they hold. */
export type Expression = Span & Form;

type Form =
  | { type: 'name'; name: string }
  | { type: 'constant'; value: string | number | boolean | null }
  | { type: 'list' | 'tuple' | 'dict' | 'slice'; operands: Expression[] }
  /** `a.b` and `a['b']` alike. */
  | { type: 'member'; operands: [owner: Expression, key: Expression] }
  /** The first operand is what is called, filtered or tested. A core filter's or test's `name` is its short one. */
  | { type: 'call' | 'filter' | 'test'; name: string; operands: [Expression, ...Expression[]] }
  | { type: 'keyword'; name: string; operands: [Expression] }
  /** `name` is the operator: `not`, `and`, `==`, `in`, `+`. `not in` and `is not` have a `not` around them. */
  | { type: 'operator'; name: string; operands: [Expression, ...Expression[]] }
  | { type: 'if'; operands: [value: Expression, condition: Expression, ...otherwise: Expression[]] };

const NAME = /^[\p{L}_]/u;
const CONSTANTS = new Map(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
export const COMPARISONS: readonly string[] = ['==', '!=', '<', '<=', '>', '>=', 'in'];
/** From the loosest to the tightest. */
const OPERATORS = [['or'], ['and'], ['not'], COMPARISONS, ['+', '-'], ['~'], ['*', '/', '//', '%'], ['**']];
const PRECEDENCE = new Map(OPERATORS.flatMap((names, level) => names.map((name) => [name, level])));
const NOT_LEVEL = 2;
/** These bound the depth of the tree, and so of whatever walks it. */
const MAX_TOKENS = 3000;
const MAX_NESTING = 60;
const INVALID = new SyntaxError('Not a Jinja expression.');

/** Undefined where it is not valid. `offset` is added to each span. */
export function parseExpression(text: string, offset: number = 0): Expression | undefined {
  const tokens = tokensOf(text, offset);
  if (tokens.length > MAX_TOKENS) return undefined;
  try {
    return parseTokens(tokens);
  } catch (error) {
    if (error === INVALID) return undefined;
    throw error;
  }
}

/** It, and all that is in it, outermost first. */
export function nodesOf(expression: Expression): Expression[] {
  const nodes = [expression];
  for (const node of nodes) if ('operands' in node) nodes.push(...node.operands);
  return nodes;
}

function parseTokens(tokens: Piece[]): Expression {
  let at = 0;
  let nesting = 0;
  const peek = (ahead: number = 0): string => tokens[at + ahead]?.text ?? '';
  const skip = (text: string): boolean => peek() === text && ++at > 0;
  const from = (first: number, form: Form): Expression =>
    Object.assign(form, { start: tokens[first]?.start ?? 0, end: (tokens[at - 1] ?? tokens.at(-1))?.end ?? 0 });
  const operator = (first: number, name: string, ...operands: [Expression, ...Expression[]]): Expression =>
    from(first, { type: 'operator', name, operands });

  function expect(text: string): void {
    if (!skip(text)) throw INVALID;
  }

  function word(): string {
    if (!NAME.test(peek())) throw INVALID;
    at++;
    return peek(-1);
  }

  function sequence(close: string, item: () => Expression): Expression[] {
    const items: Expression[] = [];
    while (peek() !== close) {
      items.push(item());
      if (!skip(',')) break;
    }
    expect(close);
    return items;
  }

  function tuple(close: string): Expression {
    const first = at;
    const operands = sequence(close, conditional);
    const [only] = operands;
    return only && operands.length === 1 && peek(-2) !== ',' ? only : from(first, { type: 'tuple', operands });
  }

  function conditional(): Expression {
    if (++nesting > MAX_NESTING) throw INVALID;
    const first = at;
    let node = binary(0);
    while (skip('if')) {
      node = from(first, { type: 'if', operands: [node, binary(0), ...(skip('else') ? [conditional()] : [])] });
    }
    nesting--;
    return node;
  }

  function binary(lowest: number): Expression {
    const first = at;
    let node =
      lowest <= NOT_LEVEL && skip('not') ? operator(first, 'not', binary(NOT_LEVEL)) : filtered(unary(), first);
    for (;;) {
      const negated = peek() === 'not' && peek(1) === 'in';
      const name = peek(Number(negated));
      const level = PRECEDENCE.get(name) ?? -1;
      if (level < lowest || level === NOT_LEVEL) return node;
      at += negated ? 2 : 1;
      node = operator(first, name, node, binary(level + 1));
      if (negated) node = operator(first, 'not', node);
    }
  }

  function unary(): Expression {
    const first = at;
    return skip('-') || skip('+') ? operator(first, peek(-1), unary()) : postfix();
  }

  function filtered(input: Expression, first: number): Expression {
    let node = input;
    while (skip('|') || skip('is')) {
      const type = peek(-1) === '|' ? 'filter' : 'test';
      const negated = type === 'test' && skip('not');
      let name = word();
      while (skip('.')) name += `.${word()}`;
      // A test takes one argument without brackets: `x is divisibleby 3`.
      const isBare = type === 'test' && /^(?!(?:else|or|and)$)[\p{L}\w"'[{]/u.test(peek());
      const given = skip('(') ? sequence(')', argument) : isBare ? [postfix()] : [];
      node = from(first, { type, name: withoutCorePrefix(name), operands: [node, ...given] });
      if (negated) node = operator(first, 'not', node);
    }
    return node;
  }

  function argument(): Expression {
    const first = at;
    if (skip('*') || skip('**')) return operator(first, peek(-1), conditional());
    if (peek(1) !== '=') return conditional();
    const name = word();
    at++;
    return from(first, { type: 'keyword', name, operands: [conditional()] });
  }

  function postfix(): Expression {
    const first = at;
    for (let node = primary(); ;) {
      if (skip('(')) node = from(first, { type: 'call', name: '', operands: [node, ...sequence(')', argument)] });
      else if (skip('[')) node = from(first, { type: 'member', operands: [node, subscript()] });
      else if (skip('.')) {
        const key = /^\d/.test(peek()) ? primary() : from(at, { type: 'constant', value: word() });
        node = from(first, { type: 'member', operands: [node, key] });
      } else return node;
    }
  }

  function subscript(): Expression {
    const first = at;
    const operands: Expression[] = [];
    let isSlice = false;
    while (!skip(']')) {
      if (skip(':') || skip(',')) isSlice = true;
      else operands.push(conditional());
    }
    const [only] = operands;
    return only && !isSlice ? only : from(first, { type: 'slice', operands });
  }

  function entry(): Expression {
    const first = at;
    const key = conditional();
    expect(':');
    return from(first, { type: 'tuple', operands: [key, conditional()] });
  }

  function primary(): Expression {
    const first = at;
    if (skip('(')) return tuple(')');
    if (skip('[')) return from(first, { type: 'list', operands: sequence(']', conditional) });
    if (skip('{')) return from(first, { type: 'dict', operands: sequence('}', entry) });
    if (/^\d/.test(peek())) {
      at++;
      return from(first, { type: 'constant', value: Number(peek(-1).replaceAll('_', '')) });
    }
    // Strings that follow each other are one. Escapes are left as they are written.
    let text = '';
    for (; /^["']./s.test(peek()); at++) text += peek().slice(1, -1);
    if (at > first) return from(first, { type: 'constant', value: text });
    const name = word();
    const value = CONSTANTS.get(name);
    return from(first, value === undefined ? { type: 'name', name } : { type: 'constant', value });
  }

  if (tokens.length === 0) throw INVALID;
  return tuple('');
}
