import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Settings } from '../../engine/settings.ts';
import { built } from './built.ts';
import { testSettings } from './folders.ts';
import { startNode, type ProcessOptions } from './processes.ts';

/** Pass the same `settings` to several commands for them to share a library. Its `offline` is not passed on. */
export interface CommandOptions {
  settings?: Settings;
  input?: string | Uint8Array;
}

export function processOptions({ settings = testSettings(), input }: CommandOptions): ProcessOptions {
  return { cwd: settings.cwd, env: { ...settings.env, RELNOTES_HOME: settings.home }, input };
}

/** Starts Node, and stops it when the running test ends. */
export function startForTest(args: string[], options: ProcessOptions) {
  const running = startNode(args, options);
  onTestFinished(async () => void (await running.stop()));
  return running;
}

/** Starts the built command line. */
export async function startRelnotes(args: string[], options: CommandOptions = {}) {
  return startForTest([path.join(await built('node'), 'node/relnotes.js'), ...args], processOptions(options));
}

/** Runs the built command line to its end. */
export async function relnotes(args: string[], options: CommandOptions = {}) {
  return (await startRelnotes(args, options)).finished;
}
