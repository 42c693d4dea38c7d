import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import manifest from '../../package.json' with { type: 'json' };
import { launch } from '../electron/launch.ts';
import { tempFolder } from '../support/folders.ts';
import { startForTest } from '../support/relnotes.ts';
import { startLocalRegistry } from './local-registry.ts';
import { expectMainJob, NOTES } from './main-job.ts';

const NPM = process.env.npm_execpath;

async function npm(cwd: string, ...args: string[]) {
  const env = {
    ...process.env,
    RELNOTES_HOME: tempFolder(),
    npm_config_registry: await startLocalRegistry(NPM!),
    npm_config_noproxy: '127.0.0.1',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  const { status, stdout, stderr } = await startForTest([NPM!, ...args], { cwd, env }).finished;
  if (status !== 0) throw new Error(`npm ${args.join(' ')}\n${stderr}`);
  return stdout;
}

function git(cwd: string, ...args: string[]) {
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...author, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** What a clone would hold if the work in the checkout were committed. */
function freshClone() {
  const clone = path.join(tempFolder(), 'fresh clone');
  const files = git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').filter(Boolean);
  for (const file of files.filter((each) => existsSync(path.join(ROOT, each)))) {
    cpSync(path.join(ROOT, file), path.join(clone, file));
  }
  git(clone, 'init');
  git(clone, 'add', '--all');
  git(clone, 'commit', '--no-verify', '--message', 'All');
  return clone;
}

function gitUrl() {
  const bare = path.join(tempFolder(), 'relnotes.git');
  git(freshClone(), 'clone', '--bare', '.', bare);
  return `git+${pathToFileURL(bare)}`;
}

/** Into a new project. Returns the installed package's folder. */
async function install(specifier: string) {
  const user = tempFolder({ 'package.json': '{}' });
  await npm(user, 'install', specifier);

  const installed = path.join(user, 'node_modules/relnotes');
  expect(readdirSync(installed)).not.toContain('engine');
  expect(readdirSync(path.join(user, 'node_modules'))).not.toContain('vite');
  expect((await npm(user, 'exec', '--', 'relnotes', '--version')).trim()).toBe(manifest.version);
  return installed;
}

describe.runIf(NPM)('outside the checkout', { timeout: 600_000 }, () => {
  test('`npm start` works on a fresh clone, and so does the tarball packed there', async () => {
    const clone = freshClone();
    const elsewhere = tempFolder({ 'my notes.md': NOTES });
    const printed = await npm(elsewhere, '--silent', '--prefix', clone, 'start', '--', 'show', 'my notes.md', '--json');
    expect(JSON.parse(printed)).toMatchObject({ versions: [{ version: '2.0.0' }, { version: '1.0.0' }] });
    expect(git(clone, 'status', '--porcelain')).toBe('');

    await npm(clone, 'pack', '--pack-destination', elsewhere);
    const dist = path.join(await install(path.join(elsewhere, `relnotes-${manifest.version}.tgz`)), 'dist');
    await expectMainJob(dist);
    expect((await launch(dist)).windows).toHaveLength(1);
  });

  test('installs from a git URL', async () => {
    const dist = path.join(await install(gitUrl()), 'dist');
    await expectMainJob(dist);
    expect((await launch(dist)).windows).toHaveLength(1);
  });

  test('says how to install globally from one, where npm would leave a broken link', async () => {
    const prefix = tempFolder();
    await expect(npm(prefix, 'install', '--global', '--prefix', prefix, gitUrl())).rejects.toThrow(
      'add --install-links',
    );
  });
});

test('the lock names no registry, so it installs from whichever one npm is set to', () => {
  expect(readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
