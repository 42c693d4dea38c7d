/** Terraform keeps the upgrade guide of each minor version at that version only, and some removals are in no other note. */

import { compareVersions, releaseNumbers } from '../../../../parsers/version-order.ts';
import type { History } from '../../../history/history.ts';
import { joinHistory } from '../../../history/join.ts';
import type { Upgrade } from '../../../impact/change.ts';
import { filesAt, orUnchecked } from '../../../impact/files.ts';
import { emptySnapshot } from '../../../sources/new-snapshot.ts';
import type { SourceDocument } from '../../../sources/snapshot.ts';

const FOLDERS = ['website/docs/language/upgrade-guides', 'website/upgrade-guides'];

/** The guides that the range crosses and that its notes lack, as a history of their own. */
export async function taggedGuides(upgrade: Upgrade, unchecked: string[]): Promise<History> {
  const { dependency, diff, history, versions, task } = upgrade;
  const crossed = versions.filter(
    (version) =>
      dependency.name === 'terraform' &&
      /^\d+\.\d+\.0$/.test(version) &&
      compareVersions(diff.from, version) < 0 &&
      compareVersions(version, diff.to) <= 0 &&
      !history.guides.some((guide) => compareVersions(guide.version, version) === 0),
  );
  const documents: SourceDocument[] = [];
  for (const version of crossed) {
    const guide = await orUnchecked(
      () => guideAt(upgrade, version),
      `The guide to ${version} could not be read.`,
      unchecked,
    );
    if (guide) documents.push(guide);
  }
  return joinHistory({ ...emptySnapshot(dependency.name), documents }, task);
}

async function guideAt(upgrade: Upgrade, version: string): Promise<SourceDocument | undefined> {
  const tree = await filesAt(upgrade, version);
  const [major, minor] = releaseNumbers(version);
  for (const folder of FOLDERS) {
    const names = (await tree?.list(folder))?.map(({ name }) => name) ?? [];
    const name =
      names.find((each) => each.startsWith(`${major}-${minor}.`)) ?? names.find((each) => each === 'index.mdx');
    const text = name && (await tree?.read(`${folder}/${name}`));
    if (text) return { file: `v${version}:${folder}/${name}`, path: `upgrade-to-${version}.md`, role: 'guide', text };
  }
  return undefined;
}
