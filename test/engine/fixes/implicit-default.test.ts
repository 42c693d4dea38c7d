import { expect, test } from 'vitest';
import { readArgumentSpec, withArgumentSpec } from '../../../parsers/interface/ansible/argument-spec.ts';
import { readPython } from '../../../parsers/interface/ansible/python.ts';

test('a default is not to be written out where it would override the environment, or exclude another option', () => {
  const code = `AnsibleModule(
    argument_spec=dict(
      plain=dict(type='int', default=1),
      shared=dict(type='int', default=1, fallback=(env_fallback, ['POND'])),
      alone=dict(type='int', default=1),
    ),
    mutually_exclusive=[('alone', 'other')],
    required_together=[('plain', 'other')],
  )`;
  const documented = ['plain', 'shared', 'alone'].map((name) => ({ name, default: '1' }));
  const fields = withArgumentSpec(documented, readArgumentSpec(readPython(code)));
  expect(fields.filter((field) => field.implicitDefault).map(({ name }) => name)).toEqual(['shared', 'alone']);
});
