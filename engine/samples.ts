/** The sample library and project of a first run. */

import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { compareVersions } from '../parsers/version-order.ts';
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
  const releases = new Map<string, string[]>();
  try {
    await mkdir(home, { recursive: true, mode: 0o700 });
    for (const part of ['library', 'project']) await copyFolder(path.join(SAMPLES, part), path.join(copy, part));
    for (const name of await readdir(path.join(SAMPLES, 'releases')))
      releases.set(name, await copyReleases(name, copy));
  } catch (error) {
    throw storageFailure('written', copy, error);
  }

  const names = await readdir(path.join(SAMPLES, 'library'));
  const added = await library.add(
    names.map((name) => path.join(copy, 'library', name)),
    task,
  );
  for (const [name, folders] of releases) {
    for (const folder of folders) await library.fill(path.join(copy, 'library', name), folder, task);
  }
  const project = path.join(copy, 'project');
  await rememberProject(home, project);
  return { ...added, project };
}

/**
 * Earlier versions' files, which give a sample an interface to compare with no need of git. Each version is kept as
 * what differs from the one before it, and gets the changelog as it was then. Returns their folders.
 */
async function copyReleases(name: string, copy: string): Promise<string[]> {
  const [current, kept] = [path.join(SAMPLES, 'library', name), path.join(SAMPLES, 'releases', name)];
  const changelog = (await readdir(current)).find((file) => file.startsWith('CHANGELOG')) ?? '';
  const lines = (await readFile(path.join(current, changelog), 'utf8')).split('\n');
  const versions = (await readdir(kept)).sort(compareVersions);
  const folders: string[] = [];
  for (const [at, version] of versions.entries()) {
    const folder = path.join(copy, 'releases', `${name}-${version}`);
    for (const layer of versions.slice(0, at + 1)) await copyFolder(path.join(kept, layer), folder);
    const heading = lines.findIndex((line) => line.replace(/^(?:v|## )/, '').startsWith(`${version} (`));
    await writeFile(path.join(folder, changelog), lines.slice(heading).join('\n'));
    folders.push(folder);
  }
  return folders;
}

/** `fs.cp` cannot read from the desktop app's archive. */
async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const child of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, child.name), path.join(to, child.name)];
    await (child.isDirectory() ? copyFolder(source, target) : writeFile(target, await readFile(source)));
  }
}
