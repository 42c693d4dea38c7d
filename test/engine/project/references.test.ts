import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { usedCollections } from '../../../engine/ecosystems/ansible/scan/used-collections.ts';
import { scanAnsible } from '../../../engine/ecosystems/ansible/scan/index.ts';
import { scanTerraform } from '../../../engine/ecosystems/terraform/scan.ts';
import { scanProject, watchedPaths } from '../../../engine/project/scan-project.ts';
import { tempFolder, testSettings, type Files } from '../../support/folders.ts';
import { FLOWDOCK, play, REFERENCES } from '../../support/ansible-references.ts';

/** The project is the folder `site` of a repository. */
const repository = (files: Files) => path.join(tempFolder({ '.git/HEAD': '', ...files }), 'site');

async function scan(folder: string) {
  const { results, unread } = await scanProject(folder, [scanAnsible, scanTerraform], testSettings(), {});
  const dependencies = results.flatMap((result) => result.dependencies);
  const uses = dependencies.flatMap(({ name, scopes }) => scopes[0]!.uses.map((use) => ({ ...use, of: name })));
  return { uses, unread, results, shortNames: results[0].shortNames };
}

test.each(REFERENCES)('follows a reference to %s', async (file, files) => {
  const { uses, unread } = await scan(repository({ ...files, [path.join('site', file)]: FLOWDOCK }));
  expect(unread).toEqual([]);
  expect(uses).toMatchObject([{ of: 'community.general', name: 'flowdock', file }]);
});

test.each([
  'include_tasks: "steps/{{ os }}"',
  'include_tasks: "{{ item }}"\n      loop: [steps/redhat]',
  'include_tasks: "{{ next }}"\n      vars: { next: "steps/{% if a %}red{% else %}blue{% endif %}hat" }',
  `include_tasks: "{{ 'steps/' ~ os }}"`,
])('reads the candidates of %j', async (task) => {
  const { uses, unread } = await scan(repository({ 'site/a.yml': play(task), 'site/steps/redhat': FLOWDOCK }));
  expect(unread).toEqual([]);
  expect(uses).toMatchObject([{ file: 'steps/redhat' }]);
});

test.each([
  ['a.yml', play('include_tasks: "{{ hunter2 }}"'), /named at run time/],
  ['a.yml', play('include_tasks: "{{ hunter2 }}.yml"'), /named at run time/],
  ['a.yml', play('include_role: { name: "{{ hunter2 }}" }'), /named at run time/],
  ['a.yml', play('include_tasks: ../../hunter2.yml'), /not found in the repository/],
  ['a.yml', play('include_role: { name: gone }'), /role gone was not found/],
  ['a.yml', play('no_such_module: key=hunter2'), /module no_such_module was not found/],
  ['a.yml', '- become: true\n  hosts: [hunter2', /Not valid YAML/],
  ['a.yml', 'plugin: a.b.c\nkey: "hunter2', /Not valid YAML/],
  ['a.yml', 'key: !hunter2!a b', /Not valid YAML/],
  ['a.yml', '- hosts: all\n  task:\n    - flowdock: msg=a', /not a keyword of a play/],
  ['roles/a/tasks/b.yml', 'name: Tell\nflowdock: msg=a', /not a list of tasks/],
  ['requirements.yml', 'collections: [{ name: a.b, version: hunter2 }]', /not a version/],
  ['Chart.yaml', 'name: a', /Helm charts are not supported/],
  ['package.json', '{}', /npm/],
  ['requirements.txt', 'flask', /Python/],
  ['terragrunt.hcl', '', /Terragrunt/],
])('does not pass %s with %j, and repeats no value', async (file, text, reason) => {
  const { unread } = await scan(repository({ [`site/${file}`]: text }));
  expect(unread).toMatchObject([{ file, reason: expect.stringMatching(reason) }]);
  expect(JSON.stringify(unread)).not.toContain('hunter2');
});

test('beside supported files, lists only Terragrunt stacks and Helm, and leaves other tools alone', async () => {
  const { unread } = await scan(
    tempFolder({
      'main.tf': '',
      'Chart.yaml': 'name: a',
      'terragrunt.hcl': '',
      'terragrunt.stack.hcl': '',
      'package.json': '{}',
      'requirements.txt': 'flask',
      'plugins/vars/own.py': 'def a():\n  return {: [',
      'ci/tasks/build.yml': 'platform: linux\nrun: { path: make }',
      'init.yaml': 'a: 1\n%{ if b }\nc: 2\n%{ endif }',
    }),
  );
  expect(unread.map(({ file }) => file)).toEqual(['Chart.yaml', 'terragrunt.stack.hcl']);
});

