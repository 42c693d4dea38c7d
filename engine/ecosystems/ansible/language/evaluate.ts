/** What an expression may give, as far as its text shows. Nothing is run. */

import { COMPARISONS, type Expression } from '../../../../parsers/project/ansible/language/expression.ts';
import { commandField, FILTERS, LOOKUPS, METHODS } from './built-ins.ts';
import { bounded, deciding, inDoubt, isNotBoolean, oneOf, UNKNOWN, valueOfConstant, type Value } from './value.ts';

/** Gives the values of an operand, or of a variable. */
export interface Evaluator {
  operand(node: Expression): Value[];
  variable(name: string): Value[];
}

/** They give the address, or false. */
const ADDRESS_FILTER = /^(?:ansible\.(?:utils|netcommon)\.)?(?:ipaddr|ipv4|ipv6)$/;
const ITEM_FILTERS = ['first', 'last', 'min', 'max'];
/** They keep the items of a list as they are. */
const SAME_ITEMS = ['list', 'sort', 'unique'];

export function evaluate(node: Expression, evaluator: Evaluator): Value[] {
  const { operand } = evaluator;
  switch (node.type) {
    case 'name':
      return evaluator.variable(node.name);
    case 'constant':
      return [valueOfConstant(node.value)];
    case 'list':
    case 'tuple':
      return [{ type: 'list', truthy: node.operands.length > 0, member: () => oneOf(node.operands.map(operand)) }];
    case 'dict':
      return [{ type: 'dict', truthy: node.operands.length > 0 }];
    case 'member': {
      const [owner, key] = node.operands;
      return key.type === 'slice' ? [{ type: 'other' }] : membersOf(operand(owner), textOf(key));
    }
    case 'test':
      return [{ type: 'boolean' }];
    case 'if':
      return bounded(node.operands.filter((_, index) => index !== 1).flatMap(operand));
    case 'operator':
      return operatorValues(node.name, node.operands, evaluator);
    case 'filter':
      return filterValues(node.name, node.operands, evaluator);
    case 'call':
      return callValues(node.operands, evaluator);
    default:
      return UNKNOWN;
  }
}

export function textOf(node: Expression | undefined): string | undefined {
  return node?.type === 'constant' && typeof node.value === 'string' ? node.value : undefined;
}

/** Without a key, any item of a list. */
export function membersOf(owners: Value[], key?: string): Value[] {
  const conventional = commandField(key ?? '');
  return oneOf(
    owners.map(({ member, doubtful, origin }): Value[] => {
      const found = member?.(key) ?? (conventional ? [{ type: conventional, doubtful: true }] : undefined);
      if (!found) return origin === 'result' ? [{ type: 'unknown', origin }] : UNKNOWN;
      return doubtful ? inDoubt(found) : found;
    }),
  );
}

function operatorValues(name: string, [left, right]: [Expression, ...Expression[]], { operand }: Evaluator): Value[] {
  if (name === 'not' || COMPARISONS.includes(name)) return [{ type: 'boolean' }];
  if (name === '~') return [{ type: 'string' }];
  if (!right) return [{ type: 'number' }];
  if (name === 'and' || name === 'or') return bounded([...deciding(operand(left), name), ...operand(right)]);
  const isList = (values: Value[]): boolean => values.every(({ type, doubtful }) => type === 'list' && !doubtful);
  return [{ type: name === '+' && (isList(operand(right)) || isList(operand(left))) ? 'list' : 'other' }];
}

function filterValues(name: string, [input, ...given]: [Expression, ...Expression[]], { operand }: Evaluator): Value[] {
  if (name === 'default' || name === 'd') {
    const [fallback, ifFalse] = given;
    const values = operand(input);
    const other = fallback ? operand(fallback) : [valueOfConstant('')];
    if (ifFalse)
      return oneOf(
        [values.filter(({ type, truthy }) => type !== 'undefined' && truthy !== false), other].filter(
          (each) => each.length > 0,
        ),
      );
    return withDefault(values, other, input.type === 'name');
  }
  if (name === 'mandatory') return operand(input);
  if (name === 'ternary') return given.length > 0 ? bounded(given.flatMap(operand)) : UNKNOWN;
  if (ITEM_FILTERS.includes(name)) return membersOf(operand(input));
  if (SAME_ITEMS.includes(name)) return [{ type: 'list', member: () => membersOf(operand(input)) }];
  if (ADDRESS_FILTER.test(name) && given.every((query) => (textOf(query) ?? 'bool') !== 'bool'))
    return [{ type: 'other', truthy: true }, { type: 'boolean' }];
  return [{ type: FILTERS.get(name) ?? 'unknown' }];
}

/** A variable that the project defines does not fall back. Anything else may: a skipped task has no `stdout`. */
function withDefault(values: Value[], fallback: Value[], isVariable: boolean): Value[] {
  const defined = values.filter(({ type }) => type !== 'undefined');
  if (defined.length === 0) return values.some(({ doubtful }) => !doubtful) ? fallback : inDoubt(fallback);
  const isThere =
    defined.length === values.length &&
    values.every(({ type, settable }) => type !== 'unknown' && (isVariable || settable));
  if (isThere) return defined;
  const agree = defined.every((value) => isNotBoolean(value) && !value.doubtful && value.truthy === undefined);
  return bounded([...defined, ...(agree ? fallback : inDoubt(fallback))]);
}

function callValues([callee, ...given]: [Expression, ...Expression[]], { operand }: Evaluator): Value[] {
  const [first, second] = given;
  if (callee.type === 'member') {
    const [owner, key] = callee.operands;
    const method = textOf(key) ?? '';
    if (method !== 'get') return [{ type: METHODS.get(method) ?? 'unknown' }];
    return withDefault(
      membersOf(operand(owner), textOf(first)),
      second ? operand(second) : [valueOfConstant(null)],
      false,
    );
  }
  const name = callee.type === 'name' ? callee.name : '';
  if (name === 'range') return [{ type: 'range' }];
  if (name === 'query' || name === 'q') return [{ type: 'list' }];
  if (name !== 'lookup' || given.some(({ type }) => type === 'keyword')) return UNKNOWN;
  return [
    { type: LOOKUPS.get(textOf(first)?.replace(/^ansible\.builtin\./, '') ?? '') ?? 'unknown', origin: 'template' },
  ];
}
