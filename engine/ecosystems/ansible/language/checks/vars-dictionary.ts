import { hitIn, type LanguageCheck } from '../check.ts';
import { isSetInTemplate } from '../variables.ts';

export const varsDictionary: LanguageCheck = {
  id: 'vars-dictionary',
  version: '2.20.0',
  effect: 'warns',
  removedIn: '2.24.0',
  topic: 'Other Deprecations',
  notes: /vars\W+ internal variable cache/,
  text: 'The dictionary `vars` is deprecated, and goes in 2.24.',
  because: 'reads the vars dictionary',
  advice: "Use `lookup('vars', name)` for a value, and `query('varnames', pattern)` for names.",
  witness: {
    broken: `- debug: {msg: "{{ vars['inventory_hostname'] }}"}`,
    fixed: `- debug: {msg: "{{ lookup('vars', 'inventory_hostname') }}"}`,
    says: 'The internal "vars" dictionary is deprecated',
  },
  find: ({ find }) =>
    find('name', 'vars')
      .filter(({ code }) => !isSetInTemplate('vars', code))
      .map(({ node, code }) => hitIn(code, node, 'vars')),
};
