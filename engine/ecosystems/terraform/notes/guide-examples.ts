/** Arguments that a guide drops between its old and new example. Some guides say it in no other way. */

import { splitLines } from '../../../../parsers/changelog/lines.ts';
import type { Use } from '../../../../parsers/project/model.ts';
import { scanTerraformFile } from '../../../../parsers/project/terraform/scan.ts';
import { compareVersions } from '../../../../parsers/version-order.ts';
import { unlessFailed } from '../../../failure.ts';
import type { Change, Collected, Subject, Upgrade } from '../../../impact/change.ts';
import { loadHclReader } from '../../../project/load-hcl.ts';
import { parentOf } from '../../../impact/match/find-options.ts';
import { checkpoint } from '../../../task.ts';
import { examplePairs, type ExamplePair } from './example-pairs.ts';

export async function exampleEvidence(upgrade: Upgrade): Promise<Collected> {
  const { history, diff, subjects, task } = upgrade;
  const changes: Change[] = [];
  for (const { file, version } of diff.downgrade ? [] : diff.guides) {
    for (const pair of examplePairs(splitLines(history.documents.get(file)?.text ?? ''))) {
      for (const subject of subjects.filter(({ name }) => pair.before.includes(name ? `"${name}"` : 'module'))) {
        await checkpoint(task);
        const options = subject.uses.flatMap((use) => (compareVersions(use.since, version) < 0 ? use.options : []));
        for (const path of await droppedIn(pair, subject, upgrade)) {
          const sites = options.filter((option) => option.path === path && !option.read);
          // Examples are often cut short, so an argument that is missing from one is no proof.
          const found = { path, sites, because: `sets ${path}`, unsure: true };
          const text = `${path} is in the guide's old example, and not in the new one.`;
          const evidence = { type: 'guide' as const, text, file, version, line: pair.line };
          if (sites.length > 0)
            changes.push({ subject, action: 'removed', found, kind: 'removed', guessed: true, text, evidence });
        }
      }
    }
  }
  return { changes };
}

/** Only the outermost: what is inside a dropped block goes with it. */
async function droppedIn({ before, after }: ExamplePair, subject: Subject, upgrade: Upgrade): Promise<string[]> {
  const pathsIn = async (code: string): Promise<string[]> =>
    (await usesIn(code, upgrade.dependency.name))
      .filter((use) => upgrade.type.subjectOf(use).key === subject.key && use.type === subject.type)
      .flatMap(({ options }) => options.map(({ path }) => path));
  const kept = new Set(await pathsIn(after));
  return (await pathsIn(before)).filter(
    (path) => kept.size > 0 && !kept.has(path) && (!path.includes('.') || kept.has(parentOf(path))),
  );
}

/** A module's guide also calls other modules. One with no source, or a local one, is taken to be its own. */
async function usesIn(code: string, name: string): Promise<Use[]> {
  const readHcl = await loadHclReader();
  const { blocks = [], calls = [] } = (await unlessFailed(() => scanTerraformFile('example.tf', code, readHcl))) ?? {};
  return [...blocks, ...calls.filter(({ source = '".' }) => source.startsWith('".') || source.includes(name))];
}
