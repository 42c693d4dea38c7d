import type { Definition } from '../../../../../parsers/project/ansible/language/content.ts';
import { withCertainty, hitIn, type LanguageCheck } from '../check.ts';
import { certaintyOfAll } from '../value.ts';

const TYPE_TESTS = ['true', 'false', 'none', 'boolean', 'string', 'number', 'mapping', 'sameas'];

const isStatResult = ({ by, step }: Definition): boolean => by === 'register' && step?.module === 'stat';

export const undefinedInTest: LanguageCheck = {
  id: 'undefined-in-test',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Improved handling of undefined',
  notes: /^Improved handling of undefined$|Example - missing attribute/i,
  text: 'Tests such as `is false` no longer pass over an undefined value.',
  because: 'tests attributes that a result does not have',
  advice: 'Correct the attribute: `result.stat.exists` for `result.exists`.',
  witness: {
    broken: `- {stat: {path: /}, register: root}\n- {debug: {}, when: root.exists is false}`,
    fixed: `- {stat: {path: /}, register: root}\n- {debug: {}, when: root.stat.exists is false}`,
    says: "has no attribute 'exists'",
  },
  find: ({ variablesWith, codesWith, valuesOf }) =>
    codesWith(variablesWith(isStatResult)).flatMap((code) =>
      code.nodes.flatMap((node) => {
        if (node.type !== 'test' || !TYPE_TESTS.includes(node.name)) return [];
        const isSure = certaintyOfAll(
          valuesOf(node.operands[0], code),
          ({ type, origin }) => type === 'undefined' && origin === 'result',
        );
        return withCertainty(hitIn(code, node, node.name), isSure);
      }),
    ),
};
