import path from 'node:path';
import * as v from 'valibot';
import { readStored, removeStored, storedFiles, storedName, writeStored } from './stored-file.ts';

const recentProject = v.object({ folder: v.string(), openedAt: v.string() });

const versions = v.optional(v.record(v.string(), v.string()));
const choices = v.object({
  from: versions,
  to: versions,
  notes: v.optional(v.record(v.string(), v.array(v.string()))),
  schemas: v.optional(v.array(v.string())),
});

/** The versions and the sources of notes that the user chose, each by dependency name, and the schema files. */
export type ProjectChoices = v.InferOutput<typeof choices>;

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

export function projectChoices(home: string, folder: string): ProjectChoices {
  return readStored(home, choicesFile(home, folder), choices) ?? {};
}

/** Replaces all of a project's choices. */
export async function saveProjectChoices(
  home: string,
  folder: string,
  { from, to, notes, schemas }: ProjectChoices,
): Promise<void> {
  if (JSON.stringify(projectChoices(home, folder)) === JSON.stringify({ from, to, notes, schemas })) return;
  await writeStored(choicesFile(home, folder), { folder, from, to, notes, schemas });
}

/** Its review marks stay. */
export async function forgetProject(home: string, folder: string): Promise<void> {
  await removeStored(projectFile(home, folder));
  await removeStored(choicesFile(home, folder));
}

function projectFile(home: string, folder: string): string {
  return path.join(projectsFolder(home), `${storedName(folder)}.json`);
}

/** A file of its own, so that opening the project in another window cannot undo a choice. */
function choicesFile(home: string, folder: string): string {
  return path.join(projectsFolder(home), 'choices', `${storedName(folder)}.json`);
}
