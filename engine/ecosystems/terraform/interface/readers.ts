/** Where the interface of a provider or a module comes from. */

import { RelnotesError } from '../../../../parsers/errors.ts';
import type { PackageInterface } from '../../../../parsers/interface/model.ts';
import type { Dependency, Use } from '../../../../parsers/project/model.ts';
import { filesAt } from '../../../impact/files.ts';
import type { InterfaceReader } from '../../../impact/interface/interface-evidence.ts';
import type { Planner } from '../../../impact/plan.ts';
import { userPath } from '../../../settings.ts';
import { moduleInterface, providerDocsInterface, readSchemaFile } from './from-files.ts';

const schemas = new WeakMap<Planner, Map<string, PackageInterface>>();

/** Throws for a file that describes none of the project's providers, since the user counts on it. */
export async function loadSchemas(dependencies: Dependency[], planner: Planner): Promise<void> {
  const typeOf = (name: string): string => name.replace(/.*\//, '').toLowerCase();
  const found = new Map<string, PackageInterface>();
  for (const file of planner.request.schemas ?? []) {
    const described = [...(await readSchemaFile(userPath(file, planner.library.settings)))];
    const providers = dependencies.filter(({ type }) => type === 'provider');
    // A mirror or a fork publishes the same provider under another namespace.
    const pairs = providers.flatMap(({ name }) => {
      const [, schema] =
        described.find(([each]) => each === name) ?? described.find(([each]) => typeOf(each) === typeOf(name)) ?? [];
      return schema ? [[name, schema] as const] : [];
    });
    if (pairs.length === 0) throw new RelnotesError('usage', `${file} describes no provider that this project uses.`);
    for (const [name, schema] of pairs) found.set(name, schema);
  }
  schemas.set(planner, found);
}

export const providerInterfaces: InterfaceReader = {
  enforced: true,
  // A provider's settings may come from the environment.
  hasOtherInputs: ({ type }) => type === 'provider',
  async open(upgrade, version, end) {
    const { name } = upgrade.dependency;
    const schema = schemas.get(upgrade.planner)?.get(name);
    if (schema && end === 'after') return schema;
    const files = await filesAt(upgrade, version);
    return files && providerDocsInterface(files, name);
  },
};

export function isTerragruntCall(use: Use): boolean {
  return 'terragrunt' in use;
}

export const moduleInterfaces: InterfaceReader = {
  enforced: true,
  // A variable may also come from the environment, as secrets do.
  hasOtherInputs: isTerragruntCall,
  refOf: ({ subdir = '' }) => ({ type: 'module', name: subdir }),
  async open(upgrade, version) {
    const files = await filesAt(upgrade, version);
    return files && moduleInterface(files);
  },
};
