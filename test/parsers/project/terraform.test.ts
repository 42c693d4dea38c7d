import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadHclReader } from '../../../engine/project/load-hcl.ts';
import { moduleAt, providerAt } from '../../../parsers/project/terraform/addresses.ts';
import type { HclItem } from '../../../parsers/project/terraform/hcl.ts';
import { linkTerraform } from '../../../parsers/project/terraform/link.ts';
import { scanTerraformFile } from '../../../parsers/project/terraform/scan.ts';

const readHcl = await loadHclReader();

const link = (files: Record<string, string>) =>
  linkTerraform(Object.entries(files).map(([file, text]) => scanTerraformFile(file, text, readHcl)));

function optionsIn(files: Record<string, string>) {
  const { dependencies, unread } = link(files);
  expect(unread).toEqual([]);
  const options = dependencies.flatMap(({ scopes }) =>
    scopes.flatMap(({ uses }) => uses.flatMap((use) => use.options)),
  );
  return options.map(({ path, line, read }) => `${read ? '<' : ''}${path}@${line}`).join(' ');
}

const pump = (body: string) => `resource "pond_pump" "a" {\n${body}\n}\n`;

test.each([
  ['  flow = 3\n  valve {\n    size = "é"\n  }\n  count = 2\n  lid = null', 'flow@2 valve@3 valve.size@4'],
  ['  valve = [{ size = 1 }]\n  lifecycle {\n    prevent_destroy = true\n  }', 'valve@2 valve.size@2'],
  [
    '  dynamic "valve" {\n    for_each = var.a\n    content {\n      size = valve.value\n    }\n  }',
    'valve@2 valve.size@5',
  ],
  ['  tags {\n    "Name" = "a",\n  }', 'tags@2 tags.Name@3'],
  ['  provisioner "local-exec" {\n    command = "echo ${self.outlet}"\n  }', '<outlet@3'],
])('reads the arguments in %j', (body, expected) => {
  expect(optionsIn({ 'main.tf': pump(body) })).toBe(expected);
});

test.each([
  ['pond_pump.a.valve.0.size', '<valve.size@2'],
  ['"${pond_pump.a.*.valve.0.size}"', '<valve.size@2'],
  ['pond_pump.a[count.index].valve[*].size', '<valve.size@2'],
  ['<<-EOT\n  # ${pond_pump.a.outlet}\n  a = pond_pump.a.inlet\n  EOT', '<outlet@3'],
  ['[for pump in pond_pump.a : pump.outlet]', '<outlet@2'],
  ['one(pond_pump.a[*]).outlet', '<outlet@2'],
  ['"pond_pump.a.outlet" # pond_pump.a.inlet', ''],
  ['data.pond_pump.a.outlet', ''],
])('finds what %j reads', (expression, expected) => {
  expect(optionsIn({ 'main.tf': pump(''), 'outputs.tf': `output "a" {\n  value = ${expression}\n}\n` })).toBe(expected);
});

test('reads JSON syntax, and lets a .tofu file hide its twin', () => {
  const json =
    '{\n"resource": {"pond_pump": {"a": {\n"valve": [{"size": 1}]}}},\n"output": {"b": {"value": "${pond_pump.a.outlet}"}}}';
  expect(optionsIn({ 'main.tf.json': json })).toBe('valve@3 valve.size@3 <outlet@4');
  expect(optionsIn({ 'main.tf': pump('old = 1'), 'main.tofu': pump('new = 1') })).toBe('new@2');
});

test('gives each root one version of a provider, with the constraints of all that it calls', () => {
  const { dependencies, requires } = link({
    'live/main.tf':
      'terraform {\n required_version = ">= 1.5"\n required_providers {\n water = { source = "Acme/Pond", version = "~> 2.0", configuration_aliases = [water.b] }\n }\n}\nmodule "a" {\n source = "../shared"\n}\nresource "terraform_data" "a" {}',
    'live/.terraform.lock.hcl': 'provider "registry.terraform.io/acme/pond" {\n version = "2.3.0"\n}',
    'shared/main.tf':
      'terraform {\n required_providers {\n pond = { source = "acme/pond", version = ">= 2.1" }\n lake = "1.0.0"\n }\n}\nresource "pond_pump" "a" {}\nresource "pond_weir" "a" {\n provider = sea.deep\n}',
  });
  expect(requires).toMatchObject([{ constraint: '>= 1.5', line: 2 }]);
  expect(dependencies).toMatchObject([
    {
      name: 'acme/pond',
      scopes: [{ constraints: ['~> 2.0', '>= 2.1'], installed: { version: '2.3.0' }, uses: [{ name: 'pond_pump' }] }],
    },
    { name: 'hashicorp/lake', scopes: [{ constraints: ['1.0.0'], uses: [] }] },
    { name: 'hashicorp/sea', scopes: [{ constraints: [], uses: [{ name: 'pond_weir' }] }] },
  ]);
});

