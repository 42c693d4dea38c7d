/** Terraform and OpenTofu: providers and modules. */

import { parseConstraint, versioningOf } from '../../../parsers/constraints/constraint.ts';
import type { ScanResult } from '../../../parsers/project/model.ts';
import { someOf } from '../../../parsers/wording.ts';
import type { Collected, Upgrade } from '../../impact/change.ts';
import type { DeclaredVersion, DependencyType, Ecosystem } from '../../impact/ecosystem.ts';
import { interfaceEvidence } from '../../impact/interface/interface-evidence.ts';
import { notesEvidence } from '../../impact/notes/notes-evidence.ts';
import { wholePackageVocabulary } from '../../impact/notes/vocabulary.ts';
import { planEach } from '../../impact/plan.ts';
import { discover } from '../../sources/discover.ts';
import { fixTerraform } from './fix.ts';
import { exampleEvidence } from './guide-examples.ts';
import { loadSchemas, moduleInterfaces, providerInterfaces } from './interfaces.ts';
import { packageInterface } from './package-interface.ts';
import { scanTerraform } from './scan.ts';
import { providerVocabulary } from './vocabulary.ts';

const BLOCK_WORDS: Readonly<Record<string, string>> = { data: 'data source', ephemeral: 'ephemeral resource' };

/** A name on a public registry cannot steer a request. */
const isTrusted = (address: string): boolean => /^(?:terraform|opentofu):[^./:]+\//.test(address);

const provider: DependencyType = {
  versioning: { ...versioningOf('provider'), notLocked: 'there is no lock file' },
  otherNames(name) {
    const [type = '', namespace = ''] = name.toLowerCase().split('/').reverse();
    return [type, `${namespace}/${type}`, `terraform-provider-${type}`, `${namespace}/terraform-provider-${type}`];
  },
  isTrusted,
  subjectOf: ({ type, name }) => ({
    key: `${type}:${name}`,
    name,
    description: type === 'provider' ? 'the provider block' : `the ${name} ${BLOCK_WORDS[type] ?? type}`,
  }),
  evidence: [notesEvidence(providerVocabulary), exampleEvidence, interfaceEvidence(providerInterfaces), unreadModules],
};

const module: DependencyType = {
  versioning: { ...versioningOf('module'), notLocked: 'no installed copy was found' },
  otherNames(name) {
    const [last = '', second = ''] = name.toLowerCase().split('/').reverse();
    return [`terraform-${last}-${second}`, ...(last.includes('-') ? [last] : [])];
  },
  isTrusted,
  subjectOf: () => ({ key: 'package', description: 'the module' }),
  evidence: [notesEvidence(wholePackageVocabulary), exampleEvidence, interfaceEvidence(moduleInterfaces)],
};

export const terraform: Ecosystem = {
  scan: scanTerraform,
  interfaceOf: packageInterface,
  fix: fixTerraform,
  types: { provider, module },
  declaredVersions,
  async plan({ dependencies }, planner) {
    await loadSchemas(dependencies, planner);
    if (dependencies.length > 0) planner.copies.push(...(await discover(planner.root, planner.library.settings)));
    await planEach(dependencies, planner);
    return [...planner.plans.values()];
  },
};

/** A module from a registry or a repository has resources of its own. */
async function unreadModules({ planner }: Upgrade): Promise<Collected> {
  const names = [...planner.plans.values(), ...planner.skipped.values()].flatMap(({ dependency }) =>
    dependency.type === 'module' ? [dependency.name] : [],
  );
  return {
    changes: [],
    unchecked:
      names.length > 0 ? [`The resources inside ${someOf(names, 3)} were not checked against this provider.`] : [],
  };
}

/** A module's notes may raise the version of Terraform, or of a provider that it needs. */
function declaredVersions({ requires, dependencies }: ScanResult): DeclaredVersion[] {
  const ofTools = requires.map(({ file, line, name, constraint: text }) => {
    return { file, line, names: [name], text, constraint: parseConstraint('module', text) ?? [] };
  });
  const ofProviders = dependencies.flatMap(({ type, name, scopes, declaredAt }) => {
    const site = declaredAt.find(({ file }) => !file.endsWith('.hcl'));
    const text = scopes[0]?.constraints.join(', ');
    const short = name.replace(/.*\//, '');
    if (type !== 'provider' || !site || !text) return [];
    return [
      { ...site, names: [short, `${short} provider`], text, constraint: parseConstraint('provider', text) ?? [] },
    ];
  });
  return [...ofTools, ...ofProviders];
}
