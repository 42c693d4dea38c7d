import { constantOf } from '../../../../../parsers/project/ansible/language/scalar.ts';
import { asBrokenConditional, hitOn, type LanguageCheck } from '../check.ts';

export const conditionalNotString: LanguageCheck = {
  id: 'conditional-not-string',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Broken Conditionals',
  notes: /dictionary as conditional/i,
  text: 'A conditional must be a string or a boolean. YAML reads an unquoted one that holds ": " as a mapping.',
  because: 'has conditionals that are numbers or mappings',
  advice: 'Quote the whole expression, or write true or false.',
  witness: {
    broken: `- assert:\n    that:\n      - inventory_hostname != "a: b"`,
    fixed: `- assert:\n    that:\n      - 'inventory_hostname != "a: b"'`,
    says: 'Conditional expressions must be strings',
  },
  find: (project) =>
    project.conditionals
      .filter(
        ({ node, source }) =>
          node.type === 'map' || (node.type === 'scalar' && typeof constantOf(node, source.text) === 'number'),
      )
      .map((each) => asBrokenConditional(hitOn(each), project)),
};
