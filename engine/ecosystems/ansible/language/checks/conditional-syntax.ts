import { withCertainty, hitOn, type LanguageCheck } from '../check.ts';

export const conditionalSyntax: LanguageCheck = {
  id: 'conditional-syntax',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Broken Conditionals',
  notes: /expression syntax error/i,
  text: 'A conditional must be one valid expression. A stray comma, which made it always true, is now an error.',
  because: 'has conditionals that do not read as one expression',
  advice: 'Remove the comma, or put `and` in its place. Check brackets and quotes.',
  witness: {
    broken: `- debug:\n  when: 1 == 1,`,
    fixed: `- debug:\n  when: 1 == 1`,
    says: 'Syntax error in expression',
  },
  find: ({ conditionals }) =>
    conditionals.flatMap((conditional) => {
      const { code } = conditional;
      if (!code || code.text.trim() === '') return [];
      if (code.bare) return code.bare.type === 'tuple' ? [hitOn(conditional)] : [];
      // No other check has looked at it, so it must not pass in silence.
      return code.tags.length === 0 ? withCertainty(hitOn(conditional), false) : [];
    }),
};
