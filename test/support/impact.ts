import path from 'node:path';
import { dump } from 'js-yaml';
import { ECOSYSTEMS } from '../../engine/ecosystems/index.ts';
import { assessImpact } from '../../engine/impact/assess.ts';
import type { ImpactReport, ImpactRequest } from '../../engine/api.ts';
import { openLibrary } from '../../engine/library/library.ts';
import { tempFolder, testSettings, writeFiles, type Files } from './folders.ts';

/** Assesses a project, given as its folder or its files. Leaves out core where nobody asked for it. */
export async function impactOf(
  project: string | Files,
  request: Omit<ImpactRequest, 'project'> = {},
  settings = testSettings(),
) {
  const folder = typeof project === 'string' ? project : tempFolder(project);
  const report = await assessImpact({ ...request, project: folder }, ECOSYSTEMS, openLibrary(settings), {});
  return {
    ...report,
    dependencies: report.dependencies.filter(({ type, notCompared }) => type !== 'ansible-core' || !notCompared),
  };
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

/** A plugin's file, with these options. */
export function pluginFile(options: object, more: object = {}, returns: object = {}) {
  return `DOCUMENTATION = r'''\n${dump({ short_description: 'A plugin', options, ...more })}'''\nRETURN = r'''\n${dump(returns)}'''\n`;
}

interface Installed {
  dependencies?: Record<string, string>;
  /** Of this version, by section. */
  changes?: Record<string, string[]>;
  /** Of the older ones. */
  earlier?: Record<string, Record<string, string[]>>;
  routing?: object;
  files?: Files;
}

/** Collections as they are installed side by side. Returns where each is. */
export function installCollections(version: string, collections: Record<string, Installed>) {
  const root = tempFolder();
  const folderOf = (name: string) => path.join(root, 'ansible_collections', ...name.split('.'));
  for (const [full, { dependencies = {}, changes, earlier, routing = {}, files }] of Object.entries(collections)) {
    const [namespace, name] = full.split('.');
    const first = { '1.0.0': { bugfixes: ['First.'] } };
    writeFiles(folderOf(full), {
      'MANIFEST.json': JSON.stringify({ collection_info: { namespace, name, version, dependencies } }),
      'changelogs/changelog.yaml': collectionNotes({
        ...first,
        ...earlier,
        [version]: changes ?? { bugfixes: ['A fix.'] },
      }),
      'meta/runtime.yml': dump({ plugin_routing: { modules: routing } }),
      ...files,
    });
  }
  return folderOf;
}

/** The findings that are tied to the project's code, as "fails 3,7": the effect, and the lines. */
export function effectsOf({ dependencies }: ImpactReport) {
  return dependencies
    .flatMap(({ findings }) => findings)
    .flatMap(({ effect, uses }) => (effect ? [`${effect} ${uses.map(({ line }) => line).join()}`] : []))
    .sort();
}
