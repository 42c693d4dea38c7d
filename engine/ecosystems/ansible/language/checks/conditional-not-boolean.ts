import { onlyExpressionOf, type Code } from '../../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../../parsers/project/ansible/language/expression.ts';
import type { TextEdit } from '../../../../fixes/remedy.ts';
import { asBrokenConditional, withCertainty, hitIn, type LanguageCheck } from '../check.ts';
import { certainty, deciding, isNotBoolean, type Value } from '../value.ts';

export const conditionalNotBoolean: LanguageCheck = {
  id: 'conditional-not-boolean',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Broken Conditionals',
  notes:
    /^Broken Conditionals$|implicit boolean conversion|unintentional truthy|order of operations|^conditionals - .*non-boolean values/i,
  text: 'A conditional must give a boolean. One that gives a string, a number, a list or nothing is an error.',
  because: 'has conditionals that are not booleans',
  advice: 'End each such part with a comparison, with `is truthy`, or with `| bool` for words such as "yes".',
  witness: {
    broken: `- {debug: {}, vars: {hosts: [a]}, when: hosts | length}`,
    fixed: `- {debug: {}, vars: {hosts: [a]}, when: hosts | length > 0}`,
    says: 'Conditionals must have a boolean result',
  },
  find: (project) =>
    project.conditionals.flatMap(({ code, keyword }) => {
      const root = code?.bare ?? (code && onlyExpressionOf(code));
      if (!code || !root || root.type === 'tuple') return [];
      // In braces, a string is the expression to evaluate, and `assert` takes a list of them.
      const indirect = root === code.bare ? [] : ['string', 'other', ...(keyword === 'that' ? ['list'] : [])];
      const isBroken = (value: Value): boolean => isNotBoolean(value) && !indirect.includes(value.type);
      return resultsOf(root).flatMap(({ node, operators }) => {
        const all = project.valuesOf(node, code);
        const isSure = certainty(operators.reduce(deciding, all), isBroken);
        if (isSure === undefined) return [];
        const hit = { ...hitIn(code, node, keyword), fix: fixOf(node, all, code) };
        return withCertainty(hit, isSure).map((each) => asBrokenConditional(each, project));
      });
    }),
};

/** The operands that can be the result, each with the operators that it is on the left of. */
function resultsOf(root: Expression): { node: Expression; operators: string[] }[] {
  const results = [];
  const pending = [{ node: root, operators: [] as string[] }];
  for (const { node, operators } of pending) {
    if (node.type === 'operator' && (node.name === 'and' || node.name === 'or')) {
      const left = operators.includes(node.name) ? operators : [node.name, ...operators];
      pending.push(...node.operands.map((each, index) => ({ node: each, operators: index === 0 ? left : operators })));
    } else results.push({ node, operators });
  }
  return results;
}

function fixOf(node: Expression, values: Value[], code: Code): { summary: string; edits: TextEdit[] } | undefined {
  const filter = node.type === 'filter' ? node.name : '';
  // Older versions took some strings for booleans: "False" from a template, "no" from `set_fact`.
  const keepsMeaning = ({ type, origin, text }: Value): boolean =>
    type !== 'unknown' &&
    (type !== 'string' || ((origin ?? 'result') === 'result' && !/^(?:false|no|off)$/i.test(text ?? '')));
  const isTerm = ['name', 'member', 'call', 'filter'].includes(node.type);
  const added = filter === 'length' || filter === 'count' ? '> 0' : filter === 'int' ? '!= 0' : 'is truthy';
  const { file, span } = code.locate(node.end - 1, node.end);
  // After an escape, the offset of the value's last character is not known.
  if (
    !span ||
    !isTerm ||
    !values.every(keepsMeaning) ||
    code.scalar?.shared ||
    code.step?.given.some(({ type }) => type === 'scalar' && code.step?.module === 'assert')
  )
    return undefined;
  return {
    summary: `Add \`${added}\` to the conditional.`,
    edits: [{ file, start: span.end, end: span.end, text: ` ${added}` }],
  };
}
