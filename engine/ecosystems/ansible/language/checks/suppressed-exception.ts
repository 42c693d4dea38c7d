import { yamlAt, yamlText } from '../../../../../parsers/yaml-tree.ts';
import { withCertainty, hitIn, type LanguageCheck } from '../check.ts';
import { textOf } from '../evaluate.ts';

export const suppressedException: LanguageCheck = {
  id: 'suppressed-exception',
  version: '2.20.0',
  effect: 'changes',
  topic: 'Behavioral Changes',
  notes: /failed_when_suppressed_exception/,
  text: "Where `failed_when` suppresses an error, the result's `exception` is now `failed_when_suppressed_exception`.",
  because: 'reads the exception of such results',
  advice: 'Read `failed_when_suppressed_exception`.',
  witness: {
    broken: `- {command: {cmd: '{{ quote }}'}, vars: {quote: '"'}, register: ran, failed_when: false}
- assert: {that: ran.exception is defined, fail_msg: It has another name}`,
    fixed: `- {command: {cmd: '{{ quote }}'}, vars: {quote: '"'}, register: ran, ignore_errors: true}
- assert: {that: ran.exception is defined}`,
    says: 'It has another name',
  },
  find: ({ codesWith, definitionsOf }) =>
    codesWith(['exception']).flatMap((code) =>
      code.nodes.flatMap((node) => {
        if (node.type !== 'member') return [];
        const [owner, key] = node.operands;
        if (textOf(key) !== 'exception' || owner.type !== 'name') return [];
        const tasks = definitionsOf(owner.name, code).map(({ by, step }) =>
          by === 'register' && step !== code.step ? step?.node : undefined,
        );
        if (!tasks.some((task) => yamlAt(task, 'failed_when'))) return [];
        return withCertainty(
          hitIn(code, node, 'exception'),
          tasks.every((task) => /^(?:false|no)$/i.test(yamlText(task, 'failed_when') ?? '')),
        );
      }),
    ),
};
