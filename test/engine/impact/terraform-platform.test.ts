/** Terraform and OpenTofu as dependencies. */

import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { effectsOf, impactOf } from '../../support/impact.ts';

const changelog = (newer: string, older = '* Tidier output.') =>
  `## 1.3.0\nUPGRADE NOTES:\n\n${newer}\n\n## 1.2.0\nUPGRADE NOTES:\n\n${older}\n\n## 1.1.0\n* First.\n`;
const backend = (body: string, type = 's3') => `terraform {\n  backend "${type}" {\n${body}\n  }\n}\n`;

function upgrade(project: Files | string, notes = changelog('* Tidier errors.'), name = 'terraform', to = '1.3.0') {
  const files = typeof project === 'string' ? { 'main.tf': project, [`.${name}-version`]: '1.1.0\n' } : project;
  return impactOf(files, { to: { [name]: to }, notes: { [name]: tempFolder({ 'CHANGELOG.md': notes }) } });
}

describe('notes', () => {
  test.each([
    'backend/s3: The `role_arn` argument has been removed. Use `assume_role.role_arn` instead.',
    'Backend/S3: Removes the top-level `role_arn` and `session_name` attributes.',
    'In the `s3` backend the `role_arn` config argument, which was deprecated long ago, is now removed.',
    '`role_arn` is no longer available for the S3 backend.',
    'BREAKING CHANGE - `role_arn` field has been removed from the S3 backend configuration.',
    'The `s3` state storage backend has new settings:\n    * `role_arn` is removed in favor of `assume_role`.',
  ])('%s', async (entry) => {
    const notes = changelog(`* ${entry}`);
    expect(effectsOf(await upgrade(backend('role_arn = "a"'), notes))).toEqual(['fails 3']);
    expect(effectsOf(await upgrade(backend('assume_role = { role_arn = "a" }'), notes))).toEqual([]);
    const other = await upgrade(backend('role_arn = "a"', 'gcs'), notes);
    expect(other.complete).toBe(true);
    expect(other.dependencies[0]?.findings.map(({ text }) => text)).toEqual(['Tidier output.']);
  });

  const INDIRECT = '* backend/oss: Removes deprecated attributes for proxies. Must use the `proxy` block';
  const DEPRECATIONS = `* The OSS backend is set up differently:
    * Relays now belong to a nested block \`proxy\`. The arguments \`relay_host\` and \`relay_port\` are deprecated.
    * The \`old_style\` argument is deprecated in favor of \`new_style\`.`;

  test('a removal that names no argument takes them from the deprecation with the same replacement', async () => {
    const project = backend('relay_host = "a"\nold_style = true\nbucket = "b"', 'oss');
    const notes = changelog(INDIRECT, DEPRECATIONS);
    expect(effectsOf(await upgrade(project, notes))).toEqual(['fails 3', 'warns 4']);
    const moved = await upgrade(backend('proxy = { relay_host = "a" }', 'oss'), notes);
    expect([effectsOf(moved), moved.dependencies[0]?.ruledOut.length]).toEqual([[], 2]);
    expect(effectsOf(await upgrade(project, notes, 'terraform', '1.2.0'))).toEqual(['warns 3', 'warns 4']);
    expect(effectsOf(await upgrade({ 'main.tf': project, '.terraform-version': '1.3.0' }, notes))).toContain('fails 3');
  });

  test('with no such deprecation, it is to be checked', async () => {
    expect(effectsOf(await upgrade(backend('relay_host = "a"', 'oss'), changelog(INDIRECT)))).toEqual(['unknown 2']);
  });

  test.each([
    ['The following backends, which were deprecated, have now been removed: `pond`, `lake`.', backend('', 'lake'), 2],
    ['The `pond` backend has been removed.', 'data "terraform_remote_state" "a" {\nbackend = "pond"\n}', 1],
    ['The `list` and `map` functions are now removed.', 'variable "a" { type = map(any) }\nlocals { a = list(1) }', 2],
    [
      'Vendor provisioners (cook, baker, and salt-free) have been removed.',
      'resource "terraform_data" "a" {\nprovisioner "salt-free" {}\n}',
      2,
    ],
    [
      'provisioner/file: The `mode` argument was removed.',
      'resource "terraform_data" "a" {\nprovisioner "file" {\nmode = 1\n}\n}',
      3,
    ],
  ])('%s', async (entry, project, line) => {
    expect(effectsOf(await upgrade(project, changelog(`* ${entry}`)))).toEqual([`fails ${line}`]);
  });

  test('arguments that have moved and are deprecated warn, and their new block does not', async () => {
    const notes = changelog(
      '* backend/s3: Relays were moved into a nested block - `proxy`. This deprecates the argument `relay`.',
    );
    expect(effectsOf(await upgrade(backend('relay = "a"\nproxy = {}'), notes))).toEqual(['warns 3']);
  });

  test('the old name of a backend is not the backend', async () => {
    const notes = changelog('* The legacy backend name `azure` has been removed.');
    expect(effectsOf(await upgrade(backend('key = "a"', 'azurerm'), notes))).toEqual([]);
  });

  test('an argument that comes back is not said to fail', async () => {
    const notes = changelog(
      '* Nothing.\n\nENHANCEMENTS:\n\n* backend/s3: Adds `skip_it`.',
      '* backend/s3: `skip_it` is removed.',
    );
    expect(effectsOf(await upgrade(backend('skip_it = true'), notes))).toEqual(['unknown 3']);
  });

  test('a backend that is configured from outside', async () => {
    const notes = changelog('* backend/s3: The `role_arn` argument has been removed.');
    expect(effectsOf(await upgrade(backend(''), notes))).toEqual(['unknown 2']);
    const files = {
      'main.tf': backend(''),
      'env/prod.s3.tfbackend': 'role_arn = "a"\n',
      '.terraform-version': '1.1.0',
    };
    expect(effectsOf(await upgrade(files, notes))).toEqual(['fails 1']);
    const plain = {
      'main.tf': backend('key = "a"'),
      'prod.conf': 'bucket = "b"\nrole_arn = "a"',
      'web.conf': 'server {',
    };
    expect(effectsOf(await upgrade(plain, notes))).toEqual(['fails 2']);
    expect((await upgrade('data "terraform_remote_state" "a" { backend = var.a }', notes)).complete).toBe(false);
  });

  test("the guide at a minor version's tag is read, with its tables", async () => {
    const repository = tempRepository();
    const guide =
      '# Upgrading to Terraform v1.3\n\n## S3 Backend\n\n### Tidying\n\n| Removed | Use |\n| --- | --- |\n| `old_key` | `keys.old` |\n';
    repository.commit({ 'website/docs/language/upgrade-guides/index.mdx': guide }, { tag: 'v1.3.0' });
    repository.run('rm', '-r', 'website');
    repository.commit({ 'CHANGELOG.md': changelog('* Tidier errors.') });
    const request = {
      from: { terraform: '1.2.0' },
      to: { terraform: '1.3.0' },
      notes: { terraform: repository.folder },
    };
    const report = await impactOf({ 'main.tf': backend('old_key = 1') }, request);
    expect(report.dependencies[0]?.findings[0]).toMatchObject({ effect: 'fails', replacement: 'keys.old' });
  });
});

