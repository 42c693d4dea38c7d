/** What a collection's own routing and plugin lists say about the plugins in use. Many vanish with no note at all. */

import { lowerBound, parseConstraint } from '../../../../parsers/constraints/constraint.ts';
import { compareVersions } from '../../../../parsers/version-order.ts';
import { sentences } from '../../../../parsers/wording.ts';
import type { Replacement } from '../../../api.ts';
import { unlessFailed } from '../../../failure.ts';
import {
  isNote,
  shownBy,
  type Change,
  type Collected,
  type Subject,
  type Upgrade,
  type Verdict,
} from '../../../impact/change.ts';
import { CORE } from '../interface/layout.ts';
import { movedNotes } from './moved-notes.ts';
import { hasPlugin, splitName, type Notice } from './plugin-index.ts';
import { follow, projectHas, type Destination } from './redirects.ts';
import { endsOf, type Release } from './releases.ts';

interface Ends {
  before?: Release;
  after: Release;
}

const QUALIFIED_NAME = /\b[a-z_]\w+\.[a-z_]\w+(?:\.\w+)*/g;
/** One file may hold many of these, under any name, so their lists prove less. */
const LOOSELY_LISTED = ['filter', 'test'];
/** `ansible_network_os` is scanned as a `cliconf` plugin, but the connection decides which type it names. */
const OTHER_NETWORK_TYPES = ['httpapi', 'netconf', 'terminal'];

export async function routingEvidence(upgrade: Upgrade): Promise<Collected> {
  const { before, after, unchecked } = await endsOf(upgrade);
  if (!after) return { changes: [], unchecked };

  const changes = raisedMinimum({ before, after });
  const verdicts = new Map<string, Verdict>();
  const moved = new Map<Subject, Destination>();
  for (const subject of upgrade.subjects) {
    const { key, type, name = '' } = subject;
    const at = await follow(after, { type, name });
    const isNew = before?.index.routes.get(key)?.redirect !== at.via;
    const isLacking = !(await projectHas(at.collection, upgrade, after, isNew));
    const change = await routed(subject, at, isLacking, { before, after });
    if (change) changes.push(change);
    if (at.tombstone || at.missing || isLacking) continue;
    if (at.via) verdicts.set(key, { effect: 'warns', reason: `${after.version} redirects it.` });
    if (at.collection === after.name || at.collection === CORE) continue;
    if (at.release) moved.set(subject, at);
    else unchecked.push(sentences(`${name} is now in ${at.collection}, whose files were not found`, at.failure));
  }
  const elsewhere = await movedNotes(moved, before, upgrade);
  return {
    changes: [...changes, ...elsewhere.changes],
    unchecked: [...unchecked, ...(elsewhere.unchecked ?? [])],
    // A note that calls a plugin removed or renamed is outranked by a redirect that resolves.
    review: ({ subject, pattern, found, evidence }) =>
      subject && !pattern && !found && isNote(evidence) ? verdicts.get(subject.key) : undefined,
    // Never recommend a name that the target lacks.
    async lacks({ name: qualified }, { type }) {
      const { collection, name } = splitName(qualified);
      const isNeeded = after.layout.dependencies.some((each) => each.name === collection);
      const holder = isNeeded ? await unlessFailed(() => after.companion(collection)) : undefined;
      const release = collection === after.name ? after : holder;
      if (!release || name === '') return false;
      const { tombstone, missing } = await follow(release, { type, name });
      // A plugin of another type may be meant.
      return tombstone !== undefined || (missing === true && !release.index.names.has(name));
    },
  };
}

