/** The versions of `ansible` and `ansible-core` that a project's Python files and execution environment ask for. */

import { parse as parseToml, TomlError } from 'smol-toml';
import { RelnotesError } from './errors.ts';
import { parseYaml, yamlAt, yamlItems, yamlText, type YamlNode } from './yaml-tree.ts';
import { pipRequirement, type PipRequirement } from './project/ansible/pip.ts';
import type { Site } from './project/model.ts';
import { nameOf } from './project/paths.ts';

export interface Pin extends Site, PipRequirement {
  /** It is from a lock file. */
  locked?: true;
}

const PIP_FILE = /(?:^|\/)(?:[^/]*(?:requirements|constraints)[^/]*|requirements\/[^/]+)\.(?:txt|in)$/;
const TOML_LOCK = /^(?:(?:poetry|uv|pdm)\.lock|pylock(?:\.[\w-]+)?\.toml)$/;
const OTHER_FILE = /^(?:pyproject\.toml|Pipfile(?:\.lock)?|execution-environment\.ya?ml)$/;

export function mayHoldPins(file: string): boolean {
  return PIP_FILE.test(file) || TOML_LOCK.test(nameOf(file)) || OTHER_FILE.test(nameOf(file));
}

/** Throws for a file that speaks of Ansible and does not parse, as it may name a version. */
export function readPins(file: string, whole: string): Pin[] {
  if (!/ansible/i.test(whole)) return [];
  const text = whole.replace(/^\ufeff/, '');
  const name = nameOf(file);
  if (PIP_FILE.test(file)) return pinsInLines(text, { file, line: 1 });
  try {
    if (/\.ya?ml$/.test(name)) return environmentPins(parseYaml(text)[0], file);
    const locked = TOML_LOCK.test(name) || name === 'Pipfile.lock';
    const data: unknown = name === 'Pipfile.lock' ? JSON.parse(text) : parseToml(text);
    return (TOML_LOCK.test(name) ? lockedPackages(data) : listedPackages(data)).map((wanted) => ({
      ...wanted,
      file,
      line: lineOf(wanted.name, text, TOML_LOCK.test(name)),
      ...(locked && { locked }),
    }));
  } catch (error) {
    // The parsers' own messages quote the file.
    if (error instanceof TomlError) throw new RelnotesError('unreadable', `Not valid TOML at line ${error.line}.`);
    if (error instanceof SyntaxError) throw new RelnotesError('unreadable', 'Not valid JSON.');
    throw error;
  }
}

function requirement(text: string): PipRequirement[] {
  const wanted = pipRequirement(text);
  return wanted ? [{ ...wanted, constraint: wanted.constraint?.replace(/\s/g, '') }] : [];
}

function pinsInLines(text: string, { file, line }: Site): Pin[] {
  return text
    .split(/\r\n?|\n/)
    .flatMap((each, index) => requirement(each).map((wanted) => ({ ...wanted, file, line: line + index })));
}

function environmentPins(root: YamlNode | undefined, file: string): Pin[] {
  const python = yamlAt(root, 'dependencies', 'python');
  return [yamlAt(root, 'dependencies', 'ansible_core', 'package_pip'), python, ...yamlItems(python)].flatMap((node) =>
    node ? pinsInLines(yamlText(node) ?? '', { file, line: node.line }) : [],
  );
}

function at(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => Object(inner)[key], data);
}

function valuesOf(data: unknown): unknown[] {
  return typeof data === 'object' && data !== null ? Object.values(data) : [];
}

function lockedPackages(data: unknown): PipRequirement[] {
  return valuesOf(at(data, 'package') ?? at(data, 'packages')).flatMap((each) =>
    requirement(`${String(at(each, 'name'))}==${String(at(each, 'version'))}`),
  );
}

function listedPackages(data: unknown): PipRequirement[] {
  const lists = [
    at(data, 'project', 'dependencies'),
    at(data, 'tool', 'uv', 'dev-dependencies'),
    ...valuesOf(at(data, 'project', 'optional-dependencies')),
    ...valuesOf(at(data, 'dependency-groups')),
  ];
  const poetry = at(data, 'tool', 'poetry');
  const tables = [
    ...['packages', 'dev-packages', 'default', 'develop'].map((key) => at(data, key)),
    at(poetry, 'dev-dependencies'),
    ...[poetry, ...valuesOf(at(poetry, 'group'))].map((each) => at(each, 'dependencies')),
  ];
  const inTables = tables
    .flatMap((table) => Object.entries(Object(table)))
    .map(([name, value]) => name + pythonConstraint(at(value, 'version') ?? value));
  return [...lists.flatMap(valuesOf), ...inTables].flatMap((each) =>
    typeof each === 'string' ? requirement(each) : [],
  );
}

/** Poetry also writes `8.1.0`, `^8.1` and `~8.1`. */
function pythonConstraint(written: unknown): string {
  if (typeof written !== 'string' || written === '*') return '';
  const [, operator, version = ''] = /^([~^]?)\s*(\d[\w.*]*)$/.exec(written) ?? [];
  if (operator === undefined) return written;
  if (operator === '') return `==${version}`;
  const [major = 0, minor] = version.split('.').map(Number);
  return `>=${version},<${operator === '~' && minor !== undefined ? `${major}.${minor + 1}` : major + 1}`;
}

/** Neither parser gives lines. */
function lineOf(name: string, text: string, isLock: boolean): number {
  const word = `${name.replace('-', '[-_.]')}(?![\\w.-])`;
  const index = text.search(new RegExp(isLock ? `^name = "${word}` : `(?:^|["'])${word}`, 'im'));
  return text.slice(0, Math.max(index, 0)).split('\n').length;
}
