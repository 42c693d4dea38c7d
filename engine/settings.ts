import { homedir } from 'node:os';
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
  /** In place of the defaults in `http/timing.ts`. */
  timing?: Partial<NetworkTiming>;
}

/** In seconds. */
export interface NetworkTiming {
  /** How long a server may be silent: while connecting, before its reply, or in the middle of it. */
  timeout: number;
  /** The pause before the first retry. It doubles with each one. */
  backoff: number;
  /** All the pauses of one request together. A longer wait is the user's to choose. */
  maxWait: number;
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

/** A path as a user types it. No shell has expanded the `~` of one that is typed into the app. */
export function userPath(typed: string, { cwd, env }: Settings): string {
  const home = (): string => env.HOME ?? env.USERPROFILE ?? homedir();
  return path.resolve(cwd, typed.replace(/^~(?=$|[\\/])/, home));
}
