/** What a release's own files say that it needs. These are exact, where notes are prose. */

import { parseAnsibleDeps } from '../../parsers/ansible-deps.ts';
import { CONTROLLER_PYTHON } from '../../parsers/facts/software.ts';
import { parseYaml, yamlText } from '../../parsers/yaml-tree.ts';
import { unlessFailed } from '../failure.ts';
import type { DeclaredRequirement } from './snapshot.ts';
import type { Tree } from './tree.ts';

/** The final releases' files of the Ansible package. */
export const DEPS_FILE: RegExp = /(?:^|\/)ansible-\d+\.\d+\.\d+\.deps$/;

/** The `requires_ansible` of the collection in `tree`. Where it cannot be read, the notes' own words are used. */
export async function readRequiresAnsible(tree: Tree, version: string): Promise<DeclaredRequirement[]> {
  const constraint = await unlessFailed(async () => {
    // The rest of the file is routing, which can be long.
    const field = /^\uFEFF?requires_ansible:.*(?:\r?\n[ \t].*)?/m.exec((await tree.read('meta/runtime.yml')) ?? '');
    return yamlText(parseYaml(field?.[0] ?? '')[0], 'requires_ansible');
  });
  return constraint ? [{ version, name: 'ansible-core', constraint }] : [];
}

export function requirementsInDeps(text: string): DeclaredRequirement[] {
  const deps = parseAnsibleDeps(text);
  if (!deps) return [];
  const { version, coreVersion, python } = deps;
  return [
    ...(coreVersion ? [{ version, name: 'ansible-core', constraint: `>=${coreVersion}` }] : []),
    ...(python ? [{ version, name: CONTROLLER_PYTHON, constraint: python }] : []),
  ];
}
