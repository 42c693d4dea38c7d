/** Finds and reads a project's Ansible files. */

import type { AnsibleFile } from '../../../parsers/project/ansible/ansible-file.ts';
import { linkAnsible, type AnsibleScan } from '../../../parsers/project/ansible/link.ts';
import { isAnsibleFile, scanAnsibleFile } from '../../../parsers/project/ansible/scan.ts';
import type { ProjectFiles } from '../../project/project-files.ts';

export type { AnsibleScan };

const INSTALLED_COLLECTION = /(?:^|\/)ansible_collections\/[^/]+\/[^/]+$/;

export async function scanAnsible(files: ProjectFiles): Promise<AnsibleScan> {
  // Of an installed collection only the manifest matters.
  const listing = await files.list({
    hidden: ['.ansible', '.collections'],
    skip: (folder, names) => INSTALLED_COLLECTION.test(folder) && names.includes('MANIFEST.json'),
  });
  const manifests = listing.skipped.map((folder) => `${folder}/MANIFEST.json`);
  const scans: AnsibleFile[] = [];
  for (const file of [...listing.files.filter(isAnsibleFile), ...manifests].sort()) {
    const scan = await files.parse(file, scanAnsibleFile);
    if (scan) scans.push(scan);
  }
  return linkAnsible(scans, listing.files);
}