async function routed(subject: Subject, at: Destination, isLacking: boolean, ends: Ends): Promise<Change | undefined> {
  const { name = '' } = subject;
  const { after } = ends;
  const { collection, via, tombstone, deprecation } = at;
  const final = `${collection}.${at.name}`;
  const says = (verdict: string): string => `meta/runtime.yml of ${after.version} ${verdict}.`;
  const advised = (notice: Notice): Replacement[] =>
    (notice.text?.match(QUALIFIED_NAME) ?? [])
      .filter((each) => ![after.name, `${after.name}.${name}`, collection, final].includes(each))
      .slice(0, 1)
      .map((each) => ({ name: each }));
  const removed = { subject, action: 'removed', kind: 'removed', gone: true } as const;

  if (via && (tombstone || at.missing)) {
    const text = sentences(
      `${name} redirects to ${final}, which is not in ${collection} ${at.release?.version}`,
      tombstone?.text,
    );
    return {
      ...removed,
      remark: says('redirects it to a name that is gone'),
      replacements: tombstone && advised(tombstone),
      ...shownBy('routing', after.version, text),
    };
  }
  if (tombstone) {
    const { version } = tombstone;
    const isDated = version !== undefined && compareVersions(version, after.version) <= 0;
    const text = sentences(`${name} has been removed`, tombstone.text);
    const told = isDated
      ? { ...shownBy('routing', version, text), undated: undefined }
      : shownBy('routing', after.version, text);
    return { ...removed, remark: says('marks it as removed'), replacements: advised(tombstone), ...told };
  }
  if (at.missing) return unlisted(subject, ends);
  const replacements = via ? [{ name: final }] : deprecation && advised(deprecation);
  const remedy = via
    ? ({ type: 'name', name: final, lacking: isLacking, version: at.release?.version } as const)
    : undefined;
  if (isLacking) {
    const told = shownBy(
      'routing',
      after.version,
      `${name} has moved to ${final}, whose collection must be installed.`,
    );
    const remark = says(`redirects it to ${collection}, which the project does not require`);
    return { subject, action: 'renamed', kind: 'removed', remark, replacements, remedy, ...told };
  }
  if (!via && !deprecation) return undefined;
  const deadline = deprecation && `is to be removed${deadlineOf(deprecation)}`;
  const text = via
    ? sentences(
        `${name} has ${collection === after.name ? 'been renamed' : 'moved'} to ${final}`,
        deadline && `The old name ${deadline}`,
      )
    : sentences(`${name} is deprecated, and ${deadline}`, deprecation?.text);
  const outcome = at.release ? '. It still works there' : '';
  const remark = says(`${via ? 'redirects it' : 'marks it as deprecated'}${outcome}`);
  return {
    subject,
    action: 'deprecated',
    kind: 'deprecated',
    remark,
    replacements,
    remedy,
    ...shownBy('routing', after.version, text),
  };
}

async function unlisted(subject: Subject, { before, after }: Ends): Promise<Change | undefined> {
  const { key, type, name = '' } = subject;
  const had = hasPlugin(before?.index, type, name) || before?.index.routes.get(key)?.redirect !== undefined;
  const own = LOOSELY_LISTED.includes(type) ? await after.interface() : undefined;
  const lookup = await own?.subject({ type, name });
  const isUnsure = lookup !== undefined && lookup.status !== 'absent';
  const isOfOtherType = type === 'cliconf' && OTHER_NETWORK_TYPES.some((each) => hasPlugin(after.index, each, name));
  if ((!had && isOfOtherType) || (isUnsure && (!had || (await own?.isDocumented())))) return undefined;
  const text = `${name} ${had && before?.version !== after.version ? `is in ${before?.version}, but ` : ''}is not in ${after.version}, which has no redirect for it.`;
  const remark = 'The target version does not have it.';
  const doubt = isUnsure ? () => `Another file may hold that ${type}.` : undefined;
  return {
    subject,
    action: 'removed',
    kind: 'removed',
    gone: true,
    remark,
    doubt,
    ...shownBy('plugin-list', after.version, text),
  };
}

function raisedMinimum({ before, after }: Ends): Change[] {
  const lowest = (release?: Release): string | undefined =>
    lowerBound(parseConstraint('python', release?.index.requiresAnsible ?? '') ?? []);
  const minimum = lowest(after);
  if (minimum === undefined || compareVersions(minimum, lowest(before) ?? '0') <= 0) return [];
  const told = shownBy(
    'routing',
    after.version,
    `${after.version} requires ansible-core ${after.index.requiresAnsible}.`,
  );
  return [{ action: 'other', kind: 'breaking', minimum: { name: 'ansible-core', minimum }, ...told }];
}

function deadlineOf({ version, date }: Notice): string {
  return version ? ` in ${version}` : date ? ` after ${date}` : '';
}
