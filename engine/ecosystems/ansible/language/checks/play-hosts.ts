import { hitIn, type LanguageCheck } from '../check.ts';
import { isSetInTemplate } from '../variables.ts';

export const playHosts: LanguageCheck = {
  id: 'play-hosts',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Deprecation warnings on value access',
  notes: /\bplay_hosts\b/,
  text: 'The variable `play_hosts` is deprecated. `ansible_play_batch` holds the same list.',
  because: 'reads play_hosts',
  advice: 'Read `ansible_play_batch`.',
  witness: {
    broken: `- debug: {msg: '{{ play_hosts }}'}`,
    fixed: `- debug: {msg: '{{ ansible_play_batch }}'}`,
    says: 'The `play_hosts` magic variable is deprecated',
  },
  find: ({ find }) =>
    find('name', 'play_hosts')
      .filter(({ code }) => !isSetInTemplate('play_hosts', code))
      .map(({ node, code }) => {
        const { file, span } = code.locate(node.start, node.end);
        const fix = span && {
          summary: 'Read ansible_play_batch.',
          edits: [{ file, ...span, text: 'ansible_play_batch' }],
        };
        return { ...hitIn(code, node, 'play_hosts'), fix };
      }),
};
