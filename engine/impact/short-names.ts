/**
 * Finds the collection that a short name such as `ufw:` belongs to. ansible-core has a table for this. What the
 * collections hold at the project's versions says the same.
 */

import { subjectMatches } from '../../parsers/facts/subjects.ts';
import type { Mention } from '../../parsers/project/ansible/ansible-file.ts';
import type { Unread } from '../../parsers/project/model.ts';
import { plural } from '../../parsers/wording.ts';
import { groupBy } from '../views/grouping.ts';
import { describeUse, subjectKeyOf } from './findings/hit.ts';
import { hasPlugin, renamedTo } from './findings/holdings.ts';
import type { Plan } from './plan.ts';

/** The short names that are a plan's collection's. */
export function claimedBy(plan: Plan, mentions: Mention[]): Mention[] {
  const { dependency, notes, before, after, current } = plan;
  if (dependency.type !== 'collection') return [];
  const entries =
    notes?.history.versions.flatMap(({ sections }) => sections.flatMap((section) => section.entries)) ?? [];
  const noted = [...new Set(entries.flatMap(({ subjects }) => subjects))];
  const inNotes = (name: string): boolean =>
    noted.some((subject) => /\w{3}/.test(subject) && subjectMatches(subject, name));

  function holds({ type, name }: Mention, isListed: boolean): boolean {
    const key = subjectKeyOf({ type, name });
    if (hasPlugin(before ?? after, type, name)) return true;
    const route = (before ?? after)?.routes?.get(key);
    // Core sends a name straight to the collection that it has moved to.
    if (route)
      return (
        isListed || !before || current.assumed || !route.redirect || renamedTo(route, dependency.name) !== undefined
      );
    return (!before?.plugins || current.assumed) && type !== 'filter' && inNotes(name);
  }

  return [
    ...groupBy(mentions, ({ type, name, collections = [], listedOnly }) => [
      JSON.stringify([type, name, collections, listedOnly]),
    ]).values(),
  ].flatMap((same) => {
    const [mention] = same;
    if (!mention) return [];
    const isListed = mention.collections?.includes(dependency.name) ?? false;
    if (mention.listedOnly) return isListed && hasPlugin(before ?? after, mention.type, mention.name) ? same : [];
    return holds(mention, isListed) ? same : [];
  });
}

/** A name that a `collections:` list leads to counts as used there, even where that collection cannot be looked into. */
export function listedFor({ dependency, before }: Plan, mentions: Mention[]): Mention[] {
  return before?.plugins
    ? []
    : mentions.filter(({ collections, listedOnly }) => !listedOnly && collections?.[0] === dependency.name);
}

/** Jinja filters are left out: a project's own are many, and their files do not bear their names. */
export function unplaced(mentions: Mention[]): Unread[] {
  const unknown = mentions.filter(({ listedOnly, type }) => !listedOnly && type !== 'filter');
  return [...groupBy(unknown, (mention) => [subjectKeyOf(mention)]).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const elsewhere = others.length > 0 ? `, here and at ${plural(others.length, 'other place')}` : '';
    return [
      {
        file: first.file,
        line: first.line,
        reason: `No collection with notes is known to hold ${describeUse(first)}${elsewhere}.`,
      },
    ];
  });
}
