import { expect, test } from 'vitest';
import { fixable, POND_PROVIDER, providerUpgrade } from '../../support/fixes.ts';
import { tempRepository } from '../../support/git.ts';

const resource = (body: string, type = 'pond_pump') => `resource "${type}" "a" {${body}\n}\n`;

async function fixed(main: string, upgrade = providerUpgrade(), files: object = POND_PROVIDER) {
  const project = fixable({ ...files, 'main.tf': main }, upgrade);
  const { advice, refused } = await project.fixAll();
  expect(refused).toEqual([]);
  expect((await project.propose()).fixes, 'a second run').toEqual([]);
  return { advice, text: project.read('main.tf') };
}

test.each([
  [
    'nested blocks, as objects',
    `
  login { # ours
    exec {
      command = "a"
    }
  }`,
    `
  login = { # ours
    exec = {
      command = "a"
    }
  }`,
  ],
  [
    'scattered blocks, as one list with their comments',
    `
  # First.
  set {
    name = "a"
  } # After.

  # A heading.

  set { name = "b" }

  flow = 1

  // Last.
  set {
    value = <<EOT
  set {
EOT
  }`,
    `
  set = [
    # First.
    {
      name = "a"
    }, # After.
    # A heading.

    { name = "b" },
    // Last.
    {
      value = <<EOT
  set {
EOT
    },
  ]

  flow = 1`,
  ],
  [
    'a dynamic block, as a for expression',
    `
  dynamic "set" {
    for_each = var.on ? var.all : {}
    iterator = it

    content {
      name  = "it.key is \${it.key}"
      value = it.value.text # it.value
    }
  }`,
    `
  set = [
    for it_key, it_value in var.on ? var.all : {} : {
      name  = "it.key is \${it_key}"
      value = it_value.text # it.value
    }
  ]`,
  ],
  [
    'plain and dynamic blocks, in their order',
    `
  dynamic "set" {
    for_each = var.all
    content {
      name = set.value
    }
  }
  set {
    name = "a"
  }`,
    `
  set = concat(
    [
      for set_value in var.all : {
        name = set_value
      }
    ],
    [
      {
        name = "a"
      },
    ],
  )`,
  ],
])('writes %s', async (_, before, after) => {
  expect((await fixed(resource(before))).text).toBe(resource(after));
  const windows = (text: string) => resource(text).replaceAll('\n', '\r\n');
  expect((await fixed(windows(before))).text).toBe(windows(after));
});

test('converts the blocks of an override file apart from those that it overrides', async () => {
  const files = {
    ...POND_PROVIDER,
    'main.tf': resource('\n  login {}'),
    'override.tf': resource('\n\n  login { host = 1 }'),
  };
  const project = fixable(files, providerUpgrade());
  await project.fixAll();
  expect([project.read('main.tf'), project.read('override.tf')]).toEqual([
    resource('\n  login = {}'),
    resource('\n\n  login = { host = 1 }'),
  ]);
});

test.each([
  ['two blocks for one object', resource('\nlogin {}\nlogin {}'), 'several blocks'],
  ['a block with an option that an object would drop', resource('\nlogin {\nport = 1\n}'), 'does not have'],
  [
    'an iterator that is used whole',
    resource('\ndynamic "set" {\nfor_each = []\ncontent {\nname = f(set)\n}\n}'),
    'for expression',
  ],
  ['a resource whose type was renamed', resource('', 'pond_spout'), 'The state refers to its type'],
])('leaves %s, and says what to do', async (_, main, words) => {
  const { text, advice } = await fixed(main);
  expect(text).toBe(main);
  expect(advice).toContain(words);
});

test.each([
  ['bool', 'true', 'false', '', 'true'],
  ['string', '"1"', '"2"', '', '"1"'],
  ['list(string)', '["a"]', '[]', '', '["a"]'],
  ['map(number)', '{ a = 1 }', '{}', '', '{ "a" = 1 }'],
  ['any', '"1"', '2', '', undefined],
  ['string', '"$${file(1)}"', '"b"', '', undefined],
  ['bool', 'true', 'false', '  flow = null\n', undefined],
])("writes a module's old default of type %s, %s, where that is sure", async (type, before, after, more, written) => {
  const repository = tempRepository();
  for (const [version, value] of [
    ['1.0.0', before],
    ['2.0.0', after],
  ]) {
    const variable = `variable "flow" {\ntype = ${type}\ndefault = ${value}\n}\n`;
    repository.commit({ 'main.tf': variable, 'CHANGELOG.md': `## ${version}\n- A fix.` }, { tag: `v${version}` });
  }
  const call = (rest: string) =>
    `module "a" {\n  source  = "acme/pond/aws"\n  version = "1.0.0" # ours\n${more}${rest}}\n`;
  const { text } = await fixed(call(''), { notes: { 'acme/pond/aws': repository.folder } }, {});
  expect(text).toBe(call(written ? `\n  flow = ${written}\n` : ''));
});
