/** Follows a plugin's redirects, from collection to collection, as Ansible does. */

import type { SubjectRef } from '../../../../parsers/interface/model.ts';
import { isSourceFailure } from '../../../failure.ts';
import type { Upgrade } from '../../../impact/change.ts';
import type { Interface, InterfaceReader } from '../../../impact/interface/interface-evidence.ts';
import { CORE } from '../interface/layout.ts';
import { isProvided } from '../package/upgrade.ts';
import { hasPlugin, splitName, type Notice } from './plugin-index.ts';
import { releaseOf, type Release } from './releases.ts';

export interface Destination {
  collection: string;
  name: string;
  /** Absent where that collection's files were not found. `failure` may say why. */
  release?: Release;
  failure?: string;
  /** The first redirect on the way. */
  via?: string;
  deprecation?: Notice;
  tombstone?: Notice;
  /** Nothing of that name is there. */
  missing?: boolean;
}

const MAX_REDIRECTS = 10;

export async function follow(start: Release, { type, name }: SubjectRef): Promise<Destination> {
  let at: Destination = { collection: start.name, name, release: start };
  for (let step = 0; at.release && step < MAX_REDIRECTS; step++) {
    const { release } = at;
    const { redirect, deprecation, tombstone } = release.index.routes.get(`${type}:${at.name}`) ?? {};
    at = { ...at, tombstone, deprecation: at.deprecation ?? deprecation };
    if (tombstone) return at;
    if (!redirect) return { ...at, missing: hasPlugin(release.index, type, at.name) === false };
    at = { ...at, ...splitName(redirect), via: at.via ?? redirect };
    try {
      if (at.collection !== release.name)
        at.release = at.collection === CORE ? undefined : await release.companion(at.collection);
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      return { ...at, release: undefined, failure: error.message };
    }
  }
  return { ...at, missing: at.release !== undefined };
}

/** Whether the collection that a redirect leads to will be there after the upgrade. */
export async function projectHas(
  collection: string,
  { planner, dependency, current }: Upgrade,
  target: Release,
  isNew: boolean,
): Promise<boolean> {
  if ([CORE, target.name].includes(collection)) return true;
  if (target.layout.dependencies.some(({ name }) => name === collection)) return true;
  const isInPackage = await isProvided(collection, dependency, planner);
  if (isInPackage !== undefined) return isInPackage;
  if (planner.plans.has(collection) || planner.skipped.has(collection)) return true;
  if (planner.copies.some(({ name }) => name === collection)) return true;
  // A project that does not list even this collection gets them all from somewhere else.
  return dependency.declaredAt.length === 0 && (!isNew || current.assumed);
}

/** A subject is looked up where its redirects lead. That it is gone is for the routing to say. */
export const collectionInterfaces: InterfaceReader = {
  async open(upgrade, version, end): Promise<Interface | undefined> {
    const release = await releaseOf(upgrade, end, version);
    const own = await release?.interface();
    if (!release || !(await own?.isDocumented()) || !own) return undefined;
    return {
      ...own,
      async subject({ type, name }) {
        const at = await follow(release, { type, name });
        const there = at.tombstone || at.missing ? undefined : await at.release?.interface();
        const found = await there?.subject({ type, name: at.name });
        return found && found.status !== 'absent' ? found : undefined;
      },
    };
  },
};
