import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { watchedPaths } from '../../../engine/project/scan-project.ts';
import { scopeWords } from '../../../parsers/impact-wording.ts';
import { BROKEN_TF, changed, check, needs, pond, provider, rangesOf } from '../../support/base.ts';
import type { Files } from '../../support/folders.ts';

describe('a project in a subfolder', () => {
  const tasks = { 'site/tasks/main.yml': '- acme.pond.pump:\n' };
  const inner = {
    'site/main.tf':
      'terraform {\n  required_providers {\n    cloud = { source = "acme/cloud" }\n  }\n}\nresource "cloud_vm" "a" {}\n',
  };
  const calling = { 'prod/call.tf': 'module "site" {\n  source = "../site"\n}\n' };
  const role = (version: string) => ({ 'requirements.yml': `roles:\n${needs(version, 'acme.reed')}` });
  const core = (version: string) => ({ 'requirements.txt': `ansible-core==${version}\n` });
  const ownPin = pond('1.0.0', 'site/requirements.yml');
  const checkSite = (before: Files, after: Files, request = {}) =>
    check(path.join(changed(before, after).folder, 'site'), request);

  test.each<[string, Files, Files, string[]]>([
    ['a pin above it', { ...tasks, ...pond('1.0.0') }, pond('2.0.0'), ['../requirements.yml']],
    ['a new pin beside it', tasks, pond('2.0.0', 'ci/requirements.yml'), ['../ci/requirements.yml']],
    ['a dropped pin', { ...tasks, ...pond('1.0.0') }, { 'requirements.yml': '' }, ['../requirements.yml']],
    ['a pin above its own', { ...tasks, ...ownPin, ...pond('1.0.0') }, pond('2.0.0'), ['../requirements.yml']],
    [
      'a role',
      { 'site/a.yml': '- hosts: a\n  roles: [acme.reed]\n', ...role('1.0.0') },
      role('2.0.0'),
      ['../requirements.yml'],
    ],
    ['Ansible itself', { ...tasks, ...core('2.15.0') }, core('2.19.0'), ['../requirements.txt']],
    [
      'a root that calls it',
      { ...inner, ...calling, ...provider('1.0.0', undefined, 'prod') },
      provider('2.0.0', undefined, 'prod'),
      ['../prod/main.tf'],
    ],
    [
      'the lock file of such a root',
      { ...inner, ...calling, ...provider('>= 1.0', '1.0.0', 'prod') },
      provider('>= 1.0', '2.0.0', 'prod'),
      ['../prod/.terraform.lock.hcl'],
    ],
    [
      'a root that does not call it',
      { ...inner, ...provider('1.0.0', undefined, 'prod') },
      provider('2.0.0', undefined, 'prod'),
      [],
    ],
    [
      'a pin for its short names',
      { 'site/a.yml': '- hosts: a\n  collections: [acme.pond]\n  tasks: [pump: {}]\n', ...pond('1.0.0') },
      pond('2.0.0'),
      ['../requirements.yml'],
    ],
    [
      'a pin for a role that it runs',
      {
        'site/a.yml': '- hosts: a\n  roles: [../web]\n',
        'web/tasks/main.yml': '- acme.pond.pump:\n',
        ...pond('1.0.0'),
      },
      pond('2.0.0'),
      ['../requirements.yml'],
    ],
    ['no pin anywhere', tasks, { 'README.md': 'Hello' }, []],
    ['the pin of something else', { ...tasks, ...role('1.0.0') }, role('2.0.0'), []],
    [
      'a pin beside its own',
      { ...tasks, ...ownPin, ...pond('1.0.0', 'shop/requirements.yml') },
      pond('2.0.0', 'shop/requirements.yml'),
      [],
    ],
    ['a broken file beside it', tasks, BROKEN_TF, []],
    ['a version file above it that breaks', tasks, { 'requirements.yml': 'collections: [' }, ['../requirements.yml']],
  ])('with %s', async (_, before, after, files) => {
    const { complete, unreadFiles, base } = await checkSite(before, after);
    expect([complete, unreadFiles.map(({ file }) => file)]).toEqual([files.length === 0, files]);
    for (const name of base?.unchanged ?? []) expect(JSON.stringify(unreadFiles)).not.toContain(`of ${name} `);
  });

  test('depends on the pins outside it, so that the app watches them', async () => {
    const { project } = await checkSite({ ...tasks, ...pond('1.0.0') }, {});
    expect(watchedPaths(project)).toContain(path.join(project, '../requirements.yml'));
  });

  test('is told of what it does not pin', async () => {
    expect(scopeWords(await checkSite(tasks, {})).slice(1)).toEqual(['Not pinned in the project: acme.pond.']);
  });

  test('is checked once the user gives the range', async () => {
    const range = { from: { 'acme.pond': '1.0.0' }, to: { 'acme.pond': '2.0.0' } };
    const report = await checkSite({ ...tasks, ...pond('1.0.0') }, pond('2.0.0'), range);
    expect([rangesOf(report), report.unreadFiles]).toEqual([['1.0.0 2.0.0'], []]);
  });
});
