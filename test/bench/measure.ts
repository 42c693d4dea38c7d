/** Timing, and the rows that every benchmark reports. */

import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import path from 'node:path';

export interface Figure {
  work: string;
  ours: string;
  beside?: string;
  result?: string;
  /** The target, and whether this run met it. */
  target?: [text: string, met: boolean];
}

export interface Bench {
  /** The built command line. */
  bin: string;
  /** A new, empty folder that lasts until the run ends. */
  folder(): string;
}

export const ms = (time: number) => `${time < 10 ? time.toFixed(1) : Math.round(time)} ms`;
export const times = (ratio: number) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;

export function percentile(values: readonly number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each. They take turns, so that a busy moment slows them all alike. */
export async function medians<Name extends string>(works: Record<Name, () => unknown>, runs: number, warmUps = 1) {
  const taken = Object.entries<() => unknown>(works).map(([name, work]) => ({ name, work, all: [] as number[] }));
  for (let run = 0; run < warmUps + runs; run++) for (const { work, all } of taken) all.push(await timed(work));
  const pairs = taken.map(({ name, all }) => [name, percentile(all.slice(warmUps), 0.5)]);
  return Object.fromEntries(pairs) as Record<Name, number>;
}

export function faster(work: string, ours: number, peer: string, theirs: number, target?: number): Figure {
  return {
    work,
    ours: ms(ours),
    beside: `${peer} ${ms(theirs)}`,
    result: `${times(theirs / ours)} as fast`,
    target: target === undefined ? undefined : [`${target}x`, theirs / ours >= target],
  };
}

export function within(work: string, ours: number, base: string, baseTime: number, most: number): Figure {
  const ratio = ours / baseTime;
  const target: Figure['target'] = [`at most ${most}x`, ratio <= most];
  return { work, ours: ms(ours), beside: `${base} ${ms(baseTime)}`, result: times(ratio), target };
}

export function under(work: string, ours: number, most: number): Figure {
  return { work, ours: ms(ours), target: [`under ${ms(most)}`, ours < most] };
}

/** A time means nothing unless the work was done. */
export function check(done: boolean, what: string) {
  if (!done) throw new Error(`The benchmark did not do its work: ${what}.`);
}

/** A program whose output goes to a file, so that reading a pipe is not part of its time. */
export function program(bench: Bench, command: string, args: string[], options: SpawnSyncOptions = {}, exits = [0]) {
  const file = path.join(bench.folder(), 'output');
  return {
    run() {
      const output = openSync(file, 'w');
      const { status, stderr } = spawnSync(command, args, { ...options, stdio: ['ignore', output, 'pipe'] });
      closeSync(output);
      check(exits.includes(status ?? -1), `${args.join(' ')} exited with ${status}: ${stderr}`);
    },
    output: () => readFileSync(file, 'utf8'),
  };
}

export function relnotesProgram(bench: Bench, args: string[], home = bench.folder()) {
  return program(bench, process.execPath, [bench.bin, ...args], { env: { ...process.env, RELNOTES_HOME: home } });
}
