/** Projects in a folder `site`, each of which reaches one task file that its name does not give away. */

export const FLOWDOCK = '- flowdock: msg=a\n';

export const play = (task: string) => `- hosts: all\n  tasks:\n    - ${task}\n`;

/** The task file, from `site`, and the files that lead to it from `site/a.yml`. */
export const REFERENCES: [string, Record<string, string>][] = [
  ...['notify.yml', 'tasks/redhat', 'tasks/vars/a.yml', '.ci/a.yml', '../common/a.yml', 'files/a.yml'].map(
    (file): [string, Record<string, string>] => [file, { 'site/a.yml': play(`import_tasks: ${file}`) }],
  ),
  [
    '../common/b',
    { 'site/a.yml': '- import_playbook: ../common/play', 'common/play': play('import_tasks: { file: b }') },
  ],
  [
    '../shared/base/tasks/main.yml',
    {
      'site/a.yml': '- hosts: all\n  roles: [web]',
      'site/ansible.cfg': '[defaults]\nroles_path = gone:../shared',
      'site/roles/web/meta/main.yml': 'dependencies: [{ role: base }]',
    },
  ],
  ['roles/web/tasks/extra', { 'site/a.yml': play('import_role: name=web tasks_from=extra') }],
];
