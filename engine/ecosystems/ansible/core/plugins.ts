/** Core's own modules and plugins: which are gone, and what the others accept. */

import type { Subject as Described, SubjectRef } from '../../../../parsers/interface/model.ts';
import { rememberingLast } from '../../../../parsers/remember.ts';
import {
  isNote,
  shownBy,
  type Change,
  type Collected,
  type Subject,
  type Upgrade,
  type Verdict,
} from '../../../impact/change.ts';
import type { InterfaceReader } from '../../../impact/interface/interface-evidence.ts';
import { CORE } from '../interface/layout.ts';
import { hasPlugin, splitName, type Route } from '../collection/plugin-index.ts';
import { endsOf, releaseOf, type Release } from '../collection/releases.ts';

export const PLUGIN_TYPES = 'modules lookup filter test callback connection become cache strategy vars inventory'.split(
  ' ',
);

/** Their action plugins refuse what is not documented, or hand all of it to the module, which does. */
const STRICT_ACTIONS =
  'assert command debug fail group_by include_vars pause reboot set_stats shell wait_for_connection'.split(' ');
/** Their action plugins hand any option to another module, or read only the options that they know. */
const OPEN_ACTIONS = 'fetch gather_facts package raw script service'.split(' ');

/** Core routes `include` and `yum` as action plugins. */
function routeOf({ index: { routes } }: Release, { type, name }: SubjectRef): Route {
  return routes.get(`${type}:${name}`) ?? (type === 'modules' ? routes.get(`action:${name}`) : undefined) ?? {};
}

export async function coreRouting(upgrade: Upgrade): Promise<Collected> {
  const { before, after, unchecked } = await endsOf(upgrade);
  if (!after) return { changes: [], unchecked };
  const changes: Change[] = [];
  const verdicts = new Map<string, Verdict>();
  for (const subject of upgrade.subjects.filter(({ type }) => PLUGIN_TYPES.includes(type))) {
    const ref = { type: subject.type, name: subject.name ?? '' };
    const { redirect } = routeOf(after, ref);
    if (redirect) {
      const text = `${ref.name} is redirected to ${redirect} in ansible-core ${after.version}.`;
      const shown = shownBy('routing', after.version, text);
      changes.push({ subject, action: 'deprecated', kind: 'deprecated', replacements: [{ name: redirect }], ...shown });
      verdicts.set(subject.key, { effect: 'warns', reason: `${after.version} redirects it.`, keys: [subject.key] });
    } else changes.push(...(await removal(subject, ref, after, before)));
  }
  return {
    changes,
    unchecked,
    review: ({ subject, pattern, found, evidence }) =>
      subject && !pattern?.options.length && !found && isNote(evidence) ? verdicts.get(subject.key) : undefined,
  };
}

/** A name that no version has a file for is Jinja's, or an alias in core's code, or the project's own. */
async function removal(subject: Subject, ref: SubjectRef, after: Release, before?: Release): Promise<Change[]> {
  const { type, name } = ref;
  const { tombstone } = routeOf(after, ref);
  const isMissing =
    hasPlugin(after.index, type, name) === false && (type === 'modules' || hasPlugin(before?.index, type, name));
  if (!tombstone && !(isMissing && (await (await after.interface())?.subject(ref))?.status === 'absent')) return [];
  const { version } = after;
  const text = `${name} is not in ansible-core ${version}. ${tombstone?.text ?? ''}`.trim();
  const advised = tombstone?.text?.match(/\w+_\w+/g)?.filter((each) => hasPlugin(after.index, type, each)) ?? [];
  return [
    {
      subject,
      action: 'removed',
      kind: 'removed',
      gone: true,
      replacements: advised.map((each) => ({ name: each })),
      ...shownBy(tombstone ? 'routing' : 'plugin-list', version, text),
    },
  ];
}

export const coreInterfaces: InterfaceReader = {
  async open(upgrade, version, end) {
    const release = await releaseOf(upgrade, end, version);
    const own = await release?.interface();
    if (!release || !own) return undefined;
    return {
      ...own,
      async subject({ type, name }) {
        // The scan has no options of a filter or test, and their files are many.
        if (!PLUGIN_TYPES.includes(type) || type === 'filter' || type === 'test') return undefined;
        const moved = splitName(routeOf(release, { type, name }).redirect ?? '');
        const found = await own.subject({ type, name: moved.collection === CORE ? moved.name : name });
        if (found.status !== 'found') return found.status === 'unreadable' ? found : undefined;
        return { status: 'found', subject: asItRuns(found.subject) };
      },
    };
  },
};

const asItRuns = rememberingLast((subject: Described): Described => {
  if (subject.type !== 'modules') return subject;
  if (STRICT_ACTIONS.includes(subject.name)) return { ...subject, actionPlugin: undefined, open: undefined };
  return OPEN_ACTIONS.includes(subject.name) ? { ...subject, open: true } : subject;
});
