/** The ways in which the package, core and a bundled collection are planned alike. */

import { allows, pinnedVersion } from '../../../../parsers/constraints/constraint.ts';
import type { Dependency } from '../../../../parsers/project/model.ts';
import { compareVersions, newestFirst } from '../../../../parsers/version-order.ts';
import { diffHistory } from '../../../history/diff.ts';
import { isOpenEnded } from '../../../history/find-version.ts';
import { joinHistory } from '../../../history/join.ts';
import { planUpgrade, typeOf, type Choice, type Plan, type Planner } from '../../../impact/plan.ts';
import type { OpenSource } from '../../../library/library.ts';
import type { AnsibleInstall } from '../../../sources/ansible-install.ts';
import { emptySnapshot } from '../../../sources/new-snapshot.ts';
import { PACKAGE, type Installs } from './installs.ts';

function versionIn({ version, coreVersion }: AnsibleInstall, { name }: Dependency): string | undefined {
  return name === PACKAGE ? version : coreVersion;
}

/** Where the project names no exact version, the Ansible on this machine is the current one, unless it is upgraded already. */
export function withMachineVersion(
  dependency: Dependency,
  { onMachine: [install] }: Installs,
  planner: Planner,
): Dependency {
  const version = install && versionIn(install, dependency);
  const { to } = planner.choices.get(dependency.name) ?? {};
  if (!install || !version || (to && !isOpenEnded(to) && compareVersions(version, to) >= 0)) return dependency;
  const { versioning } = typeOf(dependency, planner.ecosystem);
  const scopes = dependency.scopes.map((scope) => {
    const constraint = scope.constraints.flatMap((text) => versioning.parse(text) ?? []);
    const fits = !scope.installed && !pinnedVersion(constraint) && allows(constraint, version);
    return fits ? { ...scope, installed: { version, basis: `installed in ${install.folder}` } } : scope;
  });
  return { ...dependency, scopes };
}

/** For the package or core. An installed Ansible has files and no notes, so it is set apart from the other sources. */
export async function planWithInstalls(
  dependency: Dependency,
  choice: Choice,
  installs: Installs,
  planner: Planner,
): Promise<Plan> {
  const notes = choice.notes?.filter((source) => !installs.typed.has(source));
  const plan = await planUpgrade(dependency, planner, { ...choice, notes });
  if (plan.notes) return plan;
  const named = [...installs.typed.values()].flatMap((install) => versionIn(install, dependency) ?? []);
  const versions = newestFirst([...new Set(named)], (version) => version);
  const to = choice.to === undefined || isOpenEnded(choice.to) ? versions[0] : choice.to;
  return withoutNotes({ ...plan, versions }, to);
}

/** Gives a plan whose notes were not found a range, all of it a gap, so that the files at its ends are still compared. */
export async function withoutNotes(plan: Plan, to: string | undefined): Promise<Plan> {
  const { dependency, current, planner, notChecked: message = 'No release notes were found.' } = plan;
  const history = await joinHistory(emptySnapshot(dependency.name), planner.task);
  const notes = { history, sources: [], opened: [], installedOnly: false, failures: [] };
  if (to === undefined) return { ...plan, notes };
  const from = current.version ?? to;
  const diff = {
    ...diffHistory(history, '0', '0', { exist: true }),
    from,
    to,
    downgrade: compareVersions(from, to) > 0,
    complete: false,
    gaps: [{ from, to, message, fill: dependency.address }],
  };
  return {
    ...plan,
    notes,
    versions: newestFirst([...new Set([...plan.versions, to])], (version) => version),
    current: current.version ? current : { ...current, uses: current.uses.map((use) => ({ ...use, since: to })) },
    diff,
    notChecked: current.version ? undefined : 'Its current version is not known. Choose the version to start from.',
  };
}

/** Copies on this disk come before the plan's own sources, and the registry after them. */
export function withFiles(plan: Plan, sources: OpenSource[]): Plan {
  const { notes } = plan;
  const [copies, registry] = [sources.slice(0, -1), sources.slice(-1)];
  return notes ? { ...plan, notes: { ...notes, opened: [...copies, ...notes.opened, ...registry] } } : plan;
}
