import { yamlAt, yamlItems, yamlText } from '../../../../../parsers/yaml-tree.ts';
import { hitAt, type LanguageCheck } from '../check.ts';

const TAG = /\{\{.*?\}\}|\{%.*?%\}/gs;

export const firstFoundSplitting: LanguageCheck = {
  id: 'first-found-splitting',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Deprecated Features',
  notes: /^first_found lookup - Splitting/,
  text: 'Several files or paths in one string of `first_found` are deprecated.',
  because: 'separates them with commas, semicolons or colons',
  advice: 'Write a list.',
  witness: {
    broken: `- {debug: {}, with_first_found: [{files: 'none.yml,play.yml'}]}`,
    fixed: `- {debug: {}, with_first_found: [{files: [none.yml, play.yml]}]}`,
    says: 'Automatic splitting of',
  },
  find: ({ steps }) =>
    steps.flatMap(({ step, source }) => {
      const given = yamlAt(step.node, 'with_first_found');
      return [given, ...yamlItems(given)].flatMap((term) =>
        Object.entries({ files: /[,;]/, paths: /[,;:]/ }).flatMap(([key, separator]) => {
          const node = yamlAt(term, key);
          return node && separator.test(yamlText(node)?.replace(TAG, '') ?? '') ? [hitAt(source, node, key)] : [];
        }),
      );
    }),
};
