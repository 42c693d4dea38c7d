import { hitIn, type LanguageCheck } from '../check.ts';
import { certaintyOfAll, type Value } from '../value.ts';

export const boolFilter: LanguageCheck = {
  id: 'bool-filter',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Noteworthy plugin changes',
  notes: /coercing unrecognized input values/i,
  text: 'The `bool` filter is deprecated for anything but true, false, yes, no, on, off, 1 and 0. That includes an empty string.',
  because: 'passes other values to it',
  advice: 'Give the variable a boolean value, or test it with `is truthy`.',
  witness: {
    broken: `- {debug: {msg: '{{ mode | bool }}'}, vars: {mode: ''}}`,
    fixed: `- {debug: {msg: '{{ mode | bool }}'}, vars: {mode: 'no'}}`,
    says: 'The `bool` filter coerced invalid value',
  },
  find: ({ find, valuesOf }) =>
    find('filter', 'bool')
      .filter(({ node, code }) => certaintyOfAll(valuesOf(node.operands[0], code), isUnrecognized))
      .map(({ node, code }) => hitIn(code, node, 'bool')),
};

function isUnrecognized({ type, text }: Value): boolean {
  return text === undefined
    ? ['list', 'dict', 'none'].includes(type)
    : !/^(?:true|false|yes|no|on|off|1|0)$/i.test(text);
}
