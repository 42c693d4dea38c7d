/** What the terminal commands share: calls to the engine, with progress, and reading a SOURCE. */

import type { CallName, Input, Output } from '../engine/api.ts';
import { createEngine } from '../engine/engine.ts';
import { isSourceFailure } from '../engine/failure.ts';
import { processSettings } from '../engine/settings.ts';
import type { CommonOptions } from './options.ts';
import { isPiped, readPiped } from './piped-input.ts';
import { printNotices } from './terminal/print.ts';
import { terminalTask } from './terminal/progress.ts';

export type Call = <Name extends CallName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;

/** Runs a command's work, and then reports the stored files that it found damaged. */
export async function withEngine<Result>(
  options: CommonOptions,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const engine = createEngine(processSettings(options));
  const task = terminalTask();
  const known = new Set(engine.damagedFiles());
  try {
    return await work((name, input) => engine.call(name, input, task));
  } finally {
    printNotices(damagedNotices(engine.damagedFiles().filter((file) => !known.has(file))));
  }
}

/** What a call takes for a SOURCE as it was typed, which may be a pipe. */
export async function sourceOf(call: Call, typed: string): Promise<string> {
  return isPiped(typed) ? (await call('openText', { text: await readPiped(typed) })).source : typed;
}

export function damagedNotices(files: string[]): string[] {
  return files.map((file) => `A damaged file was set aside as ${file}.`);
}

/** One SOURCE that fails is reported, and does not stop the others. */
export async function forEachTyped<Result>(
  typed: string[],
  work: (source: string) => Promise<Result>,
): Promise<{ results: Result[]; failed: boolean }> {
  const results: Result[] = [];
  for (const source of new Set(typed)) {
    try {
      results.push(await work(source));
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      printNotices([error.message]);
    }
  }
  return { results, failed: results.length < new Set(typed).size };
}
