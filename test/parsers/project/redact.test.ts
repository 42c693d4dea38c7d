import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact } from '../../../parsers/project/redact.ts';

test.each([
  ['    password: two words', 'password: …'],
  ['- acme.pond.login: user=ops api_token=abc state=present', '- acme.pond.login: user=ops api_token=… state=present'],
  ['- acme.pond.keys: { name: a, secret: "b c" }', '- acme.pond.keys: { name: a, secret: … }'],
  ['  client_secret = "abc" # was def', 'client_secret = …'],
  ['source = "git::https://ops:abc@example.org/a.git"', 'source = "git::https://…@example.org/a.git"'],
  [
    "msg: \"{{ lookup('acme.pond.vault', 'a', token='abc') }}\"",
    "msg: \"{{ lookup('acme.pond.vault', 'a', token=…) }}\"",
  ],
  ['header: Bearer abc', 'header: Bearer …'],
  ['url: https://example.org/hooks/Zx81kQp0Lm44RtYw92Ab7Cde', 'url: https://example.org/hooks/…'],
  ['user: ops # the password is abc', 'user: ops'],
])('hides the secret in %s', (line, expected) => {
  expect(redact(line)).toBe(expected);
});

test.each([
  'token: "{{ chat.token }}"',
  'password = var.password',
  'resource "pond_region_instance_group_manager" "main" {',
  '- acme.pond.keystore: name=a',
  'version = "~> 1.6"',
])('keeps %s', (line) => {
  expect(redact(line)).toBe(line);
});

test('never shows the value of a secret option', () => {
  const shapes = [
    'pass: S',
    'api_key = "S"',
    '- a.b.c: x=1 db_password=S y=2',
    'a: { token: S }',
    '"secret": "S",',
    "a: b secret='S'",
  ];
  const property = fc.property(
    fc.constantFrom(...shapes),
    fc.stringMatching(/^Q[\w!$%/+=.-]{3,40}$/),
    (shape, secret) => {
      expect(redact(shape.replace('S', () => secret))).not.toContain('Q');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
