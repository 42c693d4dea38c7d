/** Terraform and OpenTofu, with their providers and modules. */

import { parseConstraint, versioningOf } from '../../../parsers/constraints/constraint.ts';
import type { ScanResult, Use } from '../../../parsers/project/model.ts';
import type { SubjectName } from '../../impact/change.ts';
import type { DeclaredVersion, DependencyType, Ecosystem } from '../../impact/ecosystem.ts';
import { interfaceEvidence } from '../../impact/interface/interface-evidence.ts';
import { notesEvidence } from '../../impact/notes/notes-evidence.ts';
import { wholePackageVocabulary } from '../../impact/notes/vocabulary.ts';
import { typeWords } from '../../interface/describe-change.ts';
import { fixTerraform } from './fixes/index.ts';
import { exampleEvidence } from './notes/guide-examples.ts';
import { moduleInterfaces, providerInterfaces } from './interface/readers.ts';
import { throughModules, withModule } from './modules/evidence.ts';
import { packageInterface } from './interface/whole-package.ts';
import { implied, plan } from './plan.ts';
import { platformNotes } from './platform/notes.ts';
import { requirementsOfTarget, requirementsOnTarget } from './requirements.ts';
import { scanTerraform, type TerraformScan } from './scan.ts';
import { ignoredInputs } from './modules/terragrunt-inputs.ts';
import { providerVocabulary } from './notes/vocabulary.ts';

/** A name on a public registry cannot steer a request. */
const isTrusted = (address: string): boolean => /^(?:terraform|opentofu):[^./:]+\//.test(address);

function subjectOf(use: Use): SubjectName {
  const { type, name } = use;
  const description = type === 'provider' ? 'the provider block' : `the ${name} ${typeWords(type)}`;
  return withModule(use, { key: `${type}:${name}`, name, description });
}

const provider: DependencyType = {
  versioning: { ...versioningOf('provider'), notLocked: 'there is no lock file' },
  otherNames(name) {
    const [type = '', namespace = ''] = name.toLowerCase().split('/').reverse();
    return [type, `${namespace}/${type}`, `terraform-provider-${type}`, `${namespace}/terraform-provider-${type}`];
  },
  isTrusted,
  subjectOf,
  evidence: throughModules([
    notesEvidence(providerVocabulary),
    exampleEvidence,
    interfaceEvidence(providerInterfaces),
    requirementsOnTarget,
  ]),
};

const module: DependencyType = {
  versioning: { ...versioningOf('module'), notLocked: 'no installed copy was found' },
  otherNames(name) {
    const [last = '', second = ''] = name.toLowerCase().split('/').reverse();
    return [`terraform-${last}-${second}`, ...(last.includes('-') ? [last] : [])];
  },
  isTrusted,
  subjectOf: () => ({ key: 'package', description: 'the module' }),
  evidence: [
    ignoredInputs,
    notesEvidence(wholePackageVocabulary),
    exampleEvidence,
    interfaceEvidence(moduleInterfaces),
    requirementsOfTarget,
  ],
};

const platform: DependencyType = {
  versioning: { ...versioningOf('module'), notLocked: 'no version file pins it' },
  otherNames: (name) => (name === 'opentofu' ? ['tofu', 'opentofu/opentofu'] : ['hashicorp/terraform']),
  // Its address is ours, not the project's.
  isTrusted: () => true,
  subjectOf,
  evidence: throughModules([platformNotes, requirementsOnTarget]),
};

export const terraform: Ecosystem<TerraformScan> = {
  scan: scanTerraform,
  interfaceOf: packageInterface,
  fix: fixTerraform,
  types: { provider, module, platform },
  declaredVersions,
  implied,
  plan,
};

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
