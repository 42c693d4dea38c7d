import { argumentOf, onlyExpressionOf } from '../../../../../parsers/project/ansible/language/content.ts';
import { hitIn, type LanguageCheck } from '../check.ts';

export const templateInDebugVar: LanguageCheck = {
  id: 'template-in-debug-var',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Template trust model inversion',
  notes: /^Template trust model inversion$/i,
  text: 'The `var` of `debug` is an expression, and can no longer be put together by a template.',
  because: 'has templates inside that option',
  advice: 'Name the variable without braces: `ports[index]` for `ports[{{ index }}]`.',
  witness: {
    broken: `- {debug: {var: 'ports[{{ index }}]'}, vars: {ports: [1], index: 0}}`,
    fixed: `- {debug: {var: 'ports[index]'}, vars: {ports: [1], index: 0}}`,
    says: 'Encountered untrusted template or expression',
  },
  find: ({ codes }) =>
    codes.flatMap((code) => {
      const { step, scalar } = code;
      if (step?.module !== 'debug' || argumentOf(step, 'var') !== scalar || code.bare || onlyExpressionOf(code))
        return [];
      return code.tags.slice(0, 1).map((tag) => hitIn(code, tag, 'var'));
    }),
};
