/** Finds the collection of a short name that stands under `collections:`. Each listed one is asked in turn, then core. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { Mention } from '../../../../parsers/project/ansible/ansible-file.ts';
import type { Use } from '../../../../parsers/project/model.ts';
import { plural } from '../../../../parsers/wording.ts';
import { unlessFailed } from '../../../failure.ts';
import { planOf, type Plan, type Planner } from '../../../impact/plan.ts';
import { planCollections } from '../package/collections.ts';
import { hasPlugin } from './plugin-index.ts';
import { releaseOf, undeclared } from './releases.ts';
import { subjectOf } from '../subjects.ts';

/** Adds each name to the uses of its collection's plan, and plans the collections that only core's routing names. */
export async function placeShortNames(shortNames: Mention[], planner: Planner): Promise<void> {
  const { plans } = planner;
  const alike = groupBy(shortNames, ({ type, name, collections, listedOnly }) => [
    [type, name, collections, listedOnly].join(' '),
  ]);
  for (const mentions of alike.values()) {
    const [first] = mentions;
    const { collections = [], fallback, listedOnly, file, line } = first;
    const isSelected =
      collections.some((name) => plans.has(name)) || (fallback && planner.isSelected(undeclared(fallback.collection)));
    if (!isSelected) continue;
    const listed = (await Promise.all(collections.map((name) => planOf(name, planner)))).flatMap((plan) => plan ?? []);
    const answers = await Promise.all(listed.map((plan) => holds(plan, first)));
    const holder = listed[answers.indexOf(true)];
    if (holder) {
      addUses(holder, mentions);
    } else if (fallback) {
      const { collection, name } = fallback;
      if (!plans.has(collection)) await planCollections([undeclared(collection)], planner);
      addUses(
        plans.get(collection),
        mentions.map((mention) => ({ ...mention, name, written: mention.name })),
      );
    } else if (listedOnly) {
      continue;
    } else if (answers.includes(undefined)) {
      // It may be in any of those that cannot be looked into.
      for (const plan of listed.filter((_, index) => answers[index] === undefined)) addUses(plan, mentions);
    } else {
      const elsewhere = mentions.length > 1 ? `, here and at ${plural(mentions.length - 1, 'other place')}` : '';
      planner.unread.push({
        file,
        line,
        reason: `No listed collection has ${subjectOf(first).description}${elsewhere}.`,
      });
    }
  }
}

/** Undefined where it cannot be told. The target stands in for a current version whose files are not at hand. */
async function holds(plan: Plan, { type, name }: Use): Promise<boolean | undefined> {
  const release = await unlessFailed(async () => (await releaseOf(plan, 'before')) ?? releaseOf(plan, 'after'));
  return release?.index.routes.has(`${type}:${name}`) || hasPlugin(release?.index, type, name);
}

function addUses(plan: Plan | undefined, uses: Use[]): void {
  if (!plan) return;
  const { version, assumed } = plan.current;
  for (const use of uses) plan.current.uses.push({ ...use, since: version ?? '0', assumed });
}
