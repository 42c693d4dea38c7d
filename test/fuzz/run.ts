/**
 * npx tsx test/fuzz/run.ts <target> <seconds> [first seed]
 *
 * Feeds a parser seeded inputs, and reports those that make it throw or take too long. Each is saved to a file.
 */

import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { RelnotesError } from '../../parsers/errors.ts';
import { inputFor } from './inputs.ts';
import { TARGETS } from './targets.ts';

/** Processor time, so that a busy machine raises no false alarm. No input is much over 200 KB. */
const SLOW_MS = 1500;
const HANG_MS = 10_000;
const MOST_FAULTS = 10;

const [name = '', seconds = '', firstSeed = '1'] = process.argv.slice(2);
const target = TARGETS.get(name);
if (!target || !(Number(seconds) > 0)) {
  console.error(`Usage: npx tsx test/fuzz/run.ts <${[...TARGETS.keys()].join('|')}> <seconds> [first seed]`);
  process.exit(2);
}

function faultOf(run: () => void) {
  const before = process.cpuUsage();
  try {
    // Only a script's timeout can stop a regular expression that backtracks for ever.
    runInNewContext('run()', { run }, { timeout: HANG_MS });
  } catch (error) {
    if (!(target?.mayRefuse && error instanceof RelnotesError)) return String((error as Error).stack ?? error);
  }
  const spent = process.cpuUsage(before).user / 1000;
  return spent > SLOW_MS ? `took ${Math.round(spent)} ms` : undefined;
}

const deadline = Date.now() + Number(seconds) * 1000;
let folder: string | undefined;
let faults = 0;
let seed = Number(firstSeed);
for (; Date.now() < deadline && faults < MOST_FAULTS; seed++) {
  const input = inputFor(seed, target);
  const fault = faultOf(() => target.run(input));
  if (!fault) continue;
  faults++;
  folder ??= mkdtempSync(path.join(tmpdir(), 'relnotes-fuzz-'));
  const file = path.join(folder, `${name}-${seed}.txt`);
  writeFileSync(file, input);
  console.error(`Seed ${seed} (${file}): ${fault}`);
}
console.log(`${name}: ${seed - Number(firstSeed)} inputs, ${faults} faults`);
process.exitCode = faults > 0 ? 1 : 0;
