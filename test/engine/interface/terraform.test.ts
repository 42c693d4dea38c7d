import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import {
  moduleInterface,
  providerDocsInterface,
  readSchemaFile,
} from '../../../engine/ecosystems/terraform/interface/from-files.ts';
import { comparePackages } from '../../../engine/interface/compare-packages.ts';
import { folderTree } from '../../../engine/sources/folder-tree.ts';
import { tempFolder, type Files } from '../../support/folders.ts';

const root = { type: 'module', name: '' };
const pot = { type: 'resource', name: 'tea_pot' };
const moduleOf = async (files: Files) => (await moduleInterface(folderTree(tempFolder(files))))!;

describe('a module', () => {
  it('has nested optional attributes with their defaults, choices and requirements', async () => {
    const tea = await moduleOf({
      'main.tf': `
terraform {
  required_version = ">= 1.3"
  required_providers {
    cloud = { source = "hashicorp/aws", version = ">= 5.0" }
  }
}
variable "pots" {
  type = map(object({
    size = number # in cups (or mugs
    lid  = optional(object({ tight = optional(bool, true) }), { tight = false })
  }))
  default = null
}
variable "kind" {
  validation {
    condition = contains(["green", "black"], var.kind)
  }
}
variable "note" {
  default = { text = <<-eot
    a }
    eot
  }
}`,
    });
    const lid = { name: 'lid', default: { tight: 'false' }, fields: [{ name: 'tight', default: 'true' }] };
    expect(await tea.subject(root)).toMatchObject({
      subject: {
        options: [
          { name: 'pots', keyed: true, fields: [{ name: 'size', required: true }, lid] },
          { name: 'kind', required: true, choices: ['green', 'black'] },
          { name: 'note', default: { text: 'a }\n' } },
        ],
      },
    });
  });

  it('is compared folder by folder, through JSON and override files', async () => {
    const old = await moduleOf({
      'main.tf': 'variable "a" { default = { x = 1.0 } }\nvariable "b" { default = 1 }\noutput "id" { value = 1 }',
      'modules/lid/main.tf': '',
      'modules/spout/main.tf': 'variable "a" {}',
      'examples/one/main.tf': '',
    });
    const next = await moduleOf({
      'main.tf.json': JSON.stringify({ variable: { a: { default: { x: 1 } }, b: {}, c: {} } }),
      'a_override.tf': 'variable "b" { default = 2 }',
      'modules/spout/main.tf': 'variable "a" {',
    });
    const { changes, unchecked } = await comparePackages(old, next);
    expect(changes.map((change) => `${change.action} ${change.subject.name}${change.path.join('.')}`)).toEqual([
      'default b',
      'required c',
      'removed id',
      'removed modules/lid',
    ]);
    expect(unchecked).toMatchObject([{ reason: expect.stringMatching(/modules\/spout\/main.tf .* syntax error/) }]);
  });

  it('is none where there is no Terraform file', async () => {
    expect(await moduleOf({ 'CHANGELOG.md': '' })).toBeUndefined();
  });
});

describe('a schema file', () => {
  const attributes = {
    id: { type: 'string', computed: true },
    leaves: {
      optional: true,
      nested_type: { nesting_mode: 'list', attributes: { kind: { type: 'string', required: true } } },
    },
    rules: { type: ['set', ['object', { port: 'number' }]], optional: true },
  };
  const block = { attributes, block_types: { lid: { nesting_mode: 'list', min_items: 1, block: {} } } };
  const json = JSON.stringify({
    format_version: '1.0',
    provider_schemas: { 'registry.terraform.io/acme/tea': { resource_schemas: { tea_pot: { block } } } },
  });
  const read = (name: string, content: Files[string]) =>
    readSchemaFile(path.join(tempFolder({ [name]: content }), name));

  it.each([
    ['plain', 's.json', json],
    ['gzipped', 's.json.gz', gzipSync(json)],
    ['as PowerShell redirects it', 's.json', Buffer.from(`\uFEFF${json}\r\n`, 'utf16le')],
  ])('is read %s', async (_, name, content) => {
    const tea = (await read(name, content)).get('acme/tea')!;
    const options = [
      { name: 'leaves', shape: 'attribute', fields: [{ required: true }] },
      { name: 'rules', shape: undefined },
      { name: 'lid', shape: 'block', required: true },
    ];
    expect(await tea.subject(pot)).toMatchObject({ subject: { options, outputs: [{ name: 'id' }, {}, {}, {}] } });
    expect(await tea.subject({ type: 'resource', name: 'constructor' })).toEqual({ status: 'absent' });
  });

  it.each([
    [json.slice(0, 50), 'not valid JSON'],
    ['[]', 'not what `terraform providers schema -json` writes'],
    ['{"format_version":"1.0"}', 'holds no provider'],
  ])('is refused: %s', async (text, message) => {
    await expect(read('s.json', text)).rejects.toThrow(message);
  });
});

describe("a provider's page", () => {
  const read = async (file: string, lines: string[]) =>
    (await providerDocsInterface(folderTree(tempFolder({ [file]: lines.join('\r\n') })), 'acme/tea'))!.subject(pot);
  const generated = (...rows: string[]) => [
    '## Schema',
    '### Optional',
    ...rows,
    '### Read-Only',
    '- `id` (String)',
    '<a id="nestedblock--lid"></a>',
    '### Nested Schema for `lid`',
    'Required:',
    '- `size` (Number)',
  ];
  const lid = '- `lid` (Block List, Max: 1) A lid. (see [below for nested schema](#nestedblock--lid))';
  const heat = '- `heat` (Number, Deprecated) How hot. Defaults to `90`.';

  it('is exact where it is generated', async () => {
    const options = [
      { name: 'heat', default: '90', inferredDefault: true, deprecated: {} },
      { name: 'lid', shape: 'block', fields: [{ name: 'size', required: true }] },
    ];
    expect(await read('docs/resources/pot.md', generated(heat, lid))).toMatchObject({
      subject: { certainty: 'exact', options },
    });
  });

  it('is inferred where the generated text was edited by hand', async () => {
    const found = await read('docs/resources/pot.md', generated(lid, heat));
    expect(found).toMatchObject({ subject: { certainty: 'inferred', open: true } });
    expect(JSON.stringify(found)).not.toContain('shape');
  });

  it('is inferred where it is hand-written', async () => {
    const found = await read('website/docs/r/pot.html.markdown', [
      '## Argument Reference',
      'The following arguments are required:',
      '* `name` - (Required) Its name.',
      '    * `short` - A value that it may have.',
      'The following arguments are optional:',
      '* `lid` - (Optional) See below.',
      '* `tea_leaves` - (Optional, **Deprecated**) See below.',
      'The `lid` block supports:',
      '* `size` - (Required if round) Its size.',
      '### Tea Leaves Configuration Block',
      '* `kind` - (Optional) Defaults to `green`.',
      '## Attribute Reference',
      '* `arn` - Its ARN.',
    ]);
    const options = [
      { name: 'name', required: true },
      { name: 'lid', fields: [{ name: 'size' }] },
      { name: 'tea_leaves', deprecated: {}, fields: [{ name: 'kind', default: 'green' }] },
    ];
    expect(found).toMatchObject({
      subject: { certainty: 'inferred', options, outputs: [{ name: 'arn' }, {}, {}, {}] },
    });
  });
});
