import { hitAt, type LanguageCheck } from '../check.ts';

export const smartTransport: LanguageCheck = {
  id: 'smart-transport',
  version: '2.16.0',
  effect: 'warns',
  removedIn: '2.20.0',
  topic: 'Removed Features',
  notes: /DEFAULT_TRANSPORT.*\bsmart\b|\bsmart\b.*DEFAULT_TRANSPORT/,
  text: '`transport = smart` is deprecated from 2.16, and names no connection from 2.20.',
  because: 'sets that transport',
  advice: 'Remove the setting, or set it to `ssh`.',
  witness: {
    file: 'ansible.cfg',
    broken: '[defaults]\ntransport = smart',
    fixed: '[defaults]\ntransport = ssh',
    says: 'smart',
  },
  find: ({ contents }) =>
    contents.flatMap(({ settings = [], source }) =>
      settings
        .filter(({ section, key, value }) => section === 'defaults' && key === 'transport' && value === 'smart')
        .map((setting) => hitAt(source, setting, 'transport')),
    ),
};
