import path from 'node:path';
import * as v from 'valibot';
import { readStored, removeStored, storedFiles, storedName, writeStored } from './stored-file.ts';

const recentProject = v.object({ folder: v.string(), openedAt: v.string() });

export function projectsFolder(home: string): string {
  return path.join(home, 'projects');
}

/** Most recent first. */
export function recentProjects(home: string): string[] {
  return storedFiles(projectsFolder(home))
    .flatMap((file) => readStored(home, file, recentProject) ?? [])
    .sort((a, b) => (a.openedAt < b.openedAt ? 1 : -1))
    .map(({ folder }) => folder);
}

export async function rememberProject(home: string, folder: string): Promise<void> {
  if (recentProjects(home)[0] === folder) return;
  await writeStored(projectFile(home, folder), { folder, openedAt: new Date().toISOString() });
}

export function forgetProject(home: string, folder: string): Promise<void> {
  return removeStored(projectFile(home, folder));
}

function projectFile(home: string, folder: string): string {
  return path.join(projectsFolder(home), `${storedName(folder)}.json`);
}
