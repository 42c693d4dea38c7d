/** Follows a project's includes and roles, and reads each file as what refers to it says that it is. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { AnsibleFile, Reference } from '../../../../parsers/project/ansible/ansible-file.ts';
import type { Layout } from '../../../../parsers/project/ansible/link.ts';
import { isAnsibleFile, scanAnsibleFile, type ReadAs } from '../../../../parsers/project/ansible/scan.ts';
import { isExact, targetsOf } from '../../../../parsers/project/ansible/targets.ts';
import type { Option, Unread } from '../../../../parsers/project/model.ts';
import { folderOf, joinPath, nameOf } from '../../../../parsers/project/paths.ts';
import type { FileParser, ProjectFiles } from '../../../project/project-files.ts';
import { ancestorsOf, pathFinder } from './paths.ts';

export interface Followed extends Required<Pick<Layout, 'paths' | 'roles' | 'includes' | 'loads'>> {
  scans: AnsibleFile[];
  unread: Unread[];
}

const parserFor =
  (kind: ReadAs): FileParser<AnsibleFile> =>
  (file, text) =>
    scanAnsibleFile(file, text, kind);
/** Made once, as they are keys of the cache. */
export const PARSERS = {
  tasks: parserFor('tasks'),
  playbook: parserFor('playbook'),
  variables: parserFor('variables'),
  template: parserFor('template'),
  meta: parserFor('meta'),
  candidate: parserFor('candidate'),
};
const ROLE_PARTS = {
  tasks: 'tasks',
  handlers: 'tasks',
  meta: 'meta',
  defaults: 'variables',
  vars: 'variables',
} as const;
const EXTENSIONS = ['.yml', '.yaml', '.json', ''];
const NOUNS = {
  tasks: 'task file',
  playbook: 'playbook',
  variables: 'variables file',
  template: 'template',
  role: 'role',
};
const QUALIFIED = /^\w+\.\w+\.(\w+)$/;

