/** The modules and providers that `terraform init` has put in a project, where they came with notes. */

import path from 'node:path';
import { readModuleManifest } from '../../parsers/project/terraform/module-manifest.ts';
import type { Discovered } from '../api.ts';
import { unlessFailed } from '../failure.ts';
import type { Settings } from '../settings.ts';
import { folderTree, isInside, realPath } from './folder-tree.ts';
import { isPackage } from './packages.ts';
import { findFolders, readableEntries } from './walk.ts';

const PUBLIC_REGISTRY = /^registry\.(?:terraform\.io|opentofu\.org)\//;

/** `dataFolders` are the project's `.terraform` folders. */
export async function terraformPackages(
  project: string,
  dataFolders: string[],
  { env }: Settings,
): Promise<Discovered[]> {
  const moved = env.TF_DATA_DIR ? [path.resolve(project, env.TF_DATA_DIR)] : [];
  let found: Discovered[] = [];
  for (const folder of [...moved, ...dataFolders])
    found = found.concat(await modulesIn(folder), await providersIn(folder));
  return found;
}

/** A module is unpacked to `modules/<key>`, with its notes there even when the call is for a subfolder of it. */
async function modulesIn(dataFolder: string): Promise<Discovered[]> {
  const text = await unlessFailed(() => folderTree(dataFolder).read('modules/modules.json'));
  const modules = await unlessFailed(() => readModuleManifest(text ?? ''));
  return (modules ?? []).flatMap(({ key, source, version }) => {
    const address = path.join(dataFolder, 'modules', key);
    if (key === '' || !source || !staysInside(dataFolder, address) || !isPackage(readableEntries(address))) return [];
    const ref = /[?&]ref=v?(\d+\.[\w.-]+)/.exec(source)?.[1];
    return [{ name: moduleName(source), address, version: version ?? ref ?? null }];
  });
}

/** `acme/network/aws` from a registry, and `example.org/acme/network` from git: no scheme, credentials or subfolder. */
function moduleName(source: string): string {
  const [location = ''] = source.replace(/^(?:\w+::)?(?:\w+:\/\/)?(?:[^@/]*@)?/, '').split(/\/\/|\?/);
  return location.replace(PUBLIC_REGISTRY, '').replace(/\.git$/, '');
}

/** A provider is unpacked to `providers/<host>/<namespace>/<type>/<version>/<platform>`. */
async function providersIn(dataFolder: string): Promise<Discovered[]> {
  const root = path.join(dataFolder, 'providers');
  if (!staysInside(dataFolder, root)) return [];
  return (await findFolders(root, isPackage)).flatMap((address) => {
    const [host, namespace, type, version] = path.relative(root, address).split(path.sep);
    return version ? [{ name: `${host}/${namespace}/${type}`.replace(PUBLIC_REGISTRY, ''), address, version }] : [];
  });
}

function staysInside(folder: string, place: string): boolean {
  const [realFolder, realPlace] = [realPath(folder), realPath(place)];
  return realFolder !== undefined && realPlace !== undefined && isInside(realFolder, realPlace);
}
