/**
 * Finds the collection that a short name such as `ufw:` belongs to. ansible-core has a table for this. What the
 * collections hold at the project's versions says the same.
 */

import { subjectMatches } from '../../../parsers/facts/subjects.ts';
import { isCollectionName } from '../../../parsers/galaxy-address.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import type { Mention } from '../../../parsers/project/ansible/ansible-file.ts';
import type { Dependency, Unread } from '../../../parsers/project/model.ts';
import { plural } from '../../../parsers/wording.ts';
import type { Discovered } from '../../api.ts';
import { planUpgrade, type Plan, type Planner } from '../../impact/plan.ts';
import { withInstalled } from './installed.ts';
import { hasPlugin, indexesOf, renamedTo, type PluginIndex } from './plugin-index.ts';
import { subjectOf } from './subjects.ts';

const USUAL_COLLECTIONS = ['community.general', 'ansible.posix'];

type Indexed = Plan & { before?: PluginIndex; after?: PluginIndex };

/** Gives each plan its short names, and adds a plan for each undeclared collection that turns out to hold some. */
export async function placeShortNames(
  shortNames: Mention[],
  planned: Plan[],
  copies: Discovered[],
  planner: Planner,
): Promise<Plan[]> {
  const indexed = async (plan: Plan): Promise<Indexed> => ({ ...plan, ...(await indexesOf(plan, planner.task)) });
  const planOf = async (each: Dependency): Promise<Indexed> =>
    indexed(await planUpgrade(withInstalled(each, copies), copies, planner));
  const plans = await Promise.all(planned.map(indexed));
  const owned = new Map(plans.map((plan): [Plan, Mention[]] => [plan, []]));
  const left = new Set(shortNames);
  function give(plan: Plan, mentions: Mention[]): void {
    for (const mention of mentions) left.delete(mention);
    owned.set(plan, [...(owned.get(plan) ?? []), ...mentions]);
  }
  // `collections:` is searched first, in its order.
  const longestList = shortNames.reduce((most, { collections = [] }) => Math.max(most, collections.length), 0);
  for (let position = 0; position < longestList; position++) {
    for (const plan of plans) {
      const searching = [...left].filter(({ collections }) => collections?.[position] === plan.dependency.name);
      give(plan, claimedBy(plan, searching));
    }
  }
  for (const plan of plans) give(plan, claimedBy(plan, [...left]));

  const atHand = [...copies, ...planner.listed].map(({ name }) => name);
  for (const name of new Set([...USUAL_COLLECTIONS, ...atHand])) {
    if (!isCollectionName(name) || plans.some(({ dependency }) => dependency.name === name)) continue;
    if (unplaced([...left]).length === 0) break;
    // A machine may have a hundred collections. Only one that holds a name is worth a download.
    if (!USUAL_COLLECTIONS.includes(name)) {
      const local = await planOf({ ...undeclared(name), address: undefined });
      if (claimedBy(local, [...left]).length === 0) continue;
    }
    const plan = await planOf(undeclared(name));
    const claimed = claimedBy(plan, [...left]);
    if (claimed.length > 0) give(plan, claimed);
  }
  for (const plan of plans) give(plan, listedFor(plan, [...left]));
  planner.unread.push(...unplaced([...left]));
  return Array.from(owned, ([plan, mentions]) => {
    const { current } = plan;
    const uses = mentions.map((use) => ({ ...use, since: current.version ?? '0' }));
    return { ...plan, current: { ...current, uses: [...current.uses, ...uses] } };
  });
}

export function undeclared(name: string): Dependency {
  return {
    name,
    type: 'collection',
    declaredAt: [],
    address: `galaxy:${name}`,
    scopes: [{ constraints: [], uses: [] }],
  };
}

/** The short names that are a plan's collection's. */
function claimedBy(plan: Indexed, mentions: Mention[]): Mention[] {
  const { dependency, notes, before, after, current } = plan;
  if (dependency.type !== 'collection' || mentions.length === 0) return [];
  const entries =
    notes?.history.versions.flatMap(({ sections }) => sections.flatMap((section) => section.entries)) ?? [];
  const noted = [...new Set(entries.flatMap(({ subjects }) => subjects))];
  const inNotes = (name: string): boolean =>
    noted.some((subject) => /\w{3}/.test(subject) && subjectMatches(subject, name));

  function holds({ type, name }: Mention, isListed: boolean): boolean {
    const key = `${type}:${name}`;
    if (hasPlugin(before ?? after, type, name)) return true;
    const route = (before ?? after)?.routes?.get(key);
    // Core sends a name straight to the collection that it moved to long ago.
    const hasLeft = route?.redirect !== undefined && renamedTo(route, dependency.name) === undefined;
    if (route) return !hasLeft || isListed || !before || current.assumed;
    return (!before?.plugins || current.assumed) && type !== 'filter' && inNotes(name);
  }

  const keyOf = ({ type, name, collections, listedOnly }: Mention): string =>
    [type, name, collections, listedOnly].join(' ');
  return [...groupBy(mentions, (mention) => [keyOf(mention)]).values()].flatMap((same) => {
    const [mention] = same;
    if (!mention) return [];
    const isListed = mention.collections?.includes(dependency.name) ?? false;
    if (mention.listedOnly) return isListed && hasPlugin(before ?? after, mention.type, mention.name) ? same : [];
    return holds(mention, isListed) ? same : [];
  });
}

/** A name that a `collections:` list leads to counts as used there, even where that collection cannot be looked into. */
function listedFor({ dependency, before }: Indexed, mentions: Mention[]): Mention[] {
  return before?.plugins
    ? []
    : mentions.filter(({ collections, listedOnly }) => !listedOnly && collections?.[0] === dependency.name);
}

/** Jinja filters are left out: a project's own are many, and their files do not bear their names. */
function unplaced(mentions: Mention[]): Unread[] {
  const unknown = mentions.filter(({ listedOnly, type }) => !listedOnly && type !== 'filter');
  return [...groupBy(unknown, (mention) => [subjectOf(mention).key]).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const elsewhere = others.length > 0 ? `, here and at ${plural(others.length, 'other place')}` : '';
    return [
      {
        file: first.file,
        line: first.line,
        reason: `No collection with notes is known to hold ${subjectOf(first).description}${elsewhere}.`,
      },
    ];
  });
}
