/** Finds the files and roles that a reference leads to, in the places where Ansible looks. */

import path from 'node:path';
import { groupBy } from '../../../../parsers/grouping.ts';
import type { AnsibleFile, Reference } from '../../../../parsers/project/ansible/ansible-file.ts';
import { roleFolderOf } from '../../../../parsers/project/ansible/file-kind.ts';
import { patternOf, type Target } from '../../../../parsers/project/ansible/targets.ts';
import { folderOf, isHidden, joinPath, nameOf } from '../../../../parsers/project/paths.ts';
import type { ProjectFiles } from '../../../project/project-files.ts';

export interface PathFinder {
  files(reference: Reference, target: Target): Promise<string[]>;
  roles(from: string, name: string): Promise<string[]>;
  /** The first of these paths that is a file. */
  firstFile(paths: string[]): Promise<string | undefined>;
}

const SUBFOLDERS = { tasks: 'tasks', variables: 'vars', template: 'templates', playbook: '', role: '' };
const ROLE_FOLDERS = new Set(['tasks', 'meta', 'defaults', 'vars', 'handlers', 'library']);

/** A path from a file in `folder`, relative to the project. */
export function resolveFrom(root: string, folder: string, written: string): string {
  return path.isAbsolute(written) ? joinPath('', path.relative(root, written)) : joinPath(folder, written);
}

/** The folder and those above it, as far as the project's own, or the first that is only `..`. */
export function ancestorsOf(folder: string): string[] {
  return folder === '' || nameOf(folder) === '..' ? [folder] : [folder, ...ancestorsOf(folderOf(folder))];
}

export function pathFinder(project: ProjectFiles, listed: string[], scans: AnsibleFile[]): PathFinder {
  const isListed = new Set(listed);
  const playbookFolders = [...new Set(scans.flatMap(({ kind, file }) => (kind === 'playbook' ? folderOf(file) : [])))];
  const rolesPaths = scans.flatMap(({ file, searchPaths }) =>
    searchPaths.flatMap(({ type, folder }) =>
      type === 'role' ? resolveFrom(project.root, folderOf(file), folder) : [],
    ),
  );
  const listedRoles = groupBy([...new Set(listed.flatMap((file) => roleFolderOf(file) ?? []))], (role) => [
    nameOf(role),
  ]);
  const resolve = (folder: string, written: string): string => resolveFrom(project.root, folder, written);

  /** What is behind a link goes by its real path where that is in the listing, so that it is read once. */
  async function fileAt(file: string): Promise<string | undefined> {
    if (isListed.has(file)) return file;
    if (!(await project.entries(folderOf(file))).some(({ name }) => name === nameOf(file))) return undefined;
    const info = await project.info(file);
    if (info?.kind !== 'file' || info.outside) return undefined;
    return isListed.has(info.real) ? info.real : file;
  }

  async function expand(pattern: string): Promise<string[]> {
    const star = pattern.indexOf('*');
    if (star === -1) return [pattern];
    const slash = pattern.indexOf('/', star);
    const [head, tail] = slash === -1 ? [pattern, ''] : [pattern.slice(0, slash), pattern.slice(slash)];
    const matcher = patternOf(nameOf(head));
    const names = (await project.entries(folderOf(head))).filter(({ name }) => matcher.test(name) && name[0] !== '.');
    const found: string[] = [];
    for (const { name } of names.filter((each) => !each.name.includes('*')))
      found.push(...(await expand(joinPath(folderOf(head), name) + tail)));
    return found;
  }

  async function filesAt(patterns: string[]): Promise<string[]> {
    const found: string[] = [];
    for (const pattern of new Set(patterns)) {
      for (const each of await expand(pattern)) found.push((await fileAt(each)) ?? '');
    }
    return found.filter(Boolean);
  }

  async function firstFile(paths: string[]): Promise<string | undefined> {
    for (const each of paths) {
      const file = await fileAt(each);
      if (file) return file;
    }
    return undefined;
  }

  async function files({ file, kind }: Reference, target: Target): Promise<string[]> {
    if (target.path.startsWith('*/')) {
      const matcher = patternOf(target.path);
      return listed.filter((each) => matcher.test(each) && (!isHidden(each) || isHidden(file)));
    }
    const own = folderOf(file);
    const role = roleFolderOf(file);
    const inRole = role === undefined ? [] : [role];
    const under = (folders: string[]): string[] =>
      folders
        .flatMap((folder) => (target.base ? [folder] : [joinPath(folder, SUBFOLDERS[kind]), folder]))
        .map((folder) => resolve(folder, target.path));
    const beside = kind === 'tasks' || kind === 'playbook' ? [resolve(own, target.path)] : [];
    const near =
      target.base === 'role' ? under(inRole) : target.base ? under([own]) : [...beside, ...under([...inRole, own])];
    const first = target.path.includes('*') ? undefined : await firstFile(near);
    const found = first ? [first] : await filesAt(near);
    if (found.length > 0 || target.base === 'role' || (kind === 'playbook' && !target.base)) return found;
    // The rest of the search starts from the playbook, and any playbook may be the one that runs this file.
    return filesAt(under([...ancestorsOf(own), ...playbookFolders]));
  }

  async function rolesIn(folders: string[], name: string): Promise<string[]> {
    const found: string[] = [];
    for (const folder of new Set(folders)) {
      for (const role of await expand(resolve(folder, name))) {
        if (nameOf(role) !== '..' && role !== '') {
          if (!(await project.entries(folderOf(role))).some((entry) => entry.name === nameOf(role))) continue;
        }
        if ((await project.entries(role)).some((entry) => ROLE_FOLDERS.has(entry.name))) found.push(role);
      }
    }
    return found;
  }

  async function roles(from: string, name: string): Promise<string[]> {
    const above = ancestorsOf(folderOf(from));
    const usual = [...above.map((folder) => joinPath(folder, 'roles')), ...rolesPaths];
    // A role that is the whole project has its neighbours one level up.
    const others = [
      ...above,
      ...playbookFolders.map((folder) => joinPath(folder, 'roles')),
      ...(roleFolderOf(from) === '' ? ['..'] : []),
    ];
    const found = await rolesIn(usual, name);
    if (found.length === 0) found.push(...(await rolesIn(others, name)));
    // `ANSIBLE_ROLES_PATH` may lead anywhere.
    return found.length > 0 ? found : (listedRoles.get(nameOf(name)) ?? []);
  }

  return { files, roles, firstFile };
}
