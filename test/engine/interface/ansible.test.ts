import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { ansibleInterface } from '../../../engine/ecosystems/ansible/interface/from-files.ts';
import { comparePackages } from '../../../engine/interface/compare-packages.ts';
import { folderTree } from '../../../engine/sources/folder-tree.ts';
import { checkOptions } from '../../../parsers/interface/check.ts';
import { LIMITS } from '../../../parsers/limits.ts';
import { filesBeside } from '../../support/collections-beside.ts';
import { tempFolder, type Files } from '../../support/folders.ts';

const plugin = (yaml: string, code = '') => `DOCUMENTATION = r'''\n${yaml}\n'''\n${code}`;
const fragment = (yaml: string, name = 'DOCUMENTATION') =>
  `class ModuleDocFragment:\n    ${name} = '''\n${yaml}\n'''\n`;
const manifest = (name: string, version: string, dependencies = {}) =>
  JSON.stringify({ collection_info: { namespace: 'acme', name, version, dependencies } });

async function open(files: Files, others: Files = {}) {
  const own = Object.entries({ 'MANIFEST.json': manifest('tea', '1.0.0', { 'acme.base': '>=2.0.0' }), ...files });
  const root = tempFolder({ ...others, ...Object.fromEntries(own.map(([file, text]) => [`acme/tea/${file}`, text])) });
  const folder = path.join(root, 'acme/tea');
  return (await ansibleInterface(folderTree(folder), filesBeside(folder)))!;
}

const brew = { type: 'modules', name: 'brew' };
const lookUp = async (text: Files[string], files: Files = {}, others: Files = {}) =>
  (await open({ 'plugins/modules/brew.py': text, ...files }, others)).subject(brew);
const withOptions = (options: object[]) => ({ status: 'found', subject: { options } });

