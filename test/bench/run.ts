/** `npm run bench [-- PART…]`: builds Relnotes, runs it and its peers on the corpus, and prints a Markdown table. */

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

const PARTS: Record<string, (bench: Bench) => AsyncIterable<Figure>> = {
  parsing,
  start: startUp,
  search: searching,
  interface: interfaceFigures,
  scale,
  package: ansiblePackage,
  save: afterSave,
  'interface-diff': interfaces,
  galaxy,
  growth,
  features,
  'bad-input': badInput,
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

  console.log(`Node ${process.version} on ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}\n`);
  console.log('| Work | Relnotes | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |');
  for (const name of chosen) {
    for await (const { work, ours, beside, result, target } of PARTS[name]!(bench)) {
      const verdict = target && `${target[0]}: ${target[1] ? 'met' : '**missed**'}`;
      console.log(`| ${[work, ours, beside, result, verdict].join(' | ')} |`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
