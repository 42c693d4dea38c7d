/** Finds and reads a project's Terraform and OpenTofu files. */

import type { ScanResult } from '../../../parsers/project/model.ts';
import { folderOf, joinPath, nameOf } from '../../../parsers/project/paths.ts';
import { linkTerraform, missingModules } from '../../../parsers/project/terraform/link.ts';
import {
  isTerraformFile,
  MODULE_MANIFEST,
  scanTerraformFile,
  type TerraformFile,
} from '../../../parsers/project/terraform/scan.ts';
import { loadHclReader } from '../../project/load-hcl.ts';
import type { ProjectFiles } from '../../project/project-files.ts';

export async function scanTerraform(files: ProjectFiles): Promise<ScanResult> {
  // Installed collections carry Terraform files as test data.
  const listing = await files.list({ skip: (folder) => nameOf(folder) === 'ansible_collections' });
  let queue = listing.files.filter(isTerraformFile);
  for (const folder of new Set(queue.map(folderOf))) {
    const manifest = joinPath(folder, MODULE_MANIFEST);
    if (await files.info(manifest)) queue.push(manifest);
  }

  const seen = new Set<string>();
  const scans: TerraformFile[] = [];
  while (queue.length > 0) {
    for (const file of queue) {
      seen.add(file);
      const scan = await files.parse(file, parseFile);
      if (scan) scans.push(scan);
    }
    // A root module often calls others by a path that leaves its folder.
    queue = [];
    for (const folder of missingModules(scans)) {
      const paths = (await files.entries(folder)).map(({ name }) => joinPath(folder, name));
      queue.push(...paths.filter((file) => isTerraformFile(file) && !seen.has(file)));
    }
  }
  return linkTerraform(scans);
}

async function parseFile(file: string, text: string): Promise<TerraformFile> {
  return scanTerraformFile(file, text, await loadHclReader());
}
