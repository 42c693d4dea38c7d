import { onlyExpressionOf } from '../../../../../parsers/project/ansible/language/content.ts';
import { withCertainty, hitOn, type LanguageCheck } from '../check.ts';

export const templateInConditional: LanguageCheck = {
  id: 'template-in-conditional',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Multi-pass templating',
  notes:
    /^Multi-pass templating$|unnecessary template in expression|dynamic expression construction|support for multi-pass|^assert - Nested templating/i,
  replacesNotes: true,
  text: 'A conditional can no longer be put together by a template: `{{ }}` or `{% %}` in a part of it is an error.',
  because: 'has templates inside conditionals',
  advice: 'Name the variable without braces: `count > 1` for `{{ count }} > 1`.',
  witness: {
    broken: `- {debug: {}, vars: {count: 2}, when: '{{ count }} > 1'}`,
    fixed: `- {debug: {}, vars: {count: 2}, when: count > 1}`,
    says: 'Template delimiters are not supported in expressions',
  },
  // Braces inside a string of the expression still work, and it then parses as it stands.
  find: ({ conditionals }) =>
    conditionals.flatMap((conditional) => {
      const { code } = conditional;
      if (!code || code.bare || code.tags.length === 0 || onlyExpressionOf(code)) return [];
      // Statements around a `{{ }}` may pass its boolean on.
      const kinds = new Set(code.tags.map(({ keyword }) => keyword === undefined));
      return withCertainty(hitOn(conditional), kinds.size === 1 || !/^\s*\{[{%][^]*[%}]\}\s*$/.test(code.text));
    }),
};
