import path from 'node:path';
import { expect, test } from 'vitest';
import { scanTerraform } from '../../../engine/ecosystems/terraform/scan.ts';
import { scanProject } from '../../../engine/project/scan-project.ts';
import { tempFolder, testSettings, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { effectsOf, impactOf } from '../../support/impact.ts';

const SOURCE = 'terraform { source = "tfr:///acme/weir/pond?version=1.0.0" }\n';
const INCLUDE = 'include "root" { path = find_in_parent_folders("root.hcl") }\n';

async function scan(files: Files, folder = '') {
  const { results, unread } = await scanProject(
    path.join(tempFolder(files), folder),
    [scanTerraform],
    testSettings(),
    {},
  );
  const dependency = (type: string) => results[0].dependencies.find((each) => each.type === type);
  const inputs = dependency('module')?.scopes[0]?.uses[0]?.options.map(({ file, path }) => `${file} ${path}`);
  return { dependency, inputs, unread };
}

test.each([
  [
    'tfr:///acme/weir/pond//modules/gate?version=1.2.0',
    'acme/weir/pond',
    { constraints: ['1.2.0'], uses: [{ subdir: 'modules/gate' }] },
  ],
  ['tfr://hub.example.org/acme/weir/pond?version=1.2.0', 'hub.example.org/acme/weir/pond', { constraints: ['1.2.0'] }],
  ['git::git@example.org:acme/weir.git//gate?ref=v1.2.0', 'example.org/acme/weir', { ref: 'v1.2.0' }],
])('the source %s', async (source, name, scope) => {
  const { dependency, unread } = await scan({
    'terragrunt.hcl': `\ufeffterraform {\r\n  source = "${source}"\r\n}\r\n`,
  });
  expect([dependency('module'), unread]).toMatchObject([{ name, scopes: [scope] }, []]);
});

test.each([
  '../../modules//weir',
  '${get_parent_terragrunt_dir()}/../modules//weir',
  '${get_terragrunt_dir()}/../../modules/weir',
])("the local source %s has the unit's locked providers", async (source) => {
  const files = {
    'live/root.hcl': `terraform { source = "${source}" }`,
    'live/a/terragrunt.hcl': INCLUDE,
    'live/a/.terraform.lock.hcl': 'provider "registry.terraform.io/hashicorp/pond" { version = "1.1.0" }',
    'modules/weir/main.tf': 'resource "pond_pump" "a" {}',
  };
  const { dependency, unread } = await scan(files, 'live/a');
  expect(unread).toEqual([]);
  expect(dependency('provider')?.scopes).toMatchObject([
    { installed: { version: '1.1.0' }, uses: [{ name: 'pond_pump' }] },
  ]);
});

test('includes, locals and the files that they read are worked out', async () => {
  const { dependency, inputs, unread } = await scan({
    'terragrunt.hcl': `locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }
inputs = merge(
  local.env.locals, # one, two)
  yamldecode(file("\${get_terragrunt_dir()}/more.yaml")),
  { owner = get_env("A", "}") },
)`,
    'common/weir.hcl': 'locals { base = "tfr:///acme/weir/pond" }\ninputs = { size = 1, flow = 1 }',
    'prod/env.hcl': 'locals { stage = "prod" }',
    'prod/weir/more.yaml': 'depth: 3',
    'prod/weir/terragrunt.hcl': `include "root" { path = find_in_parent_folders() }
include "weir" {
  path = "\${dirname(find_in_parent_folders())}/common/weir.hcl"
  expose = true
}
locals { versions = { weir = "1.2.0" } }
terraform { source = "\${include.weir.locals.base}?version=\${local.versions["weir"]}" }
inputs = { flow = 2 }`,
  });
  expect([dependency('module')?.scopes, unread]).toMatchObject([[{ constraints: ['1.2.0'] }], []]);
  expect(inputs?.toSorted()).toEqual([
    'common/weir.hcl size',
    'prod/env.hcl stage',
    'prod/weir/more.yaml depth',
    'prod/weir/terragrunt.hcl flow',
    'terragrunt.hcl owner',
  ]);
});

test.each([
  ['terraform { source = "tfr:///acme/weir/pond?version=${get_env("V", "1.0.0")}" }', /known only at run time/],
  ['locals { a = "${local.a}x" }\nterraform { source = local.a }', /known only at run time/],
  [`${SOURCE}inputs = merge({ a = 1 }, jsondecode(run_cmd("hunter2")))`, /inputs are known only at run time/],
  [`${SOURCE}inputs = true ? { a = 1 } : {}`, /inputs are known only at run time/],
  [`${SOURCE}inputs = { (local.a) = 1 }`, /inputs are known only at run time/],
  [`${SOURCE}inputs = { for a in local.b : a => 1 }`, /inputs are known only at run time/],
  [SOURCE + INCLUDE, /includes could not be found/],
  ['include { path = "terragrunt.hcl" }', /includes could not be found/],
  [`${SOURCE}inputs = {`, /Not valid HCL/],
  [`${SOURCE}generate "a" {\npath = "a.tf"\ncontents = run_cmd("hunter2")\n}`, /generates/],
  [`${SOURCE}generate = run_cmd("a")`, /generates/],
  [`${SOURCE}remote_state = run_cmd("a")`, /backend/],
  ['terraform { source = "../gone" }', /not found/],
])('%j is not checked', async (text, reason) => {
  const { unread } = await scan({ 'a/terragrunt.hcl': text });
  expect(unread).toContainEqual(expect.objectContaining({ reason: expect.stringMatching(reason) }));
  expect(JSON.stringify(unread)).not.toContain('hunter2');
});

test('remote_state and generated files are read', async () => {
  const { dependency, unread } = await scan({
    'root.hcl': `remote_state {
  backend = "s3"
  config = { role_arn = get_env("A") }
}
generate "provider" {
  path = "provider.tf"
  contents = <<-EOF
    provider "pond" {
      zone = "\${get_env("Z")}"
      tags = \${jsonencode({})}
    }
  EOF
}`,
    'a/terragrunt.hcl': INCLUDE + SOURCE,
  });
  expect(unread).toEqual([]);
  expect(dependency('platform')?.scopes[0]?.uses).toMatchObject([
    { name: 's3', options: [{ path: 'role_arn', line: 3 }] },
  ]);
  expect(dependency('provider')?.scopes[0]?.uses).toMatchObject([
    { file: 'root.hcl', options: [{ line: 9 }, { line: 10 }] },
  ]);
});

test('a generated file may be the text of another, beside the file that names it', async () => {
  const { dependency, unread } = await scan({
    'root.hcl': 'generate "a" {\npath = "a.tf"\ncontents = file("pond.txt")\n}',
    'pond.txt': 'provider "pond" {}',
    'a/terragrunt.hcl': INCLUDE + SOURCE,
  });
  expect([dependency('provider')?.scopes, unread]).toMatchObject([[{ key: 'a', uses: [{ file: 'pond.txt' }] }], []]);
});

test("an attribute that a variable's type has lost is dropped, not refused", async () => {
  const repository = tempRepository();
  const valve = (type: string) => `variable "valve" { type = object({ ${type} = optional(number) }) }`;
  repository.commit({ 'main.tf': valve('size'), 'CHANGELOG.md': '## 1.0.0\n- First.' }, { tag: 'v1.0.0' });
  const changelog = '## 2.0.0\nBREAKING CHANGES:\n\n- Removed `valve.size`.\n## 1.0.0\n- First.';
  repository.commit({ 'main.tf': valve('bore'), 'CHANGELOG.md': changelog }, { tag: 'v2.0.0' });
  const project = { 'terragrunt.hcl': `${SOURCE}inputs = { valve = { size = 1 } }` };
  expect(effectsOf(await impactOf(project, { notes: { 'acme/weir/pond': repository.folder } }))).toEqual(['changes 2']);
});

test('an input with no variable is ignored, not refused', async () => {
  const repository = tempRepository();
  const old = 'variable "flow" { default = 1 }\nvariable "secret" {}\noutput "level" { value = 1 }';
  repository.commit({ 'main.tf': old, 'CHANGELOG.md': '## 1.0.0\n- First.' }, { tag: 'v1.0.0' });
  const changelog = '## 2.0.0\n- A fix.\n## 1.0.0\n- First.';
  repository.commit(
    { 'main.tf': 'variable "secret" {}\nvariable "depth" {}', 'CHANGELOG.md': changelog },
    { tag: 'v2.0.0' },
  );
  const project = {
    'a/terragrunt.hcl': `${SOURCE}inputs = {\n  flow = 2\n  never_there = 1\n}`,
    'b/main.tf': '',
    'b/terragrunt.hcl': 'dependency "a" { config_path = "../a" }\n\n\n\ninputs = { a = dependency.a.outputs.level }',
  };
  const report = await impactOf(project, { notes: { 'acme/weir/pond': repository.folder } });
  expect([effectsOf(report), report.complete]).toEqual([['changes 3', 'fails 1', 'fails 5'], true]);
});
