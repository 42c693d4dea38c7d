import { hitIn, type LanguageCheck } from '../check.ts';
import { certaintyOfAll } from '../value.ts';

export const fromYamlFilter: LanguageCheck = {
  id: 'from-yaml-filter',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Filters from_yaml and from_yaml_all',
  notes: /from_yaml.*non-string/,
  text: 'The filters `from_yaml` and `from_yaml_all` are deprecated for anything but a string.',
  because: 'passes lists or dictionaries to them',
  advice: 'Remove the filter.',
  witness: {
    broken: `- {debug: {msg: '{{ ports | from_yaml }}'}, vars: {ports: [1]}}`,
    fixed: `- {debug: {msg: '{{ ports }}'}, vars: {ports: [1]}}`,
    says: 'The from_yaml filter ignored non-string input',
  },
  find: ({ find, valuesOf }) =>
    find('filter', 'from_yaml', 'from_yaml_all')
      .filter(({ node, code }) =>
        certaintyOfAll(valuesOf(node.operands[0], code), ({ type }) => type === 'list' || type === 'dict'),
      )
      .map(({ node, code }) => hitIn(code, node, node.name)),
};
