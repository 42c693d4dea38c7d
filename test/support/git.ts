import { execFileSync } from 'node:child_process';
import { tempFolder, writeFiles, type Files } from './folders.ts';

/** Runs git with none of the user's configuration. */
export function git(folder: string, args: string[], date = '2024-01-01') {
  const { PATH, SystemRoot } = process.env;
  const when = `${date}T12:00:00Z`;
  const env = { PATH, SystemRoot, GIT_CONFIG_NOSYSTEM: '1', GIT_AUTHOR_DATE: when, GIT_COMMITTER_DATE: when };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A real repository, on branch `main`, that lasts until the running test ends. */
export function tempRepository(...initOptions: string[]) {
  const folder = tempFolder();
  const run = (...args: string[]) => git(folder, args);
  run('init', '--initial-branch=main', ...initOptions);
  return {
    folder,
    run,
    commit(files: Files, { tag, date }: { tag?: string; date?: string } = {}) {
      writeFiles(folder, files);
      run('add', '--all');
      git(folder, ['commit', '--allow-empty', '--message=Change'], date);
      if (tag) run('tag', tag);
    },
  };
}
