import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nodesOf, parseExpression, type Expression } from '../../../parsers/project/ansible/language/expression.ts';
import { parseTemplate } from '../../../parsers/project/ansible/language/template.ts';

function shown(node: Expression | undefined): string {
  if (!node) return 'invalid';
  if (node.type === 'name') return node.name;
  if (node.type === 'constant') return JSON.stringify(node.value);
  return `(${('name' in node && node.name) || node.type} ${node.operands.map(shown).join(' ')})`;
}

describe('parseExpression', () => {
  it.each([
    ['a | length > 0', '(> (length a) 0)'],
    ['not a | length', '(not (length a))'],
    ['not a == b and c or d', '(or (and (not (== a b)) c) d)'],
    ['a + b | length', '(+ a (length b))'],
    ['-a | abs', '(abs (- a))'],
    ['a is contains "x" ~ "y"', '(~ (contains a "x") "y")'],
    ['a is not defined or b not in c', '(or (not (defined a)) (not (in b c)))'],
    ['a is defined | bool', '(bool (defined a))'],
    ['a if b else c if d', '(if a b (if c d))'],
    ["a.b['c'].0.1[1:]", '(member (member (member (member (member a "b") "c") 0) 1) (slice 1))'],
    ['a | ansible.builtin.d(1.5, boolean=True) | x.y.z', '(x.y.z (d a 1.5 (boolean true)))'],
    ["{'a': [none,], 'b' 'c': (1,)}", '(dict (tuple "a" (list null)) (tuple "bc" (tuple 1)))'],
    ['1 == 2,', '(tuple (== 1 2))'],
    ['a == {{ b }}', 'invalid'],
    ['a b', 'invalid'],
    ['a[', 'invalid'],
    ["a == 'b", 'invalid'],
    ['', 'invalid'],
  ])('reads %s', (text, tree) => {
    expect(shown(parseExpression(text))).toBe(tree);
  });

  it.each(['(', 'not ', '-', 'a + ', '[a if '])('refuses %s without end', (piece) => {
    expect(parseExpression(piece.repeat(1400))).toBeUndefined();
    expect(parseExpression(`${piece.repeat(100_000)}a`)).toBeUndefined();
  });

  it('never throws, and keeps each span inside its parent', () => {
    const token = fc.constantFrom(...`a b 1 'x' ( ) [ ] { } , : . | is not in and if else == - ~ =`.split(' '));
    fc.assert(
      fc.property(fc.array(token, { maxLength: 7 }), (tokens) => {
        const root = parseExpression(tokens.join(' '));
        for (const node of root ? nodesOf(root) : []) {
          const operands: Expression[] = 'operands' in node ? node.operands : [];
          expect(operands.every(({ start, end }) => start >= node.start && end <= node.end)).toBe(true);
        }
      }),
      { seed: 19, numRuns: 3000 },
    );
  });
});

describe('parseTemplate', () => {
  it('reads statements, and passes over comments, raw text and braces in strings', () => {
    const text = `{# {{ no }} #}{%- for k, v in d | sort -%}{{- {'a': {'b': '}}'}} }}{% endfor %}{% raw %}{{ no }}{% endraw %}{% set n = 1 %}`;
    expect(parseTemplate(text).map(({ keyword, expression, binds }) => [keyword, shown(expression), binds])).toEqual([
      ['for', '(sort d)', ['k', 'v']],
      [undefined, '(dict (tuple "a" (dict (tuple "b" "}}"))))', []],
      ['endfor', 'invalid', []],
      ['set', '1', ['n']],
    ]);
  });
});
