import type { LanguageCheck } from '../check.ts';
import { stringsGivenToIncludeVars } from '../string-arguments.ts';

export const includeVarsExtensions: LanguageCheck = {
  id: 'include-vars-extensions',
  version: '2.20.0',
  effect: 'fails',
  topic: 'Noteworthy module changes',
  notes: /include_vars.*\bextensions\b/,
  replacesNotes: true,
  text: 'The `extensions` of `include_vars` must be a list.',
  because: 'gives that option a string',
  advice: 'Write a list.',
  witness: {
    broken: `- include_vars: {dir: '{{ playbook_dir }}/settings', extensions: yml, ignore_unknown_extensions: true}`,
    fixed: `- include_vars: {dir: '{{ playbook_dir }}/settings', extensions: [yml]}`,
    says: "The 'extensions' option must be a list",
  },
  find: (project) => stringsGivenToIncludeVars(project, 'extensions'),
};
