import { dump } from 'js-yaml';
import { ECOSYSTEMS } from '../../engine/ecosystems/index.ts';
import { assessImpact } from '../../engine/impact/assess.ts';
import type { ImpactReport, ImpactRequest } from '../../engine/api.ts';
import { openLibrary } from '../../engine/library/library.ts';
import { tempFolder, testSettings, type Files } from './folders.ts';

/** Assesses a project, given as its folder or its files. */
export function impactOf(
  project: string | Files,
  request: Omit<ImpactRequest, 'project'> = {},
  settings = testSettings(),
) {
  const folder = typeof project === 'string' ? project : tempFolder(project);
  return assessImpact({ ...request, project: folder }, ECOSYSTEMS, openLibrary(settings), {});
}

/** The findings that are tied to the project's code, as "affected 3,7": the level, and the lines. */
export function levelsOf({ dependencies }: ImpactReport) {
  return dependencies
    .flatMap(({ findings }) => findings)
    .filter(({ level }) => level !== 'general')
    .map(({ level, uses }) => `${level} ${uses.map(({ line }) => line).join()}`);
}

/** An Ansible `changelog.yaml`. Each release has its entries by section. */
export function collectionNotes(releases: Record<string, Record<string, string[]>>) {
  const dated = Object.entries(releases).map(([version, changes]) => [
    version,
    { release_date: '2024-01-01', changes },
  ]);
  return dump({ ancestor: null, releases: Object.fromEntries(dated) });
}

/** The files of the collection acme.pond at one version. `plugins` are paths such as `modules/pump`. */
export function pondFiles(version: string, notes: string, plugins: string[], runtime = ''): Files {
  return {
    'galaxy.yml': `namespace: acme\nname: pond\nversion: ${version}\n`,
    'changelogs/changelog.yaml': notes,
    'meta/runtime.yml': `requires_ansible: '>=2.${14 + Number(version[0])}.0'\n${runtime}`,
    ...Object.fromEntries(plugins.map((plugin) => [`plugins/${plugin}.py`, ''])),
  };
}

export const POND_REQUIREMENT = { 'requirements.yml': 'collections:\n  - name: acme.pond\n    version: 1.0.0\n' };
