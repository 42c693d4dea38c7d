import { withCertainty, hitIn, type LanguageCheck } from '../check.ts';
import { textOf } from '../evaluate.ts';
import { writtenLike } from '../project.ts';

const mayPrintNothing = writtenLike(/^\{%-?\s*(?:if|for)\b(?![^]*\belse\b)/);

export const noneResult: LanguageCheck = {
  id: 'none-result',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Native Jinja mode required',
  notes: /unintentional \W*None\W* result|Templates resulting in \W*None/i,
  text: 'A template that prints nothing now gives None, and not an empty string.',
  because: 'tests such templates for being empty',
  advice: 'Give the template an `{% else %}{{ "" }}` branch.',
  witness: {
    broken: `- {debug: {msg: '{{ flags | length }}'}, vars: {flags: '{% if false %}-v{% endif %}'}}`,
    fixed: `- {debug: {msg: '{{ flags | length }}'}, vars: {flags: '{% if false %}-v{% else %}{{ "" }}{% endif %}'}}`,
    says: "'NoneType' has no len",
  },
  // Whether the template ever prints nothing is not known.
  find: ({ codesWith, variablesWith, valuesOf }) =>
    codesWith(variablesWith(mayPrintNothing)).flatMap((code) =>
      code.nodes.flatMap((node) => {
        if (node.type !== 'filter' && node.type !== 'operator') return [];
        const [input, other] = node.operands;
        const isTest =
          ['length', 'count'].includes(node.name) || (['==', '!='].includes(node.name) && textOf(other) === '');
        const mayBeNone =
          isTest && valuesOf(input, code).some(({ type, origin }) => type === 'none' && origin === 'template');
        return mayBeNone ? withCertainty(hitIn(code, node, node.name), false) : [];
      }),
    ),
};
