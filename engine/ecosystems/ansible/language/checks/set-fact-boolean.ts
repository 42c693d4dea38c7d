import { graded, hitIn, type LanguageCheck } from '../check.ts';
import { certainty } from '../value.ts';

export const setFactBoolean: LanguageCheck = {
  id: 'set-fact-boolean',
  version: '2.19.0',
  effect: 'changes',
  topic: 'Breaking Changes',
  notes: /^set_fact - The string values/,
  text: '`set_fact` no longer turns the strings "false" and "no" into booleans, so they now count as true.',
  because: 'tests variables that are set to those strings',
  advice: 'Set a YAML boolean, or add `| bool` where the variable is read.',
  witness: {
    broken: `- set_fact: is_ready=false\n- assert: {that: not is_ready, fail_msg: It is a string}`,
    fixed: `- set_fact: {is_done: false}\n- assert: {that: not is_done}`,
    says: 'It is a string',
  },
  find: ({ codesWith, contents, valuesOf }) =>
    codesWith(
      contents.flatMap(({ definitions }) => definitions.filter(({ by }) => by === 'set_fact').map(({ name }) => name)),
    ).flatMap((code) => {
      const tested = [
        ...code.tags.map(({ keyword, expression }) =>
          keyword === 'if' || keyword === 'elif' ? expression : undefined,
        ),
        ...code.nodes.map((node) => {
          if (node.type === 'if') return node.operands[1];
          const isTest =
            (node.type === 'operator' && ['not', 'and', 'or'].includes(node.name)) ||
            (node.type === 'filter' && node.name === 'ternary');
          return isTest ? node.operands[0] : undefined;
        }),
      ];
      return tested.flatMap((node) => {
        if (node?.type !== 'name') return [];
        const isSure = certainty(
          valuesOf(node, code),
          ({ origin, text = '' }) => origin === 'set_fact' && /^(?:false|no)$/i.test(text),
        );
        return isSure === undefined ? [] : graded(hitIn(code, node, 'set_fact'), isSure);
      });
    }),
};
