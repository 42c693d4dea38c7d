/** A version requirement that excludes what the upgrade installs: the project's `required_version`, or a module's. */

import { allows, parseConstraint } from '../../../parsers/constraints/constraint.ts';
import type { Site, ToolRequirement } from '../../../parsers/project/model.ts';
import { joinPath } from '../../../parsers/project/paths.ts';
import { moduleAt } from '../../../parsers/project/terraform/addresses.ts';
import type { RemoteCall } from '../../../parsers/project/terraform/link.ts';
import { PLATFORMS } from '../../../parsers/project/terraform/platform-uses.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { finalOf } from '../../history/numbering.ts';
import { shownBy, type Change, type Collected, type Upgrade } from '../../impact/change.ts';
import { exactVersion } from '../../impact/current-version.ts';
import { filesAt, filesFailure, orUnchecked } from '../../impact/files.ts';
import type { Indirect } from '../../impact/places.ts';
import { typeOf, type Planner } from '../../impact/plan.ts';
import { once } from '../../interface/package.ts';
import { contentsOf, labelOf } from './modules/contents.ts';
import { providerName, readModule, type Part } from './modules/read-module.ts';
import { isTofuFile } from './platform/scan.ts';

interface Conflict {
  requirement: ToolRequirement;
  /** What the upgrade installs. */
  version: string;
  /** Who has the requirement. Absent for the project. */
  module?: { name: string; version?: string };
  sites: Indirect[];
}

/** From this version, OpenTofu takes `required_version` in a `.tf` file to be meant for Terraform. */
const TOFU_READS_OWN_FILES_ONLY = '1.12.0';

/** For a provider or a platform: the requirements that exclude its target. */
export async function requirementsOnTarget(upgrade: Upgrade): Promise<Collected> {
  const { planner, dependency, diff } = upgrade;
  const { name } = dependency;
  const version = diff.to;
  const isUpgraded = (folder: string): boolean => versionAfter(name, folder, planner) === version;
  const conflicts: Conflict[] = [];
  for (const { folder, requires } of dependency.type === 'platform' ? contentsOf(planner).roots : []) {
    for (const requirement of requires.map((each) => ({ ...each, name }))) {
      const site = { file: requirement.file, line: requirement.line, path: 'required_version' };
      if (isUpgraded(folder) && excludes(requirement, version)) conflicts.push({ requirement, version, sites: [site] });
    }
  }
  for (const [module, calls] of contentsOf(planner).found) {
    const via = calls.filter(({ root }) => isUpgraded(root.folder)).map(siteOf);
    for (const requirement of via.length > 0 ? requirementsIn(module.parts) : []) {
      if (requirement.name !== name || !excludes(requirement, version)) continue;
      const { file, line } = requirement;
      const sites = module.folder ? [{ file: joinPath(module.folder, file), line, via }] : via;
      conflicts.push({ requirement, version, module, sites });
    }
  }
  return { changes: conflicts.map((each) => changeOf(each, version)) };
}

/** For a module: what its target needs, and the upgrade does not install. */
export async function requirementsOfTarget(upgrade: Upgrade): Promise<Collected> {
  const { planner, dependency, diff, task } = upgrade;
  const { calls, found } = contentsOf(planner);
  const module = { name: dependency.name, version: diff.to };
  const unchecked: string[] = [];
  const partsIn = once(async (subdir) => {
    const files = await orUnchecked(() => filesAt(upgrade, diff.to), filesFailure(diff.to), unchecked);
    return (
      (files && (await orUnchecked(() => readModule(files, subdir, task), filesFailure(diff.to), unchecked))) ?? []
    );
  });
  const isChecked = ({ call }: RemoteCall): boolean =>
    upgrade.current.uses.some(({ file, line }) => file === call.file && line === call.line);
  const changes: Change[] = [];
  for (const remote of calls.filter(isChecked)) {
    const isInUse = [...found].some(
      ([each, from]) => each.name === module.name && each.version === module.version && from.includes(remote),
    );
    for (const requirement of requirementsIn(await partsIn(moduleAt(remote.call.source ?? '').subdir ?? ''))) {
      const other = planner.plans.get(requirement.name);
      const version = versionAfter(requirement.name, remote.root.folder, planner);
      // The other dependency reports it.
      if (isInUse && other && !other.notCompared) continue;
      if (version && excludes(requirement, version))
        changes.push(changeOf({ requirement, version, module, sites: [siteOf(remote)] }, diff.to));
    }
  }
  return { changes, unchecked };
}

/** What a root has after the upgrade: the target, or else what it locks or pins. */
function versionAfter(name: string, folder: string, planner: Planner): string | undefined {
  const plan = planner.plans.get(name);
  const dependency = plan?.dependency ?? planner.skipped.get(name)?.dependency;
  const scope = dependency?.scopes.find(({ key }) => key === folder);
  const own = dependency && scope && exactVersion(scope, typeOf(dependency, planner.ecosystem).versioning);
  if (!plan || plan.notCompared) return own;
  const { choice, diff, type, versions } = plan;
  const target = diff?.to ?? choice.to ?? type.versioning.highestMatch([], versions);
  return choice.bump && choice.to === choice.bump.version ? (own ?? target) : target;
}

function requirementsIn(parts: Part[]): ToolRequirement[] {
  return parts.flatMap(({ module }) => [
    ...PLATFORMS.flatMap((name) => module.requires.map((each) => ({ ...each, name }))),
    ...module.providers.flatMap(({ file, line, localName, constraint }) =>
      constraint ? [{ file, line, constraint, name: providerName(module, localName) }] : [],
    ),
  ]);
}

function excludes({ name, constraint, file }: ToolRequirement, version: string): boolean {
  const isPlatform = PLATFORMS.includes(name);
  const isIgnored = isTofuFile(file)
    ? name === 'terraform'
    : name === 'opentofu' && file.endsWith('.tf') && compareVersions(finalOf(version), TOFU_READS_OWN_FILES_ONLY) >= 0;
  const parsed = parseConstraint(isPlatform ? 'module' : 'provider', constraint);
  return (
    /^\d/.test(version) &&
    !isIgnored &&
    parsed !== undefined &&
    !allows(parsed, isPlatform ? finalOf(version) : version)
  );
}

function siteOf({ call: { file, line, name } }: RemoteCall): Site & { name: string } {
  return { file, line, name: `module.${name}` };
}

function changeOf({ requirement: { name, constraint }, version, module, sites }: Conflict, target: string): Change {
  const text = `${module ? labelOf(module) : 'The project'} requires ${name} ${constraint}, which excludes ${version}.`;
  const [{ file, line } = { file: '', line: 0 }] = sites;
  const use = { type: 'requirement', name, file, line, options: [], since: '0' };
  const advice = module
    ? `Choose versions of ${module.name} and ${name} that fit each other.`
    : `Change required_version to allow ${version}.`;
  return {
    subject: {
      key: `requirement:${module?.name ?? ''}`,
      type: use.type,
      description: module ? 'a module call' : 'its settings',
      uses: [use],
    },
    action: 'required',
    found: { path: name, sites, because: module ? `brings in ${module.name}` : 'sets required_version' },
    kind: 'breaking',
    remedy: { type: 'by-hand', advice },
    ...shownBy('requirement', target, text),
  };
}
