import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import { built } from '../support/built.ts';
import { tempFolder } from '../support/folders.ts';
import { startForTest } from '../support/relnotes.ts';

test('the Node bundles load only each other, Node and Electron', async () => {
  const folder = path.join(await built('node'), 'node');
  const chunks = readdirSync(folder).filter((name) => name.endsWith('.js'));
  const code = chunks.map((name) => readFileSync(path.join(folder, name), 'utf8')).join('\n');
  const statements = code.replaceAll(/^\s*(?:\/?\*|\/\/).*/gm, '');
  const required = new Set([...statements.matchAll(/\brequire\("([^"]+)"\)/g)].map((match) => match[1]!));
  const isAtHand = (name: string) => name.startsWith('node:') || isBuiltin(name) || chunks.includes(name.slice(2));
  expect([...required].filter((name) => !isAtHand(name))).toEqual(['electron']);
  // The launcher gives a chunk no `import()`.
  expect(statements.match(/.*[\s(=]import\(.*/g)).toBeNull();
});

test('refuses to build over a folder that holds anything else', async () => {
  const out = tempFolder({ 'renderer/mine.ts': '', 'notes.md': '' });
  const build = startForTest(['--import', 'tsx', 'build/bundle.ts', '--out', out], { cwd: ROOT });
  expect(await build.finished).toMatchObject({ status: 2, stderr: expect.stringContaining('not from a build') });
  expect(readdirSync(path.join(out, 'renderer'))).toEqual(['mine.ts']);
});
