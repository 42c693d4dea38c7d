/** What a release of the package ships: from an installed copy, the combined changelog, or a `.deps` file. */

import { bundlesInChangelog } from '../../../../parsers/ansible-bundles.ts';
import { parseAnsibleDeps, type AnsibleDeps } from '../../../../parsers/ansible-deps.ts';
import { rememberingLast } from '../../../../parsers/remember.ts';
import { versionKey } from '../../../../parsers/version-order.ts';
import { unlessFailed } from '../../../failure.ts';
import { filesAt } from '../../../impact/files.ts';
import type { Plan } from '../../../impact/plan.ts';
import { once } from '../../../interface/package.ts';
import type { AnsibleInstall } from '../../../sources/ansible-install.ts';
import { buildDataAt, depsFile } from '../../../sources/build-data.ts';
import { isSameVersion } from '../../../sources/own-version.ts';
import type { SourceDocument } from '../../../sources/snapshot.ts';
import { allInstalls, copyIn, CORE_NAME, type Installs } from './installs.ts';

export interface Bundles {
  /** Whether any source says what this release ships. */
  isKnown(release: string): Promise<boolean>;
  /** The version of a collection or of core in a release. */
  shipped(release: string, name: string): Promise<string | undefined>;
  /** Whether the combined changelog says that it lacks this release's changes to a collection. */
  isUnreported(release: string, name: string): boolean;
}

const bundlesIn = rememberingLast(({ text }: SourceDocument) => bundlesInChangelog(text));

export function bundlesOf(plan: Plan, installs: Installs): Bundles {
  const documents = [...(plan.notes?.history.documents.values() ?? [])].filter(({ role }) => role === 'changelog');
  const listed = new Map(
    documents.flatMap((each) => bundlesIn(each)).map((bundle) => [versionKey(bundle.version), bundle]),
  );
  const depsOf = once(
    async (release): Promise<AnsibleDeps | undefined> =>
      listed.get(versionKey(release)) ?? parseAnsibleDeps(await readBuildData(plan, release, depsFile(release))),
  );
  const installOf = (release: string): AnsibleInstall | undefined =>
    allInstalls(installs).find(({ version }) => isSameVersion(version, release));

  return {
    isKnown: async (release) => (installOf(release) ?? (await depsOf(release))) !== undefined,
    async shipped(release, name) {
      // pip installs the newest patch of core, which is often later than the one that the release was built with.
      const install = installOf(release);
      const copy = install && (await copyIn(install, name));
      if (copy) return copy.version;
      const deps = await depsOf(release);
      return name === CORE_NAME ? deps?.coreVersion : deps?.collections.get(name);
    },
    isUnreported: (release, name) => listed.get(versionKey(release))?.unreported.has(name) ?? false,
  };
}

/** A file beside the `.deps` file of a release. Empty where it cannot be had. */
export async function readBuildData(plan: Plan, release: string, file: string): Promise<string> {
  async function read(): Promise<string | undefined> {
    const tree = await filesAt(plan, release);
    return (tree && (await buildDataAt(tree, release)))?.read(file);
  }
  return (await unlessFailed(read)) ?? '';
}
