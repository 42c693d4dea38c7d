import { asBrokenConditional, hitOn, type LanguageCheck } from '../check.ts';

export const conditionalEmpty: LanguageCheck = {
  id: 'conditional-empty',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Broken Conditionals',
  notes: /empty conditional/i,
  text: 'An empty string is no longer a conditional.',
  because: 'has empty conditionals',
  advice: 'Remove the conditional, or write true or false.',
  witness: {
    broken: `- {debug: {}, when: ''}`,
    fixed: `- {debug: {}, when: true}`,
    says: 'Empty conditional expressions are not allowed',
  },
  find: (project) =>
    project.conditionals
      .filter(({ code }) => code?.text.trim() === '')
      .map((each) => asBrokenConditional(hitOn(each), project)),
};
