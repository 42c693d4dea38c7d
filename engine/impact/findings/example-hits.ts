/** Arguments that a Terraform guide drops between its old and new example. Some guides say it in no other way. */

import { splitLines } from '../../../parsers/changelog/lines.ts';
import { RelnotesError } from '../../../parsers/errors.ts';
import type { Dependency, Use } from '../../../parsers/project/model.ts';
import { scanTerraformFile } from '../../../parsers/project/terraform/scan.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { checkpoint, type Task } from '../../task.ts';
import { loadHclReader } from '../load-hcl.ts';
import { examplePairs, type ExamplePair } from '../reading/examples.ts';
import { describeUse, optionKeyOf, subjectKeyOf, type Hit, type Upgrade } from './hit.ts';
import { parentOf } from './options.ts';

/** An option of the uses with this `subjectKey`. */
interface Dropped {
  subjectKey: string;
  path: string;
}

export async function exampleHits(upgrade: Upgrade, task: Task): Promise<Hit[]> {
  const { dependency, history, diff, uses } = upgrade;
  if (diff.downgrade || (dependency.type !== 'provider' && dependency.type !== 'module')) return [];
  const names = [...new Set(uses.map((use) => (use.type === 'module' ? 'module' : `"${use.name}"`)))];
  const hits: Hit[][] = [];
  for (const { file, version } of diff.guides) {
    const ahead = uses.filter(({ since }) => compareVersions(since, version) < 0);
    for (const pair of examplePairs(splitLines(history.documents.get(file)?.text ?? ''))) {
      if (!names.some((name) => pair.before.includes(name))) continue;
      await checkpoint(task);
      const place = { file, version, line: pair.line };
      hits.push((await droppedIn(pair, dependency)).flatMap((dropped) => hitOn(dropped, ahead, place)));
    }
  }
  return hits.flat();
}

/** Examples are often cut short, so an argument that is missing from one is no proof. */
function hitOn(
  { subjectKey, path }: Dropped,
  uses: Use[],
  place: { file: string; version: string; line: number },
): Hit[] {
  const same = uses.filter((use) => keyOf(use) === subjectKey);
  const sites = same.flatMap(({ options }) => options.filter((option) => option.path === path && !option.read));
  const [first] = same;
  if (!first || sites.length === 0) return [];
  const text = `${path} is in the guide's old example, and not in the new one.`;
  return [
    {
      level: 'check',
      unsure: true,
      keys: [`${optionKeyOf(subjectKey, path)} gone`],
      kind: 'removed',
      guessed: true,
      text,
      why: `The project sets ${path} in ${describeUse(first)}.`,
      subject: first.type === 'module' ? undefined : first.name,
      subjectKey,
      evidence: { type: 'guide', text, ...place },
      sites,
    },
  ];
}

/** Only the outermost: what is inside a dropped block goes with it. */
async function droppedIn({ before, after }: ExamplePair, dependency: Dependency): Promise<Dropped[]> {
  const newer = await usesIn(after, dependency);
  return (await usesIn(before, dependency)).flatMap((old) => {
    const subjectKey = keyOf(old);
    const same = newer.filter((use) => keyOf(use) === subjectKey);
    const kept = new Set(same.flatMap(({ options }) => options.map(({ path }) => path)));
    return old.options
      .filter(({ path }) => kept.size > 0 && !kept.has(path) && (!path.includes('.') || kept.has(parentOf(path))))
      .map(({ path }) => ({ subjectKey, path }));
  });
}

/** A module's guide also calls other modules. One with no source, or a local one, is taken to be its own. */
async function usesIn(code: string, { type, name }: Dependency): Promise<Use[]> {
  const readHcl = await loadHclReader();
  try {
    const { blocks, calls } = scanTerraformFile('example.tf', code, readHcl);
    return type === 'provider'
      ? blocks
      : calls.filter(({ source = '".' }) => source.startsWith('".') || source.includes(name));
  } catch (error) {
    if (error instanceof RelnotesError) return [];
    throw error;
  }
}

function keyOf(use: Use): string {
  return use.type === 'module' ? 'package' : subjectKeyOf(use);
}
