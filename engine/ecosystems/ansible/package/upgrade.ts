/** An upgrade of the whole package, which sets the range of core and of each collection that it bundles. */

import { allows, parseConstraint, pinnedVersion } from '../../../../parsers/constraints/constraint.ts';
import type { GroupTest } from '../../../../parsers/lazy-sections.ts';
import type { Dependency } from '../../../../parsers/project/model.ts';
import { compareVersions } from '../../../../parsers/version-order.ts';
import { isSourceFailure } from '../../../failure.ts';
import { currentVersion } from '../../../impact/current-version.ts';
import { notCompared } from '../../../impact/not-compared.ts';
import { planUpgrade, typeOf, type Choice, type Plan, type Planner } from '../../../impact/plan.ts';
import { configuredIndex } from '../../../sources/remote/python-index.ts';
import { bundlesOf, type Bundles } from './bundles.ts';
import { allInstalls, copyIn, CORE_NAME, fileSources, type Installs } from './installs.ts';
import { groupsOf, memberNotes, type RangeNotes } from './member-notes.ts';
import { planWithInstalls, withFiles, withoutNotes } from './plans.ts';

export interface PackageUpgrade extends RangeNotes {
  plan: Plan;
  bundles: Bundles;
  installs: Installs;
  /** Whether a source says what the target ships. If none does, nothing can be set. */
  isKnown: boolean;
  /** The members whose entries are in `diff`. */
  groups: GroupTest;
  /** The collections in use that the target no longer ships, and that the project does not install itself. */
  dropped: Set<string>;
}

/** A few megabytes of notes, where PyPI has them only in a download of forty for each major. */
const BUILD_DATA = 'https://github.com/ansible-community/ansible-build-data';

const upgrades = new WeakMap<Planner, PackageUpgrade>();

/** Undefined unless the package is being upgraded. */
export function packageUpgrade(planner: Planner): PackageUpgrade | undefined {
  return upgrades.get(planner);
}

export async function planPackage(
  dependency: Dependency,
  choice: Choice,
  collections: string[],
  installs: Installs,
  planner: Planner,
): Promise<Plan> {
  const groups = groupsOf([CORE_NAME, ...collections]);
  const { settings } = planner.library;
  const from = (address?: string): Promise<Plan> =>
    planWithInstalls({ ...dependency, address }, { ...choice, groups }, installs, planner);
  const addresses = configuredIndex(settings) ? [dependency.address, BUILD_DATA] : [BUILD_DATA, dependency.address];
  const first = await from(addresses[0]);
  const plan = first.notes?.sources.length ? first : await from(addresses[1]);
  const { notes, diff } = plan;
  if (!notes || !diff) return plan;
  const bundles = bundlesOf(plan, installs);
  const isKnown = await bundles.isKnown(diff.to);
  const { history } = notes;
  upgrades.set(planner, { plan, history, diff, bundles, installs, isKnown, groups, dropped: new Set() });
  return plan;
}

/** Undefined where the package has no say in this collection, which is then planned as any other. */
export async function planBundled(dependency: Dependency, planner: Planner): Promise<Plan | undefined> {
  const upgrade = packageUpgrade(planner);
  const { name, declaredAt, scopes, type } = dependency;
  const choice = planner.choices.get(name) ?? {};
  if (!upgrade?.isKnown || type !== 'collection' || choice.to !== undefined || choice.bump) return undefined;
  const { bundles, diff } = upgrade;
  const to = await bundles.shipped(diff.to, name);
  const constraint = scopes.flatMap(({ constraints }) =>
    constraints.flatMap((text) => parseConstraint('collection', text) ?? []),
  );
  const isOwn = scopes.some(({ ref, installed }) => ref ?? installed) || pinnedVersion(constraint) !== undefined;
  if (to === undefined && declaredAt.length === 0 && !isOwn && (await wasBundled(name, upgrade))) {
    const plan = notCompared(dependency, planner, `It is not in Ansible ${diff.to}.`);
    // The finding is the package's. Where that is left out of the report, this must not pass.
    if (!planner.isSelected(upgrade.plan.dependency))
      return { ...plan, notCompared: undefined, notChecked: plan.notCompared };
    upgrade.dropped.add(name);
    return plan;
  }
  if (to !== undefined && !isOwn && allows(constraint, to)) return planMember(dependency, { ...choice, to }, upgrade);
  if (choice.from !== undefined || (to === undefined && !isOwn)) return undefined;
  return notCompared(
    dependency,
    planner,
    "It keeps the project's own version. Name a target for it to check an upgrade.",
  );
}

