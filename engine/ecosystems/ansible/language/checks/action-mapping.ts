import { yamlPairs } from '../../../../../parsers/yaml-tree.ts';
import { hitAt, type LanguageCheck } from '../check.ts';

export const actionMapping: LanguageCheck = {
  id: 'action-mapping',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Using a mapping for action',
  notes: /mapping (?:for|with) (?:the )?\W*action/,
  text: 'A mapping as the value of `action` or `local_action` is deprecated.',
  because: 'has tasks of that form',
  advice: 'Name the module as a key of the task. For `local_action`, add `delegate_to: localhost`.',
  witness: {
    broken: `- action: {module: debug, msg: hi}`,
    fixed: `- debug: {msg: hi}`,
    says: 'Using a mapping for `action` is deprecated',
  },
  find: ({ steps }) =>
    steps.flatMap(({ step, source }) =>
      yamlPairs(step.node)
        .filter(
          ({ key, value }) =>
            step.module !== 'role' && (key === 'action' || key === 'local_action') && value.type === 'map',
        )
        .map((pair) => hitAt(source, pair, pair.key)),
    ),
};
