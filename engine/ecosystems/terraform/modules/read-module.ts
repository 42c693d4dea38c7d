/** The code of a module from a registry or a repository. */

import { RelnotesError } from '../../../../parsers/errors.ts';
import { checkLength } from '../../../../parsers/interface/limits.ts';
import { moduleFileNames } from '../../../../parsers/interface/terraform/module.ts';
import { providerAt } from '../../../../parsers/project/terraform/addresses.ts';
import {
  localCalls,
  mergeModules,
  providerSource,
  type Module,
} from '../../../../parsers/project/terraform/modules.ts';
import { scanTerraformFile, type TerraformFile } from '../../../../parsers/project/terraform/scan.ts';
import { parsing, readListed } from '../../../interface/package.ts';
import { loadHclReader } from '../../../project/load-hcl.ts';
import { pathIn, type Tree } from '../../../sources/tree.ts';
import { checkpoint, type Task } from '../../../task.ts';

/** A module of a package. `key` is the names of the calls inside the package that lead to it, each after a dot. */
export interface Part {
  module: Module;
  key: string;
}

/** Many roots have a copy of the same module, and the app checks again at every save. */
const scans = new Map<string, TerraformFile>();
const MAX_KEPT_FILES = 500;

/** The module in `subdir`, and those of its package that it calls. Empty where there is none. Throws for a bad file. */
export async function readModule(tree: Tree, subdir: string, task: Task): Promise<Part[]> {
  const parts: Part[] = [];
  const keys = new Map([[subdir, '']]);
  for (const [folder, key] of keys) {
    await checkpoint(task);
    const entries = folder.startsWith('..') ? [] : await tree.list(folder);
    const names = moduleFileNames(entries.filter((entry) => !entry.folder).map(({ name }) => name));
    const module = mergeModules(await Promise.all(names.map((name) => scanFile(tree, pathIn(folder, name))))).get(
      folder,
    );
    if (!module && key === '') return [];
    if (!module) throw new RelnotesError('unreadable', `It calls ${folder}, which is not among its files.`);
    parts.push({ module, key });
    for (const inner of localCalls(module))
      if (!keys.has(inner.folder)) keys.set(inner.folder, `${key}.${inner.call.name}`);
  }
  return parts;
}

async function scanFile(tree: Tree, file: string): Promise<TerraformFile> {
  const text = await readListed(tree, file);
  const readHcl = await loadHclReader();
  const key = `${file}\n${text}`;
  const scan = parsing(file, () => {
    checkLength(text);
    return scans.get(key) ?? scanTerraformFile(file, text, readHcl);
  });
  const [problem] = scan.unread;
  if (problem) throw new RelnotesError('unreadable', `${file}:${problem.line}: ${problem.reason}`);
  if (scans.size >= MAX_KEPT_FILES) scans.clear();
  scans.set(key, scan);
  return scan;
}

/** The dependency that a module knows by this name. */
export function providerName(module: Module, localName: string): string {
  return providerAt(providerSource(module, localName) ?? localName).name;
}
