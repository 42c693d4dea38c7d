import { expect, test } from 'vitest';
import { mayHoldPins, readPins } from '../../parsers/ansible-pins.ts';

test.each([
  [
    'requirements.txt',
    '\ufeffansible-lint==6\r\nAnsible == 8.1.0 \\\r\n  --hash=sha256:1\r\n# ansible==2',
    ['2 ansible==8.1.0'],
  ],
  [
    'requirements/dev.in',
    'ansible_core[extra]>=2.15, <2.17 ; python_version > "3"\nansible',
    ['1 ansible-core>=2.15,<2.17', '2 ansible'],
  ],
  ['constraints.txt', 'ansible @ https://ann:hush@example.com/a.zip', []],
  ['pyproject.toml', '[project]\nname = "ansible-tea"\ndependencies = [\n  "ansible~=9.1",\n]', ['4 ansible~=9.1']],
  [
    'pyproject.toml',
    '[dependency-groups]\ndev = ["ansible-core==2.16.3", {include-group = "a"}]',
    ['2 ansible-core==2.16.3'],
  ],
  [
    'pyproject.toml',
    '[tool.poetry.group.dev.dependencies]\nansible = "^8.1"\nansible-core = {version = "~2.15.1"}',
    ['2 ansible>=8.1,<9', '3 ansible-core>=2.15.1,<2.16'],
  ],
  ['pyproject.toml', 'tea = [', []],
  ['Pipfile', '[packages]\nansible = "*"', ['2 ansible']],
  ['Pipfile.lock', '{"default": {\n"ansible": {"version": "==8.1.0"}}}', ['2 ansible==8.1.0 locked']],
  [
    'uv.lock',
    '[[package]]\nname = "tea"\ndependencies = [{ name = "ansible" }]\n[[package]]\nname = "ansible"\nversion = "8.1.0"',
    ['5 ansible==8.1.0 locked'],
  ],
  [
    'execution-environment.yml',
    'dependencies:\n  ansible_core:\n    package_pip: ansible-core==2.15.2\n  python:\n    - ansible==8.1.0',
    ['3 ansible-core==2.15.2', '5 ansible==8.1.0'],
  ],
])('%s with %j', (file, text, expected) => {
  expect(mayHoldPins(file)).toBe(true);
  const pins = readPins(file, text);
  expect(
    pins.map(({ line, name, constraint = '', locked }) => `${line} ${name}${constraint}${locked ? ' locked' : ''}`),
  ).toEqual(expected);
});
