import { onlyExpressionOf } from '../../../../../parsers/project/ansible/language/content.ts';
import { hitIn, type LanguageCheck } from '../check.ts';

export const rangeResult: LanguageCheck = {
  id: 'range-result',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Consistent handling of range',
  notes: /^Consistent handling of range$|intentional list conversion|range\(\)\W+ global function cannot/i,
  text: 'A template can no longer give a `range()` as its result.',
  because: 'has templates that end in a range',
  advice: 'Add `| list`.',
  witness: {
    broken: `- {debug: {}, loop: '{{ range(2) }}'}`,
    fixed: `- {debug: {}, loop: '{{ range(2) | list }}'}`,
    says: "Type 'range' is unsupported",
  },
  find: ({ codesWith, valuesOf }) =>
    codesWith(['range']).flatMap((code) => {
      const only = code.scalar ? onlyExpressionOf(code) : undefined;
      const results = only?.type === 'list' ? only.operands : only ? [only] : [];
      return results
        .filter((node) => node.type === 'call' && valuesOf(node, code).some(({ type }) => type === 'range'))
        .map((node) => {
          const { file, span } = code.locate(node.end - 1, node.end);
          const edits = span && node === only && [{ file, start: span.end, end: span.end, text: ' | list' }];
          return { ...hitIn(code, node, 'range'), fix: edits ? { summary: 'Add `| list`.', edits } : undefined };
        });
    }),
};
