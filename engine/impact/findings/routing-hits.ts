/** What a collection's own routing and plugin lists say about the plugins in use. Many vanish with no note at all. */

import { compareVersions } from '../../../parsers/version-order.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import { describeUse, subjectKeyOf, type CurrentUse, type Hit, type Upgrade } from './hit.ts';
import { hasPlugin, renamedTo, type Holdings, type Notice, type Route } from './holdings.ts';

type Fate = Pick<Hit, 'level' | 'kind' | 'text' | 'why' | 'ends' | 'replacement'> & {
  type: 'routing' | 'plugin-list';
  version?: string;
};

const MAX_REDIRECTS = 10;
const QUALIFIED_NAME = /\b[a-z_]\w+\.[a-z_]\w+(?:\.\w+)*/g;
/** One file may hold many of these, under any name, so their lists prove less. */
const LOOSELY_LISTED = ['filter', 'test'];

export function routingHits(upgrade: Upgrade): Hit[] {
  const { after } = upgrade;
  if (!after) return [];
  return [...groupBy(upgrade.uses, (use) => [subjectKeyOf(use)])].flatMap(([subjectKey, uses]) => {
    const [use] = uses;
    const fate = use && (routedFate(use, upgrade, after) ?? listedFate(use, upgrade, after));
    if (!fate) return [];
    const { type, version, ...rest } = fate;
    const evidence = { type, version: version ?? after.version, text: fate.text };
    return [
      {
        ...rest,
        ...(version === undefined && { undated: true as const }),
        keys: [subjectKey],
        subject: use.name,
        subjectKey,
        evidence,
        sites: uses,
      },
    ];
  });
}

function routedFate(use: CurrentUse, { dependency, before, diff }: Upgrade, after: Holdings): Fate | undefined {
  const route = finalRoute(use, dependency.name, after);
  const { tombstone, deprecation, redirect } = route ?? {};
  const why = `The project uses ${describeUse(use)}, which meta/runtime.yml of ${after.version}`;
  const advised = (notice: Notice): string | undefined =>
    notice.text
      ?.match(QUALIFIED_NAME)
      ?.find((name) => name !== dependency.name && name !== `${dependency.name}.${use.name}`);
  if (tombstone) {
    const { version } = tombstone;
    const inRange = version !== undefined && compareVersions(version, diff.to) <= 0;
    const text = sentences(`${use.name} has been removed`, tombstone.text);
    return {
      type: 'routing',
      level: 'affected',
      kind: 'removed',
      ends: true,
      version: inRange ? version : undefined,
      text,
      why: `${why} marks as removed.`,
      replacement: redirect ?? advised(tombstone),
    };
  }
  const isNew = before?.routes
    ? before.routes.get(subjectKeyOf(use))?.redirect !== redirect
    : hasPlugin(before, use.type, use.name) !== false;
  if (redirect && isNew) {
    const leaves = renamedTo(route, dependency.name) === undefined;
    const moved = leaves
      ? `has moved to ${redirect}, whose collection must be installed`
      : `has been renamed to ${redirect}`;
    const text = sentences(
      `${use.name} ${moved}`,
      deprecation && `The old name is to be removed${deadlineOf(deprecation)}`,
    );
    return {
      type: 'routing',
      level: 'affected',
      kind: leaves ? 'removed' : 'deprecated',
      text,
      why: `${why} redirects.`,
      replacement: redirect,
    };
  }
  if (!deprecation) return undefined;
  const text = sentences(`${use.name} is deprecated, and is to be removed${deadlineOf(deprecation)}`, deprecation.text);
  return {
    type: 'routing',
    level: 'check',
    kind: 'deprecated',
    text,
    why: `${why} marks as deprecated. It still works there.`,
    replacement: redirect ?? advised(deprecation),
  };
}

/** A redirect inside the collection may lead to another, or to a tombstone. */
function finalRoute({ type, name }: CurrentUse, collection: string, { routes }: Holdings): Route | undefined {
  let route = routes?.get(`${type}:${name}`);
  for (let step = 0; step < MAX_REDIRECTS && !route?.tombstone; step++) {
    const next = routes?.get(`${type}:${renamedTo(route, collection)}`);
    if (!next?.redirect && !next?.tombstone) break;
    route = { ...next, deprecation: route?.deprecation ?? next.deprecation };
  }
  return route;
}

function listedFate(use: CurrentUse, { before }: Upgrade, after: Holdings): Fate | undefined {
  const { type, name } = use;
  const key = subjectKeyOf(use);
  if (hasPlugin(after, type, name) !== false || after.routes?.get(key)?.redirect) return undefined;
  const had = hasPlugin(before, type, name) || before?.routes?.get(key)?.redirect !== undefined;
  const loose = LOOSELY_LISTED.includes(type);
  // Roles and the like have no list at all.
  if (!had && (loose || ![...(after.plugins ?? [])].some((each) => each.startsWith(`${type}:`)))) return undefined;
  const gone = `is not in ${after.version}, which has no redirect for it`;
  return {
    type: 'plugin-list',
    level: loose ? 'check' : 'affected',
    kind: 'removed',
    ...(!loose && { ends: true }),
    text: had ? `${name} is in ${before?.version}, but ${gone}.` : `${name} ${gone}.`,
    why: `The project uses ${describeUse(use)}, which the target version does not have.`,
  };
}

function deadlineOf({ version, date }: Notice): string {
  return version ? ` in ${version}` : date ? ` after ${date}` : '';
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => (part ? [part.replace(/\.?$/, '.')] : [])).join(' ');
}
