/** Ansible: collections, roles, ansible-core and the package that bundles them. */

import { parseConstraint, versioningOf } from '../../../parsers/constraints/constraint.ts';
import { isCollectionName } from '../../../parsers/galaxy-address.ts';
import { unlessFailed } from '../../failure.ts';
import type { DependencyType, Ecosystem } from '../../impact/ecosystem.ts';
import { filesAt } from '../../impact/files.ts';
import { interfaceEvidence } from '../../impact/interface/interface-evidence.ts';
import { notesEvidence } from '../../impact/notes/notes-evidence.ts';
import { wholePackageVocabulary } from '../../impact/notes/vocabulary.ts';
import type { Plan } from '../../impact/plan.ts';
import { discover } from '../../sources/discover.ts';
import { core } from './core/index.ts';
import { fixAnsible } from './fixes/index.ts';
import { ansibleInterface } from './interface/from-files.ts';
import { languageEvidence } from './language/evidence.ts';
import { missingRoleEvidence } from './scan/missing-roles.ts';
import { planCollections } from './package/collections.ts';
import { ansiblePackage } from './package/index.ts';
import { planPlatform } from './package/plan.ts';
import { scanWithPlatform, type PlatformScan } from './package/scan.ts';
import { packageInterface } from './interface/whole-package.ts';
import { packageUpgrade } from './package/upgrade.ts';
import { splitName } from './collection/plugin-index.ts';
import { collectionInterfaces } from './collection/redirects.ts';
import { releaseOf, undeclared } from './collection/releases.ts';
import { routingEvidence } from './collection/routing.ts';
import { placeShortNames } from './collection/short-names.ts';
import { subjectOf } from './subjects.ts';
import { collectionVocabulary } from './collection/vocabulary.ts';

const VERSION_FILE =
  /(?:^|\/)(?:[^/]*(?:requirements|constraints)[^/]*|requirements\/[^/]+|(?:galaxy|execution-environment)\.ya?ml|py(?:project|lock.*)\.toml|Pipfile|[^/]+\.lock)$/;

const versioning = { ...versioningOf('collection'), notLocked: 'no installed copy was found' };

const collection: DependencyType = {
  versioning,
  // A Galaxy server gets only the token that is configured for it.
  isTrusted: (address) => address.startsWith('galaxy:'),
  skipsOlderNotes: true,
  subjectOf,
  evidence: [notesEvidence(collectionVocabulary), routingEvidence, interfaceEvidence(collectionInterfaces)],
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
    interfaceEvidence({
      async open(upgrade, version) {
        const files = await filesAt(upgrade, version);
        return files && ansibleInterface(files, async () => undefined);
      },
    }),
  ],
};

export const ansible: Ecosystem<PlatformScan> = {
  scan: scanWithPlatform,
  types: { collection, role, ansible: ansiblePackage, 'ansible-core': core },
  interfaceOf: (files, library, task) => packageInterface(files, ansible, library, task),
  fix: fixAnsible,
  isVersionFile: (file) => VERSION_FILE.test(file),
  implied: (name, { platform }) =>
    platform.find((each) => each.name === name) ??
    (platform.length > 0 && isCollectionName(name) ? undeclared(name) : undefined),
  declaredVersions: ({ requires }) =>
    requires.map((each) => ({
      ...each,
      names: [each.name],
      text: each.constraint,
      constraint: parseConstraint('python', each.constraint) ?? [],
    })),
  async plan({ dependencies, shortNames, platform, missingRoles, language }, planner) {
    if (platform.length === 0) return [];
    const { root, library, copies, plans } = planner;
    copies.push(...(await discover(root, library.settings)), ...(await discover(undefined, library.settings)));
    const others = dependencies.filter((each) => !platform.includes(each));
    const platformPlans = await planPlatform(platform, others, planner, async () => {
      await planCollections(others, planner);
      await placeShortNames(shortNames, planner);
    });
    const needed = await neededByOthers([...plans.values()]);
    // A collection that is only named for the sake of another is no dependency of the project. One that has
    // left the package is a finding of the package.
    const own = [...plans.values()].filter(
      ({ dependency: { name, declaredAt }, current }) =>
        !packageUpgrade(planner)?.dropped.has(name) &&
        (declaredAt.length + current.uses.length > 0 || !needed.has(name)),
    );
    const unread = missingRoleEvidence(missingRoles);
    const more = new Map([
      [collection, [unread]],
      [core, [unread, languageEvidence(language)]],
    ]);
    return [...own, ...platformPlans].map((plan) => ({
      ...plan,
      type: { ...plan.type, evidence: [...plan.type.evidence, ...(more.get(plan.type) ?? [])] },
    }));
  },
};

/** The collections that these depend on, or redirect to, at their targets. */
async function neededByOthers(plans: Plan[]): Promise<Set<string>> {
  const needed = new Set<string>();
  for (const plan of plans.filter(({ type }) => type === collection)) {
    const release = await unlessFailed(() => releaseOf(plan, 'after'));
    if (!release) continue;
    for (const { name } of release.layout.dependencies) needed.add(name);
    for (const { redirect = '' } of release.index.routes.values())
      if (!redirect.startsWith(`${release.name}.`)) needed.add(splitName(redirect).collection);
  }
  return needed;
}
