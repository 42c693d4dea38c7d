/** Finds and reads a project's Terraform, OpenTofu and Terragrunt files. */

import path from 'node:path';
import { folderOf, joinPath, nameOf } from '../../../parsers/project/paths.ts';
import type { HclFile } from '../../../parsers/project/terraform/hcl.ts';
import { linkTerraform, missingModules, type LinkedTerraform } from '../../../parsers/project/terraform/link.ts';
import {
  isTerraformFile,
  MODULE_MANIFEST,
  scanTerraformFile,
  type TerraformFile,
} from '../../../parsers/project/terraform/scan.ts';
import { isUnitFile, scanUnits } from '../../../parsers/project/terragrunt/units.ts';
import { parseYaml, type YamlNode } from '../../../parsers/yaml-tree.ts';
import { loadHclReader } from '../../project/load-hcl.ts';
import type { ProjectFiles } from '../../project/project-files.ts';
import { enclosingRepository } from '../../sources/git/layout.ts';
import { scanPlatforms, type Platforms } from './platform/scan.ts';

export interface TerraformScan extends LinkedTerraform, Pick<Platforms, 'otherPlatforms'> {}

export async function scanTerraform(files: ProjectFiles): Promise<TerraformScan> {
  // Installed collections carry Terraform files as test data.
  const listing = await files.list({ skip: (folder) => nameOf(folder) === 'ansible_collections' });
  let queue = listing.files.filter(isTerraformFile);
  for (const folder of new Set(queue.map(folderOf))) {
    const manifest = joinPath(folder, MODULE_MANIFEST);
    if (await files.info(manifest)) queue.push(manifest);
  }

  const seen = new Set<string>();
  const scans = await terragruntFiles(files, listing.files);
  do {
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
  } while (queue.length > 0);

  const linked = linkTerraform(scans);
  const { platforms, otherPlatforms } = await scanPlatforms(files, listing.files, linked.roots, scans);
  return { ...linked, dependencies: [...linked.dependencies, ...platforms], otherPlatforms };
}

async function terragruntFiles(files: ProjectFiles, listed: string[]): Promise<TerraformFile[]> {
  const units = listed.filter(isUnitFile);
  if (units.length === 0) return [];
  const top = enclosingRepository(files.root)?.root ?? path.parse(files.root).root;
  const withVariables = new Set(listed.filter((file) => /\.tfvars(?:\.json)?$/.test(file)).map(folderOf));
  const withCode = new Set(listed.filter((file) => /\.(?:tf|tofu)(?:\.json)?$/.test(file)).map(folderOf));
  return scanUnits(units, {
    above: path.relative(top, files.root).split(path.sep).filter(Boolean),
    exists: async (file) => (await files.info(file)) !== undefined,
    hcl: (file) => files.parse(file, parseHcl),
    yaml: (file) => files.parse(file, parseData),
    readHcl: await loadHclReader(),
    hasVariableFiles: (folder) => withVariables.has(folder),
    hasTerraformFiles: (folder) => withCode.has(folder),
  });
}

async function parseHcl(_: string, text: string): Promise<HclFile> {
  return (await loadHclReader())(text);
}

function parseData(_: string, text: string): YamlNode | undefined {
  return parseYaml(text)[0];
}

async function parseFile(file: string, text: string): Promise<TerraformFile> {
  return scanTerraformFile(file, text, await loadHclReader());
}