describe('documentation', () => {
  it.each([
    `DOCUMENTATION = r"""\noptions:\n  cup: {default: a}\n"""`,
    `DOCUMENTATION: str = u'''\noptions:\n  cup: {default: \\x61}\n'''  # it's text`,
    `DOCUMENTATION = '''\\\noptions:\n  cup: {default: a}'''`,
    `DOCUMENTATION = (\n  'options:\\n'\n  "  cup: {default: a}"\n)`,
    `HEAD = 'options:\\n'\nDOCUMENTATION = HEAD + \\\n  '  cup: '\nDOCUMENTATION += '{default: a}'`,
    `\uFEFFDOCUMENTATION = '''\r\noptions:\r\n  cup: {default: a}\r\n'''\r\n`,
    `DOCUMENTATION = f'''\nrequirements:\n  - tea >= {LEAST}\noptions:\n  cup: {{default: a}}\n'''`,
    `DOCUMENTATION = 'options: {cup: {default: a}}'\nEXAMPLES = """\nDOCUMENTATION = 'options: {}'\n"""`,
  ])('is read from %j', async (text) => {
    expect(await lookUp(text)).toMatchObject(withOptions([{ name: 'cup', default: 'a' }]));
  });

  it('is read from beside a PowerShell module or a filter', async () => {
    const yaml = 'DOCUMENTATION: {options: {cup: {required: yes}}}\nRETURN: {heat: {type: int}}';
    const tea = await open({
      'plugins/modules/brew.ps1': '#!powershell',
      'plugins/modules/brew.yml': yaml,
      'plugins/filter/all.py': "def filters(): return {'steep': steep, 'pour': pour}",
      'plugins/filter/steep.yaml': yaml,
    });
    expect(await tea.subjects()).toEqual([brew, { type: 'filter', name: 'steep' }]);
    expect(await tea.subject(brew)).toMatchObject({
      subject: { options: [{ required: true }], outputs: [{ name: 'heat' }] },
    });
    const status = async (name: string) => (await tea.subject({ type: 'filter', name })).status;
    expect(await Promise.all(['steep', 'pour', 'stir'].map(status))).toEqual(['found', 'undocumented', 'absent']);
  });

  it.each([
    ['bad YAML', plugin('options: [a'), 'Not valid YAML'],
    ['a computed text', 'DOCUMENTATION = make()', 'computed'],
    ['a computed default', "DOCUMENTATION = f'options: {{cup: {{default: {CUP}}}}}'", 'computed'],
    ['a file that is cut off', "DOCUMENTATION = '''\noptions:\n  cup: {}", 'computed'],
    ['options in a list', plugin('options: [cup]'), 'not a mapping'],
    ['a huge file', '#'.repeat(LIMITS.projectFileBytes + 1), 'over the limit'],
    ['a text that multiplies', `A = '${'x'.repeat(1e6)}'\nB = ${'A + '.repeat(1000)}A`, 'over the limit'],
    ['endless brackets', '('.repeat(1000), 'nested past'],
    ['a missing fragment', plugin('extends_documentation_fragment: acme.tea.gone'), 'acme.tea.gone was not found'],
    ['a missing collection', plugin('extends_documentation_fragment: acme.base.auth'), 'acme.base >=2.0.0'],
  ])('with %s leaves that plugin unchecked, and nothing else', async (_, text, reason) => {
    const files = (own: string, other: string) => ({
      'plugins/modules/brew.py': own,
      'plugins/modules/pour.py': plugin(`options: {${other}: {}}`),
    });
    const old = await open(files(plugin('options: {cup: {}}'), 'a'));
    const { changes, unchecked } = await comparePackages(old, await open(files(text, 'b')));
    expect(unchecked).toEqual([{ subject: brew, reason: expect.stringContaining(reason) }]);
    expect(changes.map((change) => `${change.subject.name} ${change.action}`)).toEqual(['pour removed', 'pour added']);
  });

  it('is none where the plugin files are empty, which are still listed', async () => {
    const tea = await open({ 'plugins/modules/brew.py': '', 'plugins/modules/__init__.py': '' });
    expect(await tea.isDocumented()).toBe(false);
    expect(await tea.subjects()).toEqual([brew]);
    expect(await tea.subject({ type: 'modules', name: 'pour' })).toEqual({ status: 'absent' });
    expect(
      await ansibleInterface(folderTree(tempFolder({ 'CHANGELOG.md': '' })), async () => undefined),
    ).toBeUndefined();
  });

  it('marks a module that is free-form, or run through an action plugin', async () => {
    const found = await lookUp(plugin('options: {free_form: {required: true}}'), { 'plugins/action/brew.py': '' });
    expect(found).toMatchObject({ subject: { freeForm: true, actionPlugin: true, options: [] } });
  });
});

describe('fragments', () => {
  const base = (version: string) => ({
    'acme/base/MANIFEST.json': manifest('base', version),
    'acme/base/plugins/doc_fragments/auth.py': fragment('options: {token: {aliases: [key], default: a}}', 'MODULES'),
  });
  const text = plugin('extends_documentation_fragment: [acme.tea.old.modules]\noptions: {token: {default: b}}');
  const runtime = { 'meta/runtime.yml': 'plugin_routing: {doc_fragments: {old: {redirect: acme.base.auth}}}' };

  it('are followed through a redirect into another collection, and overridden key by key', async () => {
    expect(await lookUp(text, runtime, base('2.1.0'))).toMatchObject(withOptions([{ aliases: ['key'], default: 'b' }]));
  });

  it('are not taken from a version that the manifest refuses', async () => {
    expect(await lookUp(text, runtime, base('1.0.0'))).toMatchObject({ reason: expect.stringContaining('is 1.0.0') });
  });

  it.each(['files', 'ansible.builtin.files'])('of core are known without core: %s', async (name) => {
    const options = expect.arrayContaining([expect.objectContaining({ name: 'attributes', aliases: ['attr'] })]);
    expect(await lookUp(plugin(`extends_documentation_fragment: ${name}`))).toMatchObject({ subject: { options } });
  });
});

