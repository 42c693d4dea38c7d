/** What a module's own files, and a provider's schema or pages, add to the notes. */

import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { effectsOf, impactOf } from '../../support/impact.ts';

function repositoryOf(before: Files, after: Files, news = '- A fix.') {
  const repository = tempRepository();
  repository.commit({ ...before, 'CHANGELOG.md': '## 1.0.0\n- First.' }, { tag: 'v1.0.0' });
  repository.run('rm', '-r', '.');
  repository.commit({ ...after, 'CHANGELOG.md': `## 2.0.0\n${news}\n## 1.0.0\n- First.` }, { tag: 'v2.0.0' });
  return repository.folder;
}

describe('a module', () => {
  const variable = (name: string, body = 'default = 1') => `variable "${name}" {\n${body}\n}\n`;
  const nested = (size: number) =>
    variable('valve', `type = object({ size = optional(number, ${size}) })\ndefault = null`);
  const output = 'output "level" { value = 1 }\n';
  const OLD = { 'main.tf': variable('flow') + nested(1) + output, 'modules/gate/main.tf': variable('width') };
  const call = (body = '', subdir = '') =>
    `module "a" {\n  source = "acme/pond/aws${subdir}"\n  version = "1.0.0"\n${body}\n}\n`;

  test.each([
    ['a folder that is gone', call('', '//modules/gate'), { 'main.tf': OLD['main.tf'] }, ['fails 1']],
    ['a variable that is gone', call('flow = 2'), { 'main.tf': nested(1) + output }, ['fails 4']],
    [
      'an output that is gone',
      `${call()}output "a" { value = module.a.level }`,
      { 'main.tf': variable('flow') + nested(1) },
      ['fails 6'],
    ],
    [
      'an output that is gone, read through locals',
      `${call()}locals {\na = module.a\nb = local.a\nc = local.b.level\n}`,
      { 'main.tf': variable('flow') + nested(1) },
      ['fails 9'],
    ],
    ['a new required variable', call(), { 'main.tf': OLD['main.tf'] + variable('depth', '') }, ['fails 1']],
    ['a new default', call(), { 'main.tf': variable('flow', 'default = 2') + nested(1) + output }, ['changes 1']],
    [
      'a new default inside what is set',
      call('valve = {}'),
      { 'main.tf': variable('flow') + nested(2) + output },
      ['changes 4'],
    ],
    ['a new default inside what is not set', call(), { 'main.tf': variable('flow') + nested(2) + output }, []],
    ['a .tofu file that hides its twin', call('flow = 2'), { ...OLD, 'main.tofu': nested(1) + output }, ['fails 4']],
    ['no change', call('flow = 2\ncount = 1'), OLD, []],
  ])('%s', async (_, main, after, expected) => {
    const report = await impactOf({ 'main.tf': main }, { notes: { 'acme/pond/aws': repositoryOf(OLD, after) } });
    expect(effectsOf(report)).toEqual(expected);
    expect(report.complete).toBe(true);
  });
});

