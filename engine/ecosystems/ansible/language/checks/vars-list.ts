import { yamlAt, yamlItems } from '../../../../../parsers/yaml-tree.ts';
import { hitAt, type LanguageCheck } from '../check.ts';

export const varsList: LanguageCheck = {
  id: 'vars-list',
  version: '2.15.0',
  effect: 'warns',
  removedIn: '2.18.0',
  topic: 'Deprecated',
  notes: /list of dictionaries (?:to|for) \W*vars|vars\W+ keyword to lists of dictionaries/,
  text: '`vars` must be one mapping. A list of mappings is deprecated from 2.15, and refused from 2.18.',
  because: 'gives vars as a list',
  advice: 'Remove the dashes under `vars`.',
  witness: {
    broken: `- {debug: {}, vars: [{port: 1}]}`,
    fixed: `- {debug: {}, vars: {port: 1}}`,
    says: 'must be specified as a dictionary',
  },
  find: ({ steps }) =>
    steps.flatMap(({ step, source }) =>
      yamlItems(yamlAt(step.node, 'vars'))
        .slice(0, 1)
        .map((first) => hitAt(source, first, 'vars')),
    ),
};
