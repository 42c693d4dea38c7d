import type { Definition } from '../../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../../parsers/project/ansible/language/expression.ts';
import { constantOf } from '../../../../../parsers/project/ansible/language/scalar.ts';
import type { Tag } from '../../../../../parsers/project/ansible/language/template.ts';
import { withCertainty, hitIn, type LanguageCheck } from '../check.ts';
import { certaintyOfAll } from '../value.ts';

/** All of the value, or all of a branch. */
const AS_TEXT = /(?:^|%\})\s*["']?(?:true|false|yes|no)["']?\s*(?:$|\{%)/i;
/** A string that a lone expression may give. */
const IN_EXPRESSION =
  /^\{\{(?![^]*(?:\{\{|\|\s*bool\s*\}\}))(?:[^]*(?:else|ternary\(|\bd(?:efault)?\())?\s*["'](?:true|false|yes|no)["']/i;

export const setFactBoolean: LanguageCheck = {
  id: 'set-fact-boolean',
  version: '2.19.0',
  effect: 'changes',
  topic: 'Breaking Changes',
  notes: /^set_fact - The string values/,
  replacesNotes: true,
  text: '`set_fact` no longer turns the strings "true", "false", "yes" and "no" into booleans. All four now count as true.',
  because: 'reads variables that are set to those strings',
  advice: 'Set a YAML boolean, or add `| bool` where the variable is read.',
  witness: {
    broken: `- set_fact: is_ready=false\n- assert: {that: not is_ready, fail_msg: It is a string}`,
    fixed: `- set_fact: {is_done: false}\n- assert: {that: not is_done}`,
    says: 'It is a string',
  },
  find({ codesWith, variablesWith, definitionsOf, valuesOf }) {
    const names = variablesWith(setsBooleanWord);
    return codesWith(names).flatMap((code) => {
      const tested = new Set([...code.tags.flatMap(conditionOf), ...code.nodes.flatMap(testedBy)]);
      // All of a conditional is another check's.
      const settled = new Set([
        code.bare,
        ...code.nodes.map((node) => (node.type === 'filter' && node.name === 'bool' ? node.operands[0] : undefined)),
      ]);
      return code.nodes.flatMap((node) => {
        if (node.type !== 'name' || !names.includes(node.name) || settled.has(node)) return [];
        if (!definitionsOf(node.name, code).some(setsBooleanWord)) return [];
        const isFalse = certaintyOfAll(
          valuesOf(node, code),
          ({ origin, text = '' }) => origin === 'set_fact' && /^(?:false|no)$/i.test(text),
        );
        return withCertainty(hitIn(code, node, 'set_fact'), isFalse === true && tested.has(node));
      });
    });
  },
};

function setsBooleanWord({ by, node, text, source }: Definition): boolean {
  const value = node?.type === 'scalar' ? constantOf(node, source.text) : text;
  return by === 'set_fact' && typeof value === 'string' && (AS_TEXT.test(value) || IN_EXPRESSION.test(value));
}

function conditionOf({ keyword, expression }: Tag): Expression[] {
  return expression && (keyword === 'if' || keyword === 'elif') ? [expression] : [];
}

/** The operand whose truth it goes by. */
function testedBy(node: Expression): Expression[] {
  if (node.type === 'if') return [node.operands[1]];
  const isTest =
    (node.type === 'operator' && ['not', 'and', 'or'].includes(node.name)) ||
    (node.type === 'filter' && node.name === 'ternary');
  return isTest ? [node.operands[0]] : [];
}
