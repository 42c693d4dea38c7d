/** Reads the manual, and runs its examples. docs/extending.md says how to write one. */

import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import { built } from './built.ts';
import { tempFolder } from './folders.ts';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(path.join(ROOT, 'docs')).flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];

export function textOf(page: string) {
  return readFileSync(path.join(ROOT, page), 'utf8');
}

export function descendants(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(descendants) : [])];
}

const parsed = new Map<string, Nodes[]>();

export function nodesOf(page: string) {
  if (!parsed.has(page)) parsed.set(page, descendants(unified().use(remarkParse).use(remarkGfm).parse(textOf(page))));
  return parsed.get(page)!;
}

/** The code blocks whose opening fence has exactly these words. */
export function blocksOf(page: string, info: string) {
  return nodesOf(page).flatMap((node) =>
    node.type === 'code' && [node.lang, node.meta].join(' ').trim() === info ? node.value : [],
  );
}

/** A line of `…` stands for any lines, and a `…` within a line for any part of it. */
function patternOf(shown: string) {
  const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = shown.split(/(?<=\n)/);
  const parts = lines.map((line) => (line.trim() === '…' ? '(?:.*\\n)*?' : line.split('…').map(escape).join('.*')));
  return new RegExp(`^${parts.join('')}$`);
}

/**
 * Runs the blocks' commands in one shell, offline, in an empty home folder, and compares what each prints.
 * `setUp` is shell code that runs first. `options` are added to each call of Relnotes.
 */
export async function expectExamples(blocks: string[], setUp: string, options: string[] = []) {
  const steps = blocks
    .flatMap((block) => `${block}\n`.split(/^\$ /m).slice(1))
    .map((step) => ({ command: step.slice(0, step.indexOf('\n')), shown: step.slice(step.indexOf('\n') + 1) }));
  const script = [
    'exec 2>&1',
    'options=("$@")',
    'relnotes() { "$NODE" "$BIN" --offline "$@" "${options[@]}"; }',
    'npx() { "$@"; }',
    // It keeps the last exit code, for `echo $?`.
    'separate() { local status=$?; printf "\\0"; return $status; }',
    setUp,
    ...steps.map(({ command }) => `separate\n${command}`),
    'exit 0',
  ];
  const home = tempFolder({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    RELNOTES_HOME: path.join(home, '.local/share/relnotes'),
    GIT_CONFIG_NOSYSTEM: '1',
    NODE: process.execPath,
    BIN: path.join(await built('node'), 'node/relnotes.js'),
  };
  const args = ['--norc', '-c', script.join('\n'), 'manual', ...options];
  const { stdout } = await promisify(execFile)('bash', args, { cwd: home, env });
  const [ofSetUp, ...printed] = stdout.replaceAll(home, '/home/you').replace(/ +$/gm, '').split('\0');

  expect(ofSetUp).toBe('');
  for (const [at, { command, shown }] of steps.entries()) {
    const output = printed[at] ?? 'It did not run.';
    expect.soft(patternOf(shown).test(output) ? shown : output, command).toBe(shown);
  }
}
