import { expect, test } from 'vitest';
import { parseYaml, yamlAt, yamlItems, yamlText } from '../../parsers/yaml-tree.ts';

test('keeps scalars as text, with their lines and tags', () => {
  const [root] = parseYaml('version: 1.10\nempty:\nlist:\n  - one\n    two\n  - !vault |\n    secret\n');
  expect(yamlText(root, 'version')).toBe('1.10');
  expect(yamlAt(root, 'empty')).toMatchObject({ value: null, line: 2 });
  expect(yamlItems(yamlAt(root, 'list'))).toMatchObject([
    { value: 'one two', line: 4, endLine: 5 },
    { value: 'secret\n', tag: '!vault', line: 7, endLine: 7 },
  ]);
});

test('resolves aliases, and lets own keys win over merged ones', () => {
  const [root] = parseYaml('base: &b {a: 1, b: 2}\nuse:\n  b: 3\n  <<: *b\n');
  expect([yamlText(root, 'use', 'a'), yamlText(root, 'use', 'b')]).toEqual(['1', '3']);
});

test('names the line of a syntax error', () => {
  expect(() => parseYaml('a: 1\nb: c: d\n')).toThrow(/line 2/);
});

test('refuses aliases that expand hugely', () => {
  const levels = Array.from({ length: 9 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`).join(', ')}]`);
  expect(() => parseYaml(`l0: &l0 x\n${levels.join('\n')}`)).toThrow(/aliases expand/);
});

test('reads strings and lists that go on at any indentation, as Ansible does', () => {
  const [root] = parseYaml("task:\n  text: 'one\n\ttwo'\n  list: [\n    a,\n  ]\n  last: b\n");
  expect(yamlText(root, 'task', 'text')).toBe('one two');
  expect(yamlAt(root, 'task', 'last')).toMatchObject({ value: 'b', line: 7 });
});