test('works out module calls from locals, overrides and the download list, and says what it cannot', () => {
  const { dependencies, unread } = link({
    'main.tf':
      'locals {\n from = "${var.owner}/pond/aws"\n}\nvariable "owner" {\n default = "acme"\n}\nmodule "a" {\n source = local.from\n version = "1.0.0"\n}\nmodule "b" {\n source = var.unset\n}\nmodule "c" {\n source = "./gone"\n}',
    'a_override.tf': 'module "a" {\n version = "~> 2.0"\n}',
    '.terraform/modules/modules.json':
      '{"Modules": [{"Key": "a", "Version": "2.4.0", "Dir": ".terraform/modules/a/modules/b"}]}',
  });
  expect(dependencies).toMatchObject([
    {
      name: 'acme/pond/aws',
      scopes: [{ constraints: ['~> 2.0'], installed: { version: '2.4.0', folder: '.terraform/modules/a' } }],
    },
  ]);
  expect(unread.map(({ line }) => line)).toEqual([11, 14]);
});

test('does not take a condition between strings for one string', () => {
  const { dependencies, unread } = link({
    'main.tf': 'module "a" {\n source = "x" == var.y ? "./a" : "acme/pond/aws"\n}',
  });
  expect([dependencies, unread]).toMatchObject([[], [{ reason: expect.stringContaining('only at run time') }]]);
});

test('keeps what stands before a syntax error, and reports the error', () => {
  const { dependencies, unread } = link({ 'main.tf': `${pump('flow = 1')}resource "pond_weir" {{ = ` });
  expect(dependencies[0]?.scopes[0]?.uses[0]?.name).toBe('pond_pump');
  expect(unread).toMatchObject([{ file: 'main.tf', line: 4 }]);
});

test.each([
  ['acme/pond/aws//modules/a', 'acme/pond/aws', 'terraform:acme/pond/aws', undefined],
  [
    'hub.example.org/acme/pond/aws',
    'hub.example.org/acme/pond/aws',
    'terraform:hub.example.org/acme/pond/aws',
    undefined,
  ],
  ['github.com/acme/pond?ref=v1.2.0', 'acme/pond', 'https://github.com/acme/pond', 'v1.2.0'],
  [
    'git::https://ops:secret@example.org/acme/pond.git//a?ref=main',
    'example.org/acme/pond',
    'https://example.org/acme/pond',
    'main',
  ],
  ['git@example.org:acme/pond.git', 'example.org/acme/pond', 'https://example.org/acme/pond', undefined],
  ['https://ops:secret@example.org/pond.zip?token=a', 'https://example.org/pond.zip', undefined, undefined],
])('names the module %s', (source, name, address, ref) => {
  expect({ ...moduleAt(source), subdir: undefined }).toEqual({ name, address, ref });
});

test("a provider on OpenTofu's registry has the same name", () => {
  expect(providerAt('registry.opentofu.org/acme/pond')).toEqual({ name: 'acme/pond', address: 'opentofu:acme/pond' });
});

test('a generated file reads back as the same tree, however it is indented', () => {
  type Tree = [name: string, content: string | Tree[]];
  const name = fc.stringMatching(/^k[a-z_]{1,6}$/);
  const value = fc.constantFrom('"é # x"', '12', 'a.b.0.c', '"${a.b}"', 'f(1, "}")', '[1, 2]');
  const { tree } = fc.letrec<{ tree: Tree }>((tie) => ({
    tree: fc.tuple(name, fc.oneof({ maxDepth: 3 }, value, fc.array(tie('tree'), { maxLength: 3 }))),
  }));
  const read = ({ name: key, expression, items }: HclItem): Tree => [key, expression ?? items.map(read)];
  const property = fc.property(fc.array(tree), fc.constantFrom('', '  ', '\t', '# a\n '), (trees, indent) => {
    const write = ([key, content]: Tree): string =>
      indent + (typeof content === 'string' ? `${key} = ${content}\n` : `${key} {\n${content.map(write).join('')}}\n`);
    expect(readHcl(trees.map(write).join('')).items.map(read)).toEqual(trees);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
