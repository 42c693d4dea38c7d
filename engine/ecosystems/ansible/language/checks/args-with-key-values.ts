import { COMMAND_OPTIONS } from '../../../../../parsers/project/ansible/core.ts';
import { keyValuesIn } from '../../../../../parsers/project/ansible/options.ts';
import { yamlAt, yamlText } from '../../../../../parsers/yaml-tree.ts';
import { hitAt, type LanguageCheck } from '../check.ts';

const FREE_FORM = /(?:^|\.)(?:win_)?(?:command|shell|raw|script)$/;

export const argsWithKeyValues: LanguageCheck = {
  id: 'args-with-key-values',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Task argument merging',
  notes: /key=value\W+ (?:style )?arg.*\bargs\b/,
  text: 'Options as `key=value` together with the keyword `args` are deprecated.',
  because: 'has tasks with both',
  advice: 'Move all the options into one mapping.',
  witness: {
    broken: `- {debug: msg=hi, args: {verbosity: 0}}`,
    fixed: `- debug: {msg: hi, verbosity: 0}`,
    says: 'Merging legacy k=v args',
  },
  find: ({ steps }) =>
    steps.flatMap(({ step: { node, module = '', given }, source }) => {
      const [first] = given;
      if (!first || !yamlAt(node, 'args') || (yamlAt(node, 'action') ?? yamlAt(node, 'local_action'))) return [];
      const unquoted = (yamlText(first) ?? '').replace(/\{\{.*?\}\}|"[^"]*"|'[^']*'/gs, '_');
      const isOption = ({ key }: { key: string }): boolean => !FREE_FORM.test(module) || COMMAND_OPTIONS.has(key);
      return keyValuesIn(unquoted).some(isOption) ? [hitAt(source, first, 'args')] : [];
    }),
};
