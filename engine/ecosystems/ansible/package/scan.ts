/** The package and core as a project's dependencies. */

import { mayHoldPins, readPins, type Pin } from '../../../../parsers/ansible-pins.ts';
import { parseConstraint, pinnedVersion } from '../../../../parsers/constraints/constraint.ts';
import { groupBy } from '../../../../parsers/grouping.ts';
import type { AnsibleScan } from '../../../../parsers/project/ansible/link.ts';
import type { Dependency, Scope, Use } from '../../../../parsers/project/model.ts';
import { folderOf, isHidden } from '../../../../parsers/project/paths.ts';
import type { ProjectFiles } from '../../../project/project-files.ts';
import { coreUses } from '../core/uses.ts';
import { missingRoles } from '../scan/missing-roles.ts';
import { scanAnsible } from '../scan/index.ts';
import { CORE_NAME, PACKAGE } from './installs.ts';

export interface PlatformScan extends AnsibleScan {
  /** The package and core. Only those that the project declares are among its `dependencies`. */
  platform: Dependency[];
  missingRoles: string[];
}

/** A role's or collection's own Python files and settings are for its tests. */
const VENDORED = /(?:^|\/)(?:ansible_collections|roles\/[^/]+)$/;
const SIDE_FOLDER = /(?:^|\/)(?:molecule|tests?|docs?)\//;

export async function scanWithPlatform(files: ProjectFiles): Promise<PlatformScan> {
  const scan = await scanAnsible(files);
  if (!scan.found) return { ...scan, platform: [], missingRoles: [] };
  const { files: paths, skipped } = await files.list({ skip: (folder) => VENDORED.test(folder) });
  const all = await scanPins(files, paths);
  const main = all.filter(({ file }) => !SIDE_FOLDER.test(file) && !isHidden(file));
  const pins = main.length > 0 ? main : all;
  const platform = [
    platformDependency(PACKAGE, pins, []),
    platformDependency(CORE_NAME, pins, await coreUses(scan.builtIn, files, paths)),
  ];
  const declared = platform.filter(({ declaredAt }) => declaredAt.length > 0);
  return {
    ...scan,
    dependencies: [...scan.dependencies, ...declared],
    platform,
    missingRoles: missingRoles(scan.dependencies, skipped),
  };
}

async function scanPins(files: ProjectFiles, paths: string[]): Promise<Pin[]> {
  const pins: Pin[] = [];
  for (const file of paths.filter(mayHoldPins)) pins.push(...((await files.parse(file, readPins)) ?? []));
  return pins;
}

/** An exact version outranks a range, and a lock file the files beside it. */
function platformDependency(name: Pin['name'], all: Pin[], uses: Use[]): Dependency {
  const pins = all.filter((pin) => pin.name === name);
  const exactly = ({ constraint = '' }: Pin): string | undefined =>
    pinnedVersion(parseConstraint('python', constraint) ?? []);
  const exact = pins.filter(exactly);
  const scopes = [...groupBy(exact, ({ file }) => [folderOf(file)]).values()]
    .flatMap((beside) => (beside.some(({ locked }) => locked) ? beside.filter(({ locked }) => locked) : beside))
    .map((pin): Scope => ({
      key: pin.file,
      constraints: pin.locked || !pin.constraint ? [] : [pin.constraint],
      installed: { version: exactly(pin) ?? '', basis: `${pin.locked ? 'from' : 'pinned in'} ${pin.file}` },
      uses,
    }));
  const loose = { constraints: pins.flatMap(({ constraint }) => constraint ?? []), uses };
  return {
    name,
    type: name,
    address: `pypi:${name}`,
    declaredAt: pins.map(({ file, line }) => ({ file, line })),
    scopes: scopes.length > 0 ? scopes : [loose],
  };
}
