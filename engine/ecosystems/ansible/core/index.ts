/** ansible-core as a dependency. docs/platform.md gives the rules. */

import type { DependencyType } from '../../../impact/ecosystem.ts';
import { interfaceEvidence } from '../../../impact/interface/interface-evidence.ts';
import { ansiblePackage } from '../package/index.ts';
import { subjectOf } from '../subjects.ts';
import { coreNotes } from './notes.ts';
import { coreInterfaces, coreRouting } from './plugins.ts';
import { keywordEvidence, settingEvidence } from './settings.ts';

export const core: DependencyType = {
  versioning: ansiblePackage.versioning,
  otherNames: () => ['ansible.builtin', 'ansible_core'],
  isTrusted: () => true,
  subjectOf: (use) =>
    use.type === 'setting' || use.type === 'keyword'
      ? { ...subjectOf(use), description: `the ${use.name} ${use.type}` }
      : subjectOf(use),
  evidence: [coreNotes, coreRouting, interfaceEvidence(coreInterfaces), settingEvidence, keywordEvidence],
};
