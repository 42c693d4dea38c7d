import { yamlPairs } from '../../../../../parsers/yaml-tree.ts';
import { hitAt, type LanguageCheck } from '../check.ts';

export const emptyArgs: LanguageCheck = {
  id: 'empty-args',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Empty args keyword',
  notes: /args\W+ keyword without a value/,
  text: 'The keyword `args` without a value is deprecated.',
  because: 'has tasks with empty args',
  advice: 'Remove the keyword.',
  witness: { broken: `- debug:\n  args:`, fixed: `- debug:`, says: 'Ignoring empty task `args` keyword' },
  find: ({ steps }) =>
    steps.flatMap(({ step, source }) =>
      yamlPairs(step.node)
        .filter(({ key, value }) => key === 'args' && value.type === 'scalar' && value.value === null)
        .map((pair) => hitAt(source, pair, 'args')),
    ),
};