describe('a provider', () => {
  const project = (body: string, type = 'pond_pump') => ({
    'main.tf': `resource "${type}" "a" {\n${body}\n}\n`,
    'versions.tf': 'terraform {\n  required_providers { pond = { source = "acme/pond", version = "1.0.0" } }\n}',
  });

  function schemaFile(provider = 'acme/pond') {
    const optional = { type: 'string', optional: true };
    const set = { nested_type: { nesting_mode: 'list', attributes: { name: optional } }, optional: true };
    const resource_schemas = { pond_pump: { block: { attributes: { flow: optional, set } } } };
    const schema = {
      format_version: '1.0',
      provider_schemas: { [`registry.terraform.io/${provider}`]: { resource_schemas } },
    };
    return path.join(tempFolder({ 'schema.json': JSON.stringify(schema) }), 'schema.json');
  }

  const notes = (entry: string) => ({
    pond: tempFolder({ 'CHANGELOG.md': `## 2.0.0\nBREAKING CHANGES:\n\n* ${entry}\n## 1.0.0\n- First.` }),
  });
  const SET = 'resource/pond_pump: `set` is now a list of nested objects instead of blocks';

  test.each([
    ['set {\nname = "a"\n}', SET, ['fails 2']],
    ['set = [{ name = "a" }]', SET, []],
    ['flow = 1', 'resource/pond_pump: `flow_hint` is now `flow`', []],
    ['set = []', 'resource/pond_pump: The `set` block has been updated to a list of nested objects', []],
    ['flow = 1', 'resource/pond_pump: `flow` is now measured in litres', ['unknown 2']],
    ['flow = 1', 'resource/pond_pump: `sluice_width` is now required', []],
    ['colour = 1', 'resource/pond_weir: Hums', ['fails 2']],
    [
      '}\noutput "a" {\nvalue = pond_pump.a.flow',
      'resource/pond_pump: `flow` is now rendered in capitals',
      ['unknown 4'],
    ],
  ])('with its schema, %j and "%s" give %j', async (body, entry, expected) => {
    expect(effectsOf(await impactOf(project(body), { notes: notes(entry), schemas: [schemaFile()] }))).toEqual(
      expected,
    );
  });

  test('the notes alone tell a block from an attribute', async () => {
    expect(effectsOf(await impactOf(project('set {}'), { notes: notes(SET) }))).toEqual(['fails 2']);
    const report = await impactOf(project('set = []'), { notes: notes(SET) });
    expect(report).toMatchObject({
      complete: true,
      dependencies: [{ interface: 'none', findings: [] }, { name: 'terraform' }],
    });
  });

  test('a schema is checked even with no notes, and the result is incomplete', async () => {
    const report = await impactOf(project('', 'pond_weir'), { schemas: [schemaFile()] });
    expect(effectsOf(report)).toEqual(['fails 1']);
    expect(report.dependencies[0]).toMatchObject({ complete: false, interface: 'target', notChecked: undefined });
  });

  test("refuses another provider's schema", async () => {
    await expect(impactOf(project(''), { schemas: [schemaFile('acme/lake')] })).rejects.toThrow(
      'describes no provider',
    );
  });

  const written = (...names: string[]) =>
    `# pond_pump\n\n## Argument Reference\n\n${names.map((name) => `* \`${name}\` - (Optional) Words.`).join('\n')}\n`;
  const generated = (note = '') =>
    `# pond_pump (Resource)\n\n${note}\n\n<!-- schema generated by tfplugindocs -->\n## Schema\n\n### Optional\n\n- \`flow\` (Number) Words.\n`;

  test.each([
    ['alone is worth a look', '- A fix.', ['unknown 2']],
    ['with a note fails', '### Changed\n- resource/pond_pump: The `colour` argument has been removed', ['fails 2']],
  ])('an argument that leaves a hand-written page %s', async (_, news, expected) => {
    const page = 'website/docs/r/pump.html.markdown';
    const pond = repositoryOf({ [page]: written('flow', 'colour') }, { [page]: written('flow') }, news);
    expect(effectsOf(await impactOf(project('colour = 1'), { notes: { pond } }))).toEqual(expected);
  });

  test('a type whose generated page is gone fails, with its new name', async () => {
    const news = '### Removed\n- resource/pond_pump: This resource has been renamed to `pond_lift`';
    const pond = repositoryOf(
      { 'docs/resources/pump.md': generated() },
      { 'docs/resources/lift.md': generated() },
      news,
    );
    const { dependencies } = await impactOf(project(''), { notes: { pond } });
    expect(dependencies[0]?.findings).toMatchObject([
      { effect: 'fails', replacement: 'pond_lift', evidence: [{ type: 'entry' }, { type: 'interface' }] },
    ]);
  });
});
