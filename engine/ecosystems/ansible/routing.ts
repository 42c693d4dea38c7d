/** What a collection's own routing and plugin lists say about the plugins in use. Many vanish with no note at all. */

import { parseConstraint } from '../../../parsers/constraints/constraint.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import type { Evidence, Replacement } from '../../api.ts';
import type { Change, Collected, Subject, Upgrade } from '../../impact/change.ts';
import { hasPlugin, indexesOf, renamedTo, type Notice, type PluginIndex, type Route } from './plugin-index.ts';

const MAX_REDIRECTS = 10;
const QUALIFIED_NAME = /\b[a-z_]\w+\.[a-z_]\w+(?:\.\w+)*/g;
/** One file may hold many of these, under any name, so their lists prove less. */
const LOOSELY_LISTED = ['filter', 'test'];

export async function routingEvidence(upgrade: Upgrade): Promise<Collected> {
  const { before, after, unchecked } = await indexesOf(upgrade, upgrade.task);
  if (!after) return { changes: [], unchecked };
  const changes = upgrade.subjects.flatMap(
    (subject) => routed(subject, upgrade, before, after) ?? unlisted(subject, before, after) ?? [],
  );
  return { changes: [...changes, ...raisedMinimum(before, after)], unchecked };
}

function routed(
  subject: Subject,
  upgrade: Upgrade,
  before: PluginIndex | undefined,
  after: PluginIndex,
): Change | undefined {
  const { key, type, name = '' } = subject;
  const collection = upgrade.dependency.name;
  const route = finalRoute(subject, collection, after);
  const { tombstone, deprecation, redirect } = route ?? {};
  const replacements = (notice?: Notice): Replacement[] => {
    const advised = notice?.text
      ?.match(QUALIFIED_NAME)
      ?.find((each) => ![collection, `${collection}.${name}`].includes(each));
    return [redirect ?? advised ?? []].flat().map((each) => ({ name: each }));
  };
  const says = (verdict: string): string => `meta/runtime.yml of ${after.version} ${verdict}.`;
  if (tombstone) {
    const { version } = tombstone;
    const dated = version !== undefined && compareVersions(version, upgrade.diff.to) <= 0 ? version : undefined;
    const told = stated('routing', after, sentences(`${name} has been removed`, tombstone.text), dated);
    const remark = says('marks it as removed');
    return {
      subject,
      action: 'removed',
      kind: 'removed',
      gone: true,
      remark,
      replacements: replacements(tombstone),
      ...told,
    };
  }
  const isNew = before?.routes
    ? before.routes.get(key)?.redirect !== redirect
    : hasPlugin(before, type, name) !== false;
  if (redirect && isNew) {
    const leaves = renamedTo(route, collection) === undefined;
    const moved = leaves ? `moved to ${redirect}, whose collection must be installed` : `been renamed to ${redirect}`;
    const text = sentences(
      `${name} has ${moved}`,
      deprecation && `The old name is to be removed${deadlineOf(deprecation)}`,
    );
    const kind = leaves ? 'removed' : 'deprecated';
    return {
      subject,
      action: 'renamed',
      kind,
      remark: says('redirects it'),
      replacements: replacements(),
      ...stated('routing', after, text),
    };
  }
  if (!deprecation) return undefined;
  const text = sentences(`${name} is deprecated, and is to be removed${deadlineOf(deprecation)}`, deprecation.text);
  const remark = says('marks it as deprecated. It still works there');
  return {
    subject,
    action: 'deprecated',
    kind: 'deprecated',
    remark,
    replacements: replacements(deprecation),
    ...stated('routing', after, text),
  };
}

/** A redirect inside the collection may lead to another, or to a tombstone. */
function finalRoute({ key, type }: Subject, collection: string, { routes }: PluginIndex): Route | undefined {
  let route = routes?.get(key);
  for (let step = 0; step < MAX_REDIRECTS && !route?.tombstone; step++) {
    const next = routes?.get(`${type}:${renamedTo(route, collection)}`);
    if (!next?.redirect && !next?.tombstone) break;
    route = { ...next, deprecation: route?.deprecation ?? next.deprecation };
  }
  return route;
}

function unlisted(subject: Subject, before: PluginIndex | undefined, after: PluginIndex): Change | undefined {
  const { key, type, name = '' } = subject;
  if (hasPlugin(after, type, name) !== false || after.routes?.get(key)?.redirect) return undefined;
  const had = hasPlugin(before, type, name) || before?.routes?.get(key)?.redirect !== undefined;
  const loose = LOOSELY_LISTED.includes(type);
  // Roles and the like have no list at all.
  if (!had && (loose || ![...(after.plugins ?? [])].some((each) => each.startsWith(`${type}:`)))) return undefined;
  const text = `${name} ${had ? `is in ${before?.version}, but ` : ''}is not in ${after.version}, which has no redirect for it.`;
  const remark = 'The target version does not have it.';
  const doubt = loose ? () => `Another file may hold that ${type}.` : undefined;
  return {
    subject,
    action: 'removed',
    kind: 'removed',
    gone: true,
    remark,
    doubt,
    ...stated('plugin-list', after, text),
  };
}

function raisedMinimum(before: PluginIndex | undefined, after: PluginIndex): Change[] {
  const lowest = (index?: PluginIndex): string | undefined =>
    parseConstraint('python', index?.requiresAnsible ?? '')?.find(({ operator }) => operator.startsWith('>'))?.version;
  const minimum = lowest(after);
  if (minimum === undefined || compareVersions(minimum, lowest(before) ?? '0') <= 0) return [];
  const told = stated('routing', after, `${after.version} requires ansible-core ${after.requiresAnsible}.`);
  return [{ action: 'other', kind: 'breaking', minimum: { name: 'ansible-core', minimum }, ...told }];
}

function stated(
  type: Evidence['type'],
  index: PluginIndex,
  text: string,
  version?: string,
): Pick<Change, 'text' | 'evidence' | 'undated'> {
  return { text, evidence: { type, version: version ?? index.version, text }, undated: version ? undefined : true };
}

function deadlineOf({ version, date }: Notice): string {
  return version ? ` in ${version}` : date ? ` after ${date}` : '';
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => (part ? [part.replace(/\.?$/, '.')] : [])).join(' ');
}
