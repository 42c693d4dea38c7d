/** A role that the project requires, and has no copy of, runs tasks that the scan could not read. */

import type { Dependency } from '../../../../parsers/project/model.ts';
import { nameOf } from '../../../../parsers/project/paths.ts';
import { someOf } from '../../../../parsers/wording.ts';
import type { EvidenceProvider } from '../../../impact/change.ts';

const MAX_NAMES = 5;

/** `folders` are those of the roles in the project. */
export function missingRoles(dependencies: Dependency[], folders: string[]): string[] {
  const present = new Set(folders.map(nameOf));
  return dependencies
    .filter(({ type, name, scopes }) => type === 'role' && !present.has(name) && !scopes.some((each) => each.installed))
    .map(({ name }) => name);
}

export function missingRoleEvidence(roles: string[]): EvidenceProvider {
  const what = roles.length > 1 ? 'roles, which are' : 'role, which is';
  const sentence = `The tasks of the ${someOf(roles, MAX_NAMES)} ${what} not installed in the project, were not read. Run: ansible-galaxy role install -r requirements.yml -p roles`;
  return async () => ({ changes: [], unchecked: roles.length > 0 ? [sentence] : [] });
}
