import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { inject } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import { systemCode } from '../../engine/text-file.ts';
import { startNode, type Finished } from './processes.ts';

type Part = 'node' | 'renderer';

/** The folder that stands for dist/. Each part is built once a run, by whichever worker first asks. */
export async function built(...parts: Part[]) {
  const folder = inject('buildFolder');
  await Promise.all(parts.map((part) => buildOnce(folder, part)));
  return path.join(folder, 'dist');
}

async function buildOnce(folder: string, part: Part) {
  const outcome = path.join(folder, `${part}.json`);
  if (claim(path.join(folder, `${part}.claim`))) {
    const args = ['--import', 'tsx', 'build/bundle.ts', '--out', path.join(folder, 'dist'), '--only', part];
    writeFileSync(`${outcome}.draft`, JSON.stringify(await startNode(args, { cwd: ROOT }).finished));
    renameSync(`${outcome}.draft`, outcome);
  }
  while (!existsSync(outcome)) await setTimeout(50);
  const { status, stderr } = JSON.parse(readFileSync(outcome, 'utf8')) as Finished;
  if (status !== 0) throw new Error(`The ${part} build failed.\n${stderr}`);
}

function claim(lock: string) {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false;
    throw error;
  }
}