/** `guessed` are the scans of the listed files, by their names and shapes. What `isAside` counts only as part of a role that is run. */
export async function followReferences(
  project: ProjectFiles,
  listed: string[],
  guessed: AnsibleFile[],
  isAside: (path: string) => boolean,
): Promise<Followed> {
  const finder = pathFinder(project, listed, guessed);
  const scans = new Map(guessed.map((scan) => [scan.file, scan]));
  const paths = new Set(listed.filter((file) => !isAside(file)));
  const guessedFiles = new Set(scans.keys());
  const queue = [...guessed];
  const settled = new Set<string>();
  const enteredRoles = new Set<string>();
  const knownRoles = new Map<string, string[]>();
  const roles = new Set<string>();
  const includes: Followed['includes'] = [];
  const loads: Followed['loads'] = [];
  const unread: Unread[] = [];
  let variables: Map<string, Option[]> | undefined;

  function valuesOf(name: string): string[] {
    variables ??= groupBy(
      guessed.flatMap((scan) => scan.variables),
      ({ path }) => [path],
    );
    return variables.get(name)?.flatMap(({ values = [] }) => values) ?? [];
  }

  async function read(file: string, kind?: ReadAs): Promise<AnsibleFile | undefined> {
    const earlier = scans.get(file);
    const isSure = kind !== undefined && kind !== 'candidate';
    const stands = settled.has(file) || (isSure ? earlier?.kind === kind : earlier && (!kind || earlier.kind));
    if (isSure) settled.add(file);
    // A file of tasks may be rendered as a template too, and is still run.
    if (stands || (kind === 'template' && earlier?.kind)) return earlier;
    const scan = await project.parse(file, kind ? PARSERS[kind] : scanAnsibleFile);
    if (scan) {
      scans.set(file, scan);
      queue.push(scan);
    }
    return scan;
  }

  async function enterRole(role: string, reference: Reference): Promise<void> {
    const isNew = !enteredRoles.has(role);
    enteredRoles.add(role);
    for (const [part, kind] of Object.entries(ROLE_PARTS)) {
      const entry = reference.entries?.[part];
      if (entry === undefined && !isNew) continue;
      if (entry !== undefined && !isExact(entry)) {
        const inPart = {
          ...reference,
          file: joinPath(role, 'tasks/main.yml'),
          kind: kind === 'variables' ? kind : 'tasks',
        } as const;
        for (const file of await finder.files(inPart, { path: `${part}/*`, base: 'role' }))
          await read(file, 'candidate');
        continue;
      }
      const file = await finder.firstFile(
        EXTENSIONS.map((ending) => joinPath(role, `${part}/${entry ?? 'main'}${ending}`)),
      );
      if (file) await read(file, kind);
    }
    const anyFile = await finder.firstFile(Object.keys(ROLE_PARTS).map((part) => joinPath(role, `${part}/main.yml`)));
    if (!isNew || (anyFile && guessedFiles.has(anyFile) && paths.has(anyFile))) return;
    for (const file of (await project.list({ from: role })).files) {
      paths.add(file);
      if (isAnsibleFile(file)) await read(file);
    }
  }

  /** A role's own tests call it by its Galaxy name, or by that of its repository. */
  async function enclosingRole({ file, target }: Reference): Promise<string[]> {
    for (const folder of ancestorsOf(folderOf(file))) {
      if (!(await finder.firstFile(EXTENSIONS.map((ending) => joinPath(folder, `tasks/main${ending}`))))) continue;
      const names = [
        nameOf(folder || joinPath('', project.root)),
        scans.get(joinPath(folder, 'meta/main.yml'))?.roleName,
      ];
      const short = target.replace(/.*\./, '');
      const isMeant = names.some((name) => name === short || name?.endsWith(`-${short}`));
      if (isMeant) return [folder];
    }
    return [];
  }

  /** A role with a plain name that is not found may be a dependency, which linking knows. */
  async function followRole(reference: Reference): Promise<boolean> {
    const { file, target } = reference;
    // Molecule sets this variable to the role under test, whose files are read anyway.
    if (QUALIFIED.test(target) || target.includes('MOLECULE_PROJECT_DIRECTORY')) return true;
    const found: string[] = [];
    for (const { path } of targetsOf(reference, valuesOf)) {
      const key = `${folderOf(file)}\n${path}`;
      const folders = knownRoles.get(key) ?? (await finder.roles(file, path.replace(/^\*\//, '')));
      knownRoles.set(key, folders);
      if (QUALIFIED.test(path)) return false;
      found.push(...folders);
    }
    if (found.length === 0) found.push(...(await enclosingRole(reference)));
    for (const role of found) {
      loads.push({ from: file, to: role, defaults: reference.defaults ?? [] });
      await enterRole(role, reference);
    }
    if (found.length > 0) roles.add(target);
    return found.length > 0 || (target !== '' && !/\{[{%]/.test(target));
  }

  async function followFile(reference: Reference, kind: Exclude<Reference['kind'], 'role'>): Promise<boolean> {
    const { file: from, target, collections } = reference;
    if (kind === 'template' && !isExact(target)) return false;
    // The playbook of a collection that the project itself is.
    const short = kind === 'playbook' && !/\.ya?ml$/.test(target) ? QUALIFIED.exec(target)?.[1] : undefined;
    const targets = short ? [{ path: `*/playbooks/${short}.y*ml` }] : targetsOf(reference, valuesOf);
    let isFound = false;
    for (const each of targets) {
      const files = await finder.files(reference, each);
      const isSure = isExact(target) && files.length === 1;
      for (const file of files.filter((name) => isSure || name !== from)) {
        if (!isSure && /\.(?!ya?ml$|json$)\w+$/i.test(nameOf(file)) && each.path.endsWith('*')) continue;
        const scan = await read(file, isSure ? kind : kind === 'template' ? kind : 'candidate');
        // What cannot be read is reported for itself.
        if (!isSure && scan?.kind !== undefined && scan.kind !== kind) continue;
        isFound = true;
        if (kind !== 'tasks') continue;
        includes.push({ from, to: file, collections });
        loads.push({ from, to: file, defaults: reference.defaults ?? [] });
      }
    }
    return isFound;
  }

  for (const scan of queue) {
    for (const reference of scan.references) {
      const { file, line, kind, target, optional } = reference;
      if ((await (kind === 'role' ? followRole(reference) : followFile(reference, kind))) || optional) continue;
      // Such a file is written by an earlier run. Those in the project have been read, whatever refers to them.
      if (kind === 'variables' && !isExact(target)) continue;
      const reason = isExact(target)
        ? `The ${NOUNS[kind]} that this loads was not found in the repository.`
        : `The ${NOUNS[kind]} that this loads is named at run time, and nothing in the repository fits.`;
      unread.push({ file, line, reason });
    }
  }
  return { scans: [...scans.values()], paths: [...paths], roles, includes, loads, unread };
}
