/** The interface of a collection or a role as a whole, with its routing applied. */

import type { SubjectLookup, SubjectRef } from '../../../../parsers/interface/model.ts';
import type { Ecosystem } from '../../../impact/ecosystem.ts';
import type { Planner } from '../../../impact/plan.ts';
import type { PackageFiles, RoutedInterface } from '../../../interface/reader.ts';
import type { Library } from '../../../library/library.ts';
import type { Task } from '../../../task.ts';
import { CORE } from './layout.ts';
import { splitName } from '../collection/plugin-index.ts';
import { follow } from '../collection/redirects.ts';
import { readRelease, type Release } from '../collection/releases.ts';

/** Routes of these types name nothing that a playbook calls. */
const NOT_CALLED = /^(?:action|doc_fragments|import_redirection|\w*utils|terminal)$/;

export async function packageInterface(
  { name, version, tree, end }: PackageFiles,
  ecosystem: Ecosystem,
  library: Library,
  task: Task,
): Promise<RoutedInterface | undefined> {
  // Other collections are found as for a project that has none of them.
  const root = tree.folder ?? library.settings.home;
  const context = { root, library, task, listed: await library.list(task), copies: [], unread: [], skipped: new Map() };
  const planner: Planner = {
    ...context,
    isSelected: () => true,
    textOf: () => undefined,
    ecosystem,
    request: { project: root },
    plans: new Map(),
    choices: new Map(),
  };
  const opened = await readRelease({ name, version, folder: tree.folder }, tree, planner, end);
  const release = { ...opened, name: opened.layout.name ?? name };
  const own = await release.interface();
  if (!own || !(await own.isDocumented())) return undefined;

  const { routes } = release.index;
  const redirected = [...routes].flatMap(([key, { redirect }]) => {
    const [type = '', plugin = ''] = key.split(':');
    return redirect && !NOT_CALLED.test(type) ? [{ type, name: plugin }] : [];
  });
  return {
    ...own,
    subjects: async () => [...(await own.subjects()), ...redirected],
    subject: async (ref) => (await lookUp(release, ref)) ?? { status: 'absent' },
    redirectOf(ref) {
      const { redirect, tombstone } = routes.get(`${ref.type}:${ref.name}`) ?? {};
      if (!redirect || tombstone) return undefined;
      const { collection } = splitName(redirect);
      const installed = [CORE, release.name, ...release.layout.dependencies.map((each) => each.name)];
      return {
        to: redirect,
        isLocal: collection === release.name,
        breaking: !installed.includes(collection),
        follow: () => lookUp(release, ref),
      };
    },
  };
}

async function lookUp(release: Release, ref: SubjectRef): Promise<SubjectLookup | undefined> {
  const at = await follow(release, ref);
  if (at.tombstone || (at.missing && at.via)) return { status: 'absent' };
  const found = await (await at.release?.interface())?.subject({ type: ref.type, name: at.name });
  if (found?.status !== 'found' || !at.deprecation) return found;
  return { ...found, subject: { deprecated: { removedIn: at.deprecation.version }, ...found.subject } };
}