/** With no sure start, one that left at any time may be what the project was written for. */
async function wasBundled(name: string, { bundles, diff, history, plan }: PackageUpgrade): Promise<boolean> {
  const isSure = !plan.current.assumed && diff.from !== diff.to && (await bundles.isKnown(diff.from));
  if (!isSure && plan.planner.copies.some((copy) => copy.name === name)) return false;
  const releases = isSure ? [diff.from] : [diff.from, ...history.versions.map(({ version }) => version)];
  for (const release of releases) if (await bundles.shipped(release, name)) return true;
  // Its first release may be one without it, of which the changelog then tells.
  return (
    !isSure &&
    history.versions.some(({ sections }) =>
      sections.some(
        ({ title, entries }) =>
          title === 'Removed Collections' && entries.some(({ text }) => text.startsWith(`${name} `)),
      ),
    )
  );
}

/** `choice.to` is its version in the package's target. */
export async function planMember(
  dependency: Dependency,
  choice: Choice & { to: string },
  upgrade: PackageUpgrade,
): Promise<Plan> {
  const { plan: whole, bundles, installs, diff, history } = upgrade;
  const { planner } = whole;
  const { name } = dependency;
  const { to } = choice;
  const shipped = new Map<string, string>();
  const older = history.versions.map(({ version }) => version).filter((each) => compareVersions(each, diff.from) < 0);
  for (const release of new Set([diff.to, ...diff.versions, diff.from, ...older])) {
    const version = await bundles.shipped(release, name);
    if (version !== undefined) shipped.set(release, version);
  }

  const bundled = shipped.get(diff.from);
  // One that joined the package on the way was installed by other means, at a version that is not known.
  const from = choice.from ?? bundled ?? diff.versions.map((release) => shipped.get(release)).findLast(Boolean) ?? to;
  const assumed = choice.from === undefined && (whole.current.assumed || bundled === undefined);
  const basis = bundled === undefined ? 'the first that the package shipped' : `in Ansible ${diff.from}`;
  const type = typeOf(dependency, planner.ecosystem);
  const chosen = currentVersion(dependency, type.versioning, [], from);
  const current = {
    ...chosen,
    basis: choice.from === undefined ? basis : chosen.basis,
    assumed,
    uses: assumed ? chosen.uses.map((use) => ({ ...use, assumed })) : chosen.uses,
  };
  const asked: Plan = { dependency, type, choice, planner, versions: [], current };
  const files = await fileSources(name, installs, planner);

  const own = memberNotes(upgrade, upgrade.groups, { name, from, to, shipped });
  const isCovered =
    whole.notes !== undefined &&
    whole.notes.sources.length > 0 &&
    !choice.notes?.some((source) => !installs.typed.has(source)) &&
    !diff.versions.some((release) => bundles.isUnreported(release, name)) &&
    (bundled === undefined || compareVersions(from, bundled) >= 0) &&
    (from === to || !diff.complete || own.diff.entries.length > 0);
  if (!whole.notes || !isCovered) return withFiles(await withOwnNotes(asked, from, to, installs), files);

  const versions = own.history.releases.map(({ version }) => version);
  return withFiles(
    { ...asked, notes: { ...whole.notes, history: own.history, opened: [] }, versions, diff: own.diff },
    files,
  );
}

/** For a member of which the package's notes say nothing. */
async function withOwnNotes(asked: Plan, from: string, to: string, installs: Installs): Promise<Plan> {
  const { dependency, planner, choice, current } = asked;
  const { name } = dependency;
  const copies = name === CORE_NAME ? [] : await Promise.all(allInstalls(installs).map((each) => copyIn(each, name)));
  const onDisk = copies.flatMap((copy) => (copy ? [{ name, address: copy.folder, version: copy.version }] : []));
  const notes = choice.notes?.filter((source) => !installs.typed.has(source));
  try {
    const plan = await planUpgrade(
      dependency,
      { ...planner, copies: [...onDisk, ...planner.copies] },
      { from, to, notes },
    );
    return plan.notes
      ? { ...plan, planner, current }
      : await withoutNotes({ ...asked, notChecked: plan.notChecked }, to);
  } catch (error) {
    if (notes?.length || !isSourceFailure(error)) throw error;
    return withoutNotes({ ...asked, notChecked: error.message }, to);
  }
}

/** Whether a collection that `needer` redirects to is there after an upgrade of the package. Undefined where the package has no say in that. */
export async function isProvided(name: string, needer: Dependency, planner: Planner): Promise<boolean | undefined> {
  const upgrade = packageUpgrade(planner);
  if (!upgrade?.isKnown) return undefined;
  if (await upgrade.bundles.shipped(upgrade.diff.to, name)) return true;
  if (!(await upgrade.bundles.shipped(upgrade.diff.to, needer.name))) return undefined;
  const own = (planner.plans.get(name) ?? planner.skipped.get(name))?.dependency;
  return own !== undefined && (own.declaredAt.length > 0 || own.scopes.some(({ installed }) => installed));
}
