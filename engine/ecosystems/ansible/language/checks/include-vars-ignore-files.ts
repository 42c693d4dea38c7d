import type { LanguageCheck } from '../check.ts';
import { stringsGivenToIncludeVars } from '../string-arguments.ts';

export const includeVarsIgnoreFiles: LanguageCheck = {
  id: 'include-vars-ignore-files',
  version: '2.20.0',
  effect: 'warns',
  removedIn: '2.24.0',
  topic: 'Other Deprecations',
  notes: /include_vars.*\bignore_files\b|\bignore_files\b.*include_vars/,
  replacesNotes: true,
  text: 'A string as the `ignore_files` of `include_vars` is deprecated.',
  because: 'gives that option a string',
  advice: 'Write a list.',
  witness: {
    broken: `- include_vars: {dir: '{{ playbook_dir }}/settings', ignore_files: old.yml}`,
    fixed: `- include_vars: {dir: '{{ playbook_dir }}/settings', ignore_files: [old.yml]}`,
    says: "Specifying 'ignore_files' as a string is deprecated",
  },
  find: (project) => stringsGivenToIncludeVars(project, 'ignore_files'),
};
