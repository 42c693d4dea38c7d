import { onlyExpressionOf } from '../../../../../parsers/project/ansible/language/content.ts';
import { withCertainty, hitOn, type LanguageCheck } from '../check.ts';
import { certainty } from '../value.ts';

export const conditionalInBraces: LanguageCheck = {
  id: 'conditional-in-braces',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Multi-pass templating',
  notes: /^conditionals - .*templating delimiters/i,
  text: 'A conditional in `{{ }}` is deprecated, unless it names a variable that holds an expression.',
  because: 'has conditionals in braces',
  advice: 'Remove the braces.',
  witness: {
    broken: `- {debug: {}, when: '{{ 1 == 1 }}'}`,
    fixed: `- {debug: {}, when: 1 == 1}`,
    says: 'Conditionals should not be surrounded by templating delimiters',
  },
  find: ({ conditionals, valuesOf }) =>
    conditionals.flatMap((conditional) => {
      const { code } = conditional;
      const only = code && onlyExpressionOf(code);
      if (!code || !only) return [];
      const values = valuesOf(only, code);
      // Only a string that is written out as it is counts as an expression. One that is computed is refused.
      const isComputed = certainty(
        values,
        ({ type, settable, origin }) => type === 'string' && (!settable || origin === 'template'),
      );
      if (isComputed !== undefined)
        return withCertainty({ ...hitOn(conditional), effect: 'fails' }, isComputed && only.type !== 'name');
      const isUnknown = values.some(({ type }) => type === 'unknown' || type === 'other');
      return withCertainty(
        hitOn(conditional),
        certainty(values, ({ type }) => type === 'boolean') ?? (isUnknown ? false : undefined),
      );
    }),
};
