/** The sample library and project of a first run. */

import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Output } from './api.ts';
import type { Library } from './library/library.ts';
import { rememberProject } from './library/recent-projects.ts';
import { storageFailure } from './library/stored-file.ts';
import type { Task } from './task.ts';

const SAMPLES = path.join(import.meta.dirname, '../samples');

/** They are copied to the data folder, as an installed app's own files are read-only and may move at each start. */
export async function addSamples(library: Library, task: Task): Promise<Output<'addSamples'>> {
  const { home } = library.settings;
  const copy = path.join(home, 'samples');
  try {
    await mkdir(home, { recursive: true, mode: 0o700 });
    await copyFolder(SAMPLES, copy);
  } catch (error) {
    throw storageFailure('written', copy, error);
  }

  const names = await readdir(path.join(SAMPLES, 'library'));
  const added = await library.add(
    names.map((name) => path.join(copy, 'library', name)),
    task,
  );
  const project = path.join(copy, 'project');
  await rememberProject(home, project);
  return { ...added, project };
}

/** `fs.cp` cannot read from the desktop app's archive. */
async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const child of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, child.name), path.join(to, child.name)];
    await (child.isDirectory() ? copyFolder(source, target) : writeFile(target, await readFile(source)));
  }
}
