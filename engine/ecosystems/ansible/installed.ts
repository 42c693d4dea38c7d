import { allows, parseConstraint } from '../../../parsers/constraints/constraint.ts';
import type { Dependency } from '../../../parsers/project/model.ts';
import type { Discovered } from '../../api.ts';

/** Ansible keeps an installed collection that fits, so that is the current version. */
export function withInstalled(dependency: Dependency, copies: Discovered[]): Dependency {
  if (dependency.type !== 'collection') return dependency;
  const scopes = dependency.scopes.map((scope) => {
    const constraint = scope.constraints.flatMap((text) => parseConstraint('collection', text) ?? []);
    const copy = copies.find(({ name }) => name === dependency.name);
    if (scope.installed || scope.ref || !copy?.version || !allows(constraint, copy.version)) return scope;
    return { ...scope, installed: { version: copy.version, basis: `installed in ${copy.address}` } };
  });
  return { ...dependency, scopes };
}
