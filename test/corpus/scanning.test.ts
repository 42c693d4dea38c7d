import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadCoreRouter } from '../../parsers/project/ansible/routing.ts';
import { parseYaml, yamlAt, yamlPairs, yamlText } from '../../parsers/yaml-tree.ts';
import { REFERENCES } from '../support/ansible-references.ts';
import { tempFolder } from '../support/folders.ts';
import { realAnsible } from '../support/real-tools.ts';

test("the table of short names agrees with ansible-core's routing", async () => {
  const route = await loadCoreRouter();
  const [runtime] = parseYaml(
    readFileSync(path.join(realAnsible(13).core, 'config/ansible_builtin_runtime.yml'), 'utf8'),
  );
  const types = ['modules', 'lookup', 'filter', 'connection', 'callback', 'become', 'inventory', 'cache', 'cliconf'];
  const wrong = types.flatMap((type) =>
    yamlPairs(yamlAt(runtime, 'plugin_routing', type)).filter(({ key, value }) => {
      const real = yamlText(value, 'redirect');
      const ours = route(type, key);
      return (
        (ours && `${ours.collection}.${ours.name}`) !==
        (/^(?:testns|ansible\.builtin)\./.test(real ?? '') ? undefined : real)
      );
    }),
  );
  expect(wrong.map(({ key }) => key)).toEqual([]);
  expect(route('modules', 'ufw')?.collection).toBe('community.general');
});

test.each(REFERENCES)('Ansible itself reads %s', { timeout: 60_000 }, (file, files) => {
  const home = tempFolder({ ...files, [path.join('site', file)]: '- name: Reached\n  debug:' });
  const listed = execFileSync(
    path.join(realAnsible(13).bin, 'ansible-playbook'),
    ['--list-tasks', '-i', 'localhost,', 'a.yml'],
    {
      cwd: path.join(home, 'site'),
      env: { PATH: process.env.PATH, HOME: home, LC_ALL: 'C.UTF-8' },
      encoding: 'utf8',
    },
  );
  expect(listed).toContain('Reached');
});
