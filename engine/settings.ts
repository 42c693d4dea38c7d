import path from 'node:path';
import envPaths from 'env-paths';

/** All that the engine takes from its process. Nothing else in it reads `process.env`, so tests can set their own. */
export interface Settings {
  /** The data folder. */
  home: string;
  /** What relative paths start from. */
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  /** Forbids the network. */
  offline: boolean;
}

export function processSettings(options: { offline?: boolean } = {}): Settings {
  const { env } = process;
  return {
    home: path.resolve(env.RELNOTES_HOME || envPaths('relnotes', { suffix: '' }).data),
    cwd: process.cwd(),
    env,
    offline: options.offline ?? false,
  };
}
