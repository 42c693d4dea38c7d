import { onlyExpressionOf } from '../../../../../parsers/project/ansible/language/content.ts';
import { withCertainty, hitIn, type LanguageCheck } from '../check.ts';
import { certaintyOfAll } from '../value.ts';

const STRING_FILTERS = ['replace', 'regex_replace', 'lower', 'upper', 'trim'];

export const stringFilterOnList: LanguageCheck = {
  id: 'string-filter-on-list',
  version: '2.19.0',
  effect: 'changes',
  topic: 'Native Jinja mode required',
  notes: /unintentional string conversion/i,
  text: 'A string filter turns a list or dictionary into text, and that text is no longer read back as a list or dictionary.',
  because: 'passes lists or dictionaries to string filters',
  advice: "Apply the filter to each item: `map('replace', 'a', 'b')`.",
  witness: {
    broken: `- {assert: {that: "names[0] == 'b'", fail_msg: It is text}, vars: {names: "{{ ['a'] | replace('a', 'b') }}"}}`,
    fixed: `- {assert: {that: "names[0] == 'b'"}, vars: {names: "{{ ['a'] | map('replace', 'a', 'b') }}"}}`,
    says: 'It is text',
  },
  find: ({ find, valuesOf }) =>
    find('filter', ...STRING_FILTERS).flatMap(({ node, code }) => {
      if (!code.scalar || onlyExpressionOf(code) !== node) return [];
      const isSure = certaintyOfAll(valuesOf(node.operands[0], code), ({ type }) => type === 'list' || type === 'dict');
      // A filter that takes brackets out means to make text.
      const makesText = /[[\]{}]/.test(code.text.slice(node.operands[0].end, node.end));
      return withCertainty(hitIn(code, node, node.name), isSure && !makesText);
    }),
};