describe('the argument spec', () => {
  const options =
    'options: {cup: {required: true, default: null}, pot: {type: dict, suboptions: {lid: {required: true}}}}';

  it('corrects the documentation', async () => {
    const code = `
spec = dict(
    cup=dict(type='str', aliases=['mug'], deprecated_aliases=[dict(name='mug', version='2.0.0')]),
    pot={'type': 'dict', 'removed_in_version': '3.0.0'},
    spoon=dict(type='bool'),
)`;
    const found = await lookUp(plugin(options, code));
    expect(found.status === 'found' && found.subject.options).toEqual([
      { name: 'cup', aliases: ['mug'], deprecatedAliases: ['mug'] },
      expect.objectContaining({ open: true, deprecated: { removedIn: '3.0.0' } }),
      { name: 'spoon', certainty: 'inferred' },
    ]);
  });

  it('keeps the arguments of a nested spec apart, even one that holds itself', async () => {
    const code = `inner = dict(cup=dict(type='str'), lid=dict(type='dict', options=inner))\nspec = dict(pot=dict(type='dict', options=inner))`;
    expect(await lookUp(plugin(options, code))).toMatchObject(withOptions([{ required: true }, { name: 'pot' }]));
  });
});

it('reads a role from its argument spec and its defaults', async () => {
  const tea = await open({
    'meta/runtime.yml': 'requires_ansible: ">=2.15"',
    'roles/pot/meta/argument_specs.yml':
      'argument_specs: {main: {options: {a: {required: true}, b: {required: true}}}}',
    'roles/pot/defaults/main.yml': 'b: 1',
    'roles/cup/defaults/main/size.yml': 'c: [x]',
  });
  expect(await tea.subject({ type: 'role', name: 'pot' })).toMatchObject({
    subject: { certainty: 'exact', options: [{ required: true }, { default: '1' }] },
  });
  expect(await tea.subject({ type: 'role', name: 'cup' })).toMatchObject({
    subject: { certainty: 'inferred', options: [{ name: 'c', default: ['x'] }] },
  });
});

it('reads only the subject that is asked for', async () => {
  const tree = folderTree(
    tempFolder({ 'plugins/modules/brew.py': plugin('module: brew'), 'plugins/modules/pour.py': '' }),
  );
  await (await ansibleInterface(tree, async () => undefined))!.subject(brew);
  expect([...tree.consulted].filter((file) => file.endsWith('.py')).map((file) => path.basename(file))).toEqual([
    'brew.py',
  ]);
});

it('is not sure of a return value that is no longer described, and ignores those that any module has', async () => {
  const returning = (yaml: string) => open({ 'plugins/modules/brew.py': plugin('module: brew', `RETURN = '${yaml}'`) });
  const { changes } = await comparePackages(await returning('{a: {}, b: {}, msg: {}}'), await returning('{a: {}}'));
  expect(changes).toMatchObject([{ side: 'output', path: ['b'], action: 'removed', certainty: 'inferred' }]);
});

it.each([
  ['an undocumented return value', '{}', "RETURN = 'a: {}'", { path: 'b', read: true as const }, []],
  ['any key of a free-form module', '{free_form: {}}', '', { path: 'b' }, []],
  ['an unknown key beside a command', '{free_form: {}, chdir: {}}', '', { path: 'b' }, ['exact']],
  [
    'what the environment may supply',
    '{a: {required: yes, description: Or E(TEA).}, b: {}}',
    '',
    { path: 'b' },
    ['inferred'],
  ],
  [
    'a choice that the code lacks',
    '{a: {choices: [x]}}',
    "s = dict(a=dict(type='str'))",
    { path: 'a', values: ['y'] },
    ['inferred'],
  ],
])('judges %s', async (_, options, code, given, expected) => {
  const found = await lookUp(plugin(`options: ${options}`, code));
  expect(found.status === 'found' && checkOptions(found.subject, [given]).map(({ certainty }) => certainty)).toEqual(
    expected,
  );
});
