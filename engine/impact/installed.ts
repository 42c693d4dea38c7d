import { allows, parseConstraint } from '../../parsers/constraints/constraint.ts';
import type { Dependency } from '../../parsers/project/model.ts';
import type { Discovered } from '../api.ts';
import type { Settings } from '../settings.ts';
import { discover } from '../sources/discover.ts';

/** The copies of packages that are on this disk. */
export interface Copies {
  inProject: Discovered[];
  onMachine: Discovered[];
}

/** Only Ansible looks outside a project. */
export async function findCopies(root: string, isAnsible: boolean, settings: Settings): Promise<Copies> {
  return { inProject: await discover(root, settings), onMachine: isAnsible ? await discover(undefined, settings) : [] };
}

/** Ansible keeps an installed collection that fits, so that is the current version. */
export function withInstalled(dependency: Dependency, { inProject, onMachine }: Copies): Dependency {
  if (dependency.type !== 'collection') return dependency;
  const scopes = dependency.scopes.map((scope) => {
    const constraint = scope.constraints.flatMap((text) => parseConstraint('collection', text) ?? []);
    const copy = [...inProject, ...onMachine].find(({ name }) => name === dependency.name);
    if (scope.installed || scope.ref || !copy?.version || !allows(constraint, copy.version)) return scope;
    return { ...scope, installed: { version: copy.version, basis: `installed in ${copy.address}` } };
  });
  return { ...dependency, scopes };
}
