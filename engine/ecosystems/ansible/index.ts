/** Ansible: collections and roles. */

import { parseConstraint, versioningOf } from '../../../parsers/constraints/constraint.ts';
import { isCollectionName } from '../../../parsers/galaxy-address.ts';
import type { DependencyType, Ecosystem } from '../../impact/ecosystem.ts';
import { notesEvidence } from '../../impact/notes/notes-evidence.ts';
import { wholePackageVocabulary } from '../../impact/notes/vocabulary.ts';
import { planEach } from '../../impact/plan.ts';
import { discover } from '../../sources/discover.ts';
import { withInstalled } from './installed.ts';
import { routingEvidence } from './routing.ts';
import { scanAnsible, type AnsibleScan } from './scan.ts';
import { placeShortNames, undeclared } from './short-names.ts';
import { subjectOf } from './subjects.ts';
import { collectionVocabulary } from './vocabulary.ts';

const versioning = { ...versioningOf('collection'), notLocked: 'no installed copy was found' };

const collection: DependencyType = {
  versioning,
  // A Galaxy server gets only the token that is configured for it.
  isTrusted: (address) => address.startsWith('galaxy:'),
  subjectOf,
  evidence: [notesEvidence(collectionVocabulary), routingEvidence],
};

const role: DependencyType = {
  versioning,
  otherNames: (name) => [`ansible-role-${name.toLowerCase().replace(/.*[./]/, '')}`],
  subjectOf: (use) => ({ key: 'package', description: subjectOf(use).description }),
  evidence: [
    // A role's options are all the variables of the project, and never results.
    notesEvidence((upgrade) => ({
      ...wholePackageVocabulary(upgrade),
      adapt: (each) => ({ ...each, side: undefined }),
    })),
  ],
};

export const ansible: Ecosystem<AnsibleScan> = {
  scan: scanAnsible,
  types: { collection, role },
  implied: (name, { shortNames }) => (shortNames.length > 0 && isCollectionName(name) ? undeclared(name) : undefined),
  declaredVersions: ({ requires }) =>
    requires.map((each) => ({
      ...each,
      names: [each.name],
      text: each.constraint,
      constraint: parseConstraint('python', each.constraint) ?? [],
    })),
  async plan({ dependencies, shortNames }, planner) {
    if (dependencies.length + shortNames.length === 0) return [];
    const { root, library } = planner;
    const copies = [...(await discover(root, library.settings)), ...(await discover(undefined, library.settings))];
    const installed = dependencies.map((dependency) => withInstalled(dependency, copies));
    return placeShortNames(shortNames, await planEach(installed, copies, planner), copies, planner);
  },
};
