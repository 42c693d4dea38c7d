/** `npm run bench [-- PART…]`: builds Relnotes, runs it and its peers on the corpus, and prints Markdown tables. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '../../build/project.mjs';
import { badInput, features, startUp } from './features.ts';
import { galaxy } from './galaxy.ts';
import { growth } from './growth.ts';
import { interfaceFigures } from './interface.ts';
import type { Bench, Figure } from './measure.ts';
import { parsing } from './parsing.ts';
import { scale } from './scale.ts';
import { searching } from './searching.ts';
import { afterSave, ansiblePackage, interfaces } from './upgrades.ts';

/** Each has the title of its section in docs/performance.md. */
const PARTS: Record<string, [title: string, figures: (bench: Bench) => AsyncIterable<Figure>]> = {
  package: ['A package upgrade', ansiblePackage],
  save: ['Impact after a save', afterSave],
  'interface-diff': ['Comparing interfaces', interfaces],
  galaxy: ['A slow network', galaxy],
  growth: ['Ten times the input', growth],
  parsing: ['Parsing', parsing],
  start: ['Start-up', startUp],
  search: ['Search', searching],
  interface: ['The app', interfaceFigures],
  scale: ['Size of the library', scale],
  features: ['Every other feature', features],
  'bad-input': ['Bad input', badInput],
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((name) => name in PARTS)) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);

// Node reads that file at each start, which would flatter every ratio to `node -e 0`.
delete process.env.NODE_EXTRA_CA_CERTS;

const scratch = mkdtempSync(path.join(tmpdir(), 'relnotes-bench-'));
try {
  const dist = path.join(scratch, 'dist');
  execFileSync(process.execPath, ['--import', 'tsx', 'build/bundle.ts', '--out', dist], {
    cwd: ROOT,
    stdio: 'inherit',
  });
  const bench: Bench = { bin: path.join(dist, 'node/relnotes.js'), folder: () => mkdtempSync(path.join(scratch, 'x')) };

  console.log(`Node ${process.version} on ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const name of chosen) {
    const [title, figures] = PARTS[name]!;
    console.log(`\n## ${title}\n\n| Work | Relnotes | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |`);
    try {
      for await (const { work, ours, beside, result, target } of figures(bench)) {
        const verdict = target && `${target[0]}: ${target[1] ? 'met' : '**missed**'}`;
        console.log(`| ${[work, ours, beside, result, verdict].join(' | ')} |`);
      }
    } catch (error) {
      // A missing peer or a broken row costs only its own part.
      console.error(`The part ${name} failed.`, error);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