test.skipIf(process.platform === 'win32')(
  'follows links within the repository, and watches their targets',
  async () => {
    const folder = repository({
      'site/a.yml': '- hosts: all\n  roles: [tell]',
      'site/roles/README': '',
      'common/tell/tasks/main.yml': FLOWDOCK,
      'common/pump.tf': 'resource "pond_pump" "a" {}',
    });
    symlinkSync('../../common/tell', path.join(folder, 'roles/tell'));
    symlinkSync('../common/pump.tf', path.join(folder, 'pump.tf'));
    symlinkSync(path.join(tempFolder({ 'a.tf': '' }), 'a.tf'), path.join(folder, 'far.tf'));
    const { uses, unread } = await scan(folder);
    expect(uses.map(({ file }) => file)).toEqual(['roles/tell/tasks/main.yml', 'pump.tf']);
    expect(unread).toMatchObject([{ file: 'far.tf', reason: 'It is outside the repository.' }]);
    expect(watchedPaths(folder)).toContain(path.join(folder, '../common/tell/tasks/main.yml'));
  },
);

test('sends short names where core does, whatever the requirements list', async () => {
  const folder = tempFolder({
    'requirements.yml': 'collections: [community.general, amazon.aws]',
    'tasks/main.yml': '- docker_compose:\n- sns_topic:\n- ansible.builtin.mysql_user:\n- ufw:',
    'library/ufw.py': '',
  });
  expect((await scan(folder)).uses.map(({ of, name, written }) => [of, name, written])).toEqual([
    ['community.docker', 'docker_compose', undefined],
    ['community.aws', 'sns_topic', undefined],
    ['community.mysql', 'mysql_user', 'ansible.builtin.mysql_user'],
  ]);
  expect((await usedCollections(folder, testSettings(), {})).collections).toContain('community.mysql');
  expect((await usedCollections(tempFolder(), testSettings(), {})).unchecked).toHaveLength(1);
});

test("an included file searches the play's collections before core's routing", async () => {
  const site = '- hosts: all\n  collections: [acme.pond]\n  tasks:\n    - import_tasks: b.yml';
  const { shortNames } = await scan(tempFolder({ 'a.yml': site, 'b.yml': FLOWDOCK }));
  expect(shortNames.filter(({ listedOnly }) => !listedOnly)).toMatchObject([
    { name: 'flowdock', collections: ['acme.pond'], fallback: { collection: 'community.general', name: 'flowdock' } },
  ]);
});

test('gives a read to the task that registered the variable last, and finds module outputs', async () => {
  const { uses } = await scan(
    tempFolder({
      'roles/a/tasks/main.yml':
        '- a.b.one:\n  register: r\n- a.b.two: x={{ r.arn }}\n  register: r\n  until: r.done\n- a.b.three:\n  register: s',
      'roles/a/templates/b.j2': '\n{{ s.get("id") }}',
      'main.tf': 'module "m" {\n source = "a/b/c//modules/x"\n}\noutput "o" {\n value = module.m[0].id\n}',
    }),
  );
  const reads = uses.map(({ options }) =>
    options.filter(({ read }) => read).map((each) => `${each.path}@${each.line}`),
  );
  expect(reads).toEqual([['arn@3'], ['done@5'], ['id@2'], ['id@5']]);
  expect(uses.at(-1)?.subdir).toBe('modules/x');
});

test.each(['u:hunter2@', 'hunter2@', 'u:hunter2/x@', 'u:a?hunter2@', 'u:a,hunter2@', 'u:a@hunter2@'])(
  'keeps the credentials %s and a query out of names and addresses',
  async (credentials) => {
    const url = `https://${credentials}example.org/a/b`;
    const { results } = await scan(
      tempFolder({
        'requirements.yml': `roles:\n  - src: "${url}.tar.gz?t=hunter2"\ncollections:\n  - name: "git+${url}.git"`,
        'main.tf': `module "a" {\n source = "git::${url}.git?sshkey=hunter2"\n}\nmodule "b" {\n source = "${url}.zip?t=hunter2"\n}`,
      }),
    );
    const named = results.flatMap(({ dependencies }) => dependencies.map(({ name, address }) => `${name} ${address}`));
    expect(named.length).toBeGreaterThan(2);
    expect(named.join()).not.toContain('hunter2');
  },
);
