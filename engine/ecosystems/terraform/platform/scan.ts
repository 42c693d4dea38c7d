/** Terraform and OpenTofu as dependencies of a project, with one scope for each root module. */

import path from 'node:path';
import { RelnotesError } from '../../../../parsers/errors.ts';
import type { Dependency, Option, Site, Use } from '../../../../parsers/project/model.ts';
import { folderOf, isInside, joinPath, nameOf } from '../../../../parsers/project/paths.ts';
import type { Root } from '../../../../parsers/project/terraform/link.ts';
import { optionsOf } from '../../../../parsers/project/terraform/options.ts';
import {
  isBackendConfig,
  locatesState,
  PIN_FILES,
  PLATFORMS,
  readPins,
  type Pin,
} from '../../../../parsers/project/terraform/platform-uses.ts';
import type { TerraformFile } from '../../../../parsers/project/terraform/scan.ts';
import { once } from '../../../interface/package.ts';
import { loadHclReader } from '../../../project/load-hcl.ts';
import type { ProjectFiles } from '../../../project/project-files.ts';
import { enclosingRepository } from '../../../sources/git/layout.ts';

export interface Platforms {
  platforms: Dependency[];
  /** The one that the project shows no sign of. The user may still name it. */
  otherPlatforms: Dependency[];
}

const REPOSITORIES: Readonly<Record<string, string>> = {
  terraform: 'https://github.com/hashicorp/terraform',
  opentofu: 'https://github.com/opentofu/opentofu',
};

const MAY_BE_CONFIG = /(?<!(?:^|\/)terragrunt|\.lock)\.(?:hcl|conf|config)$/;
const MAX_CONFIG_BYTES = 4000;

export async function scanPlatforms(
  files: ProjectFiles,
  listed: string[],
  roots: Root[],
  scans: TerraformFile[],
): Promise<Platforms> {
  if (roots.length === 0) return { platforms: [], otherPlatforms: [] };
  const pinsAt = pinFinder(files, listed);
  const withConfig = await backendConfigs(files, listed, roots);
  const pinned: (Root & { pins: Pin[] })[] = [];
  for (const root of roots) pinned.push({ ...root, uses: root.uses.map(withConfig), pins: await pinsAt(root.folder) });

  const all = PLATFORMS.map((name): Dependency => {
    const declaredAt: Site[] = [];
    const scopes = pinned.map(({ folder, requires, uses, pins }) => {
      const pin = pins.find((each) => each.name === name);
      const own = requires.filter(({ file }) => name === 'opentofu' || !isTofuFile(file));
      declaredAt.push(...[...(pin ? [pin] : []), ...own].map(({ file, line }) => ({ file, line })));
      const installed = pin?.version ? { version: pin.version, basis: `from ${nameOf(pin.file)}` } : undefined;
      return { key: folder, constraints: own.map(({ constraint }) => constraint), installed, uses };
    });
    return { name, type: 'platform', address: REPOSITORIES[name], declaredAt, scopes };
  });

  const used = new Set(pinned.flatMap(({ pins }) => pins.map(({ name }) => name)));
  const isForTofu = ({ file, locked }: TerraformFile): boolean =>
    isTofuFile(file) || locked.some(({ source }) => source.startsWith('registry.opentofu.org/'));
  if (used.size === 0) used.add(scans.some(isForTofu) ? 'opentofu' : 'terraform');
  return {
    platforms: all.filter(({ name }) => used.has(name)),
    otherPlatforms: all.filter(({ name }) => !used.has(name)),
  };
}

export function isTofuFile(file: string): boolean {
  return /\.tofu(?:\.json)?$/.test(file);
}

/** The pins in a folder and in those above it in the repository, nearest first. */
function pinFinder(files: ProjectFiles, listed: string[]): (folder: string) => Promise<Pin[]> {
  const top = joinPath('', path.relative(files.root, enclosingRepository(files.root)?.root ?? files.root));
  const present = new Set(listed);
  const pinsAt: (folder: string) => Promise<Pin[]> = once(async (folder) => {
    const pins: Pin[] = [];
    for (const file of PIN_FILES.map((name) => joinPath(folder, name))) {
      const exists = file.startsWith('../') ? await files.info(file) : present.has(file);
      if (exists) pins.push(...((await files.parse(file, readPins)) ?? []));
    }
    const isTop = folder === top || (nameOf(folder) === '..' && folder.length > top.length);
    return isTop ? pins : [...pins, ...(await pinsAt(joinPath(folder, '..')))];
  });
  return pinsAt;
}

/** A file for `-backend-config` serves the backend in its folder or the nearest above, or else every backend. */
async function backendConfigs(files: ProjectFiles, listed: string[], roots: Root[]): Promise<(use: Use) => Use> {
  const backends = new Set(roots.flatMap(({ uses }) => uses.filter(({ type }) => type === 'backend')));
  const completed = new Map<Use, Use>();
  for (const file of backends.size > 0
    ? listed.filter((each) => isBackendConfig(each) || MAY_BE_CONFIG.test(each))
    : []) {
    const above = [...backends].filter((use) => isInside(folderOf(use.file), file));
    const isShort = async (): Promise<boolean> => ((await files.info(file))?.size ?? Infinity) < MAX_CONFIG_BYTES;
    if (!isBackendConfig(file) && !(above.length > 0 && (await isShort()))) continue;
    const options = (await files.parse(file, readBackendConfig)) ?? [];
    const nearest = Math.max(...above.map((use) => folderOf(use.file).length));
    const served = above.length > 0 ? above.filter((use) => folderOf(use.file).length === nearest) : backends;
    const type = /\.(\w+)\.tfbackend$/.exec(file)?.[1];
    const isTyped = [...served].some(({ name }) => name === type);
    for (const use of options.length > 0 ? served : []) {
      if (isTyped && use.name !== type) continue;
      completed.set(use, { ...use, open: undefined, options: [...(completed.get(use) ?? use).options, ...options] });
    }
  }
  return (use) => completed.get(use) ?? use;
}

/** Another tool may have a `backend.conf` too. */
async function readBackendConfig(file: string, text: string): Promise<Option[]> {
  if (!isBackendConfig(file) && !locatesState(text)) return [];
  const { items, errorLine } = (await loadHclReader())(text);
  if (errorLine === undefined) return items.some(({ form }) => form === 'block') ? [] : optionsOf({ items }, file);
  if (file.endsWith('.tfbackend')) throw new RelnotesError('unreadable', `It is not valid HCL at line ${errorLine}.`);
  return [];
}
