/** Finds and reads a project's Ansible files. */

import type { AnsibleFile } from '../../../../parsers/project/ansible/ansible-file.ts';
import { isOrdinaryWhenHidden, mayBeStray, strayKind } from '../../../../parsers/project/ansible/file-kind.ts';
import { linkAnsible, type AnsibleScan } from '../../../../parsers/project/ansible/link.ts';
import { loadCoreRouter } from '../../../../parsers/project/ansible/routing.ts';
import { isAnsibleFile, scanAnsibleFile } from '../../../../parsers/project/ansible/scan.ts';
import { folderOf, isHidden } from '../../../../parsers/project/paths.ts';
import type { ProjectFiles } from '../../../project/project-files.ts';
import { resolveFrom } from './paths.ts';
import { followReferences, PARSERS } from './references.ts';

const INSTALLED_COLLECTION = /(?:^|\/)ansible_collections\/[^/]+\/[^/]+$/;
const INSTALL_FOLDERS = ['.ansible', '.collections'];

export async function scanAnsible(files: ProjectFiles): Promise<AnsibleScan> {
  // Of an installed collection only the manifest matters.
  const listing = await files.list({
    hidden: INSTALL_FOLDERS,
    skip: (folder, names) => INSTALLED_COLLECTION.test(folder) && names.includes('MANIFEST.json'),
  });
  const manifests = listing.skipped.map((folder) => `${folder}/MANIFEST.json`);
  const scans: AnsibleFile[] = [];
  for (const file of [...listing.files, ...manifests].sort()) {
    const isOrdinary = isAnsibleFile(file) && (!isHidden(file, INSTALL_FOLDERS) || isOrdinaryWhenHidden(file));
    const kind = mayBeStray(file, isOrdinary) ? strayKind(file, await files.peek(file)) : undefined;
    if (!isOrdinary && !kind) continue;
    const scan = await files.parse(file, kind === 'playbook' ? PARSERS.playbook : scanAnsibleFile);
    if (scan) scans.push(scan);
  }
  const isInView = scans.some(({ file, kind }) => (kind === 'playbook' || kind === 'tasks') && !isHidden(file));
  const isAside = (path: string): boolean => isInView && isHidden(path, INSTALL_FOLDERS);
  const followed = await followReferences(files, listing.files, scans, isAside);
  const hasNames = followed.scans.some(({ mentions }) => mentions.length > 0);
  const route = hasNames ? await loadCoreRouter() : () => undefined;
  const result = linkAnsible(followed.scans, {
    ...followed,
    isAside,
    route,
    plugins: await configuredPlugins(files, scans),
  });
  return { ...result, unread: [...result.unread, ...followed.unread] };
}

/** The plugins in the folders that `ansible.cfg` names. */
async function configuredPlugins(files: ProjectFiles, scans: AnsibleFile[]): Promise<{ type: string; name: string }[]> {
  const plugins = [];
  for (const { file, searchPaths } of scans) {
    for (const { type, folder } of searchPaths.filter((each) => each.type !== 'role' && each.folder !== '')) {
      for (const { name } of await files.entries(resolveFrom(files.root, folderOf(file), folder)))
        plugins.push({ type, name: name.replace(/\.\w+$/, '') });
    }
  }
  return plugins;
}