describe('versions', () => {
  const requires = (constraint: string) => `terraform {\n  required_version = "${constraint}"\n}\n`;

  test.each([
    [{ '.terraform-version': '\ufeffv1.2.0\r\n' }, '1.2.0', 'from .terraform-version'],
    [{ '.tool-versions': 'nodejs 20.1.0\nterraform 1.2.0 1.1.0 # both\n' }, '1.2.0', 'from .tool-versions'],
    [{ '.terraform-version': '1.1.0', 'live/.terraform-version': '1.2.0' }, '1.2.0', 'from .terraform-version'],
    [{ '.terraform-version': 'latest' }, '1.1.0', 'the lowest that >= 1.1 allows, as no version file pins it'],
  ])('%j', async (files, from, fromBasis) => {
    const report = await upgrade({ 'live/main.tf': requires('>= 1.1'), ...files });
    expect(report.dependencies).toMatchObject([{ name: 'terraform', from, fromBasis }]);
  });

  test("a pin above the project's folder counts inside the repository", async () => {
    const repository = tempRepository();
    repository.commit({ 'live/main.tf': '', '.opentofu-version': '1.2.0' });
    const report = await impactOf(path.join(repository.folder, 'live'));
    expect(report).toMatchObject({ complete: true, dependencies: [{ name: 'opentofu', from: '1.2.0', findings: [] }] });
    expect(report.dependencies[0]?.notCompared).toMatch(/Name a target/);
  });

  test('with no version named it starts at 1.0.0, and still finds what went before', async () => {
    const notes = `${changelog('* Tidier errors.')}## 1.0.0\n* Stable.\n## 0.15.0\n* The \`list\` function is removed.\n`;
    const report = await upgrade({ 'main.tf': 'locals { a = list(1) }' }, notes);
    expect([report.dependencies[0]?.from, effectsOf(report)]).toEqual(['1.0.0', ['fails 1']]);
  });

  test('required_version excludes the target, with or without notes', async () => {
    expect(effectsOf(await upgrade(requires('~> 1.1.0')))).toEqual(['fails 2']);
    expect(effectsOf(await upgrade(requires('~> 1.1')))).toEqual([]);
    const report = await impactOf({ 'main.tf': requires('< 1.3') }, { to: { terraform: '1.3.0' } });
    expect([effectsOf(report), report.complete]).toEqual([['fails 2'], false]);
  });

  test.each([
    ['main.tf', '1.11.0', ['fails 2']],
    ['main.tf', '1.12.0', []],
    ['main.tofu', '1.12.0', ['fails 2']],
  ])('OpenTofu and the required_version in %s, at %s', async (file, opentofu, expected) => {
    expect(effectsOf(await impactOf({ [file]: requires('< 1.6') }, { to: { opentofu } }))).toEqual(expected);
  });

  test('a pin that changed since the base is an upgrade', async () => {
    const repository = tempRepository();
    repository.commit({ 'main.tf': backend('role_arn = "a"'), '.terraform-version': '1.1.0' }, { tag: 'base' });
    repository.commit({ '.terraform-version': '1.3.0' });
    const notes = { terraform: tempFolder({ 'CHANGELOG.md': changelog('* backend/s3: `role_arn` is removed.') }) };
    const report = await impactOf(repository.folder, { base: 'base', notes });
    expect([report.dependencies, effectsOf(report)]).toMatchObject([[{ from: '1.1.0', to: '1.3.0' }], ['fails 3']]);
  });
});
