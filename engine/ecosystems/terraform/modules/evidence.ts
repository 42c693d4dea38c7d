/** What differs for a change that hits the code of a called module, and not the project's own. */

import { uniqueBy } from '../../../../parsers/grouping.ts';
import type { Use } from '../../../../parsers/project/model.ts';
import type { Change, Collected, EvidenceProvider, SubjectName, Upgrade, Verdict } from '../../../impact/change.ts';
import { contentsOf, isInner, labelOf } from './contents.ts';

const MAYBE_NONE: Verdict = { effect: 'unknown', reason: 'With count or for_each, the module may make none of it.' };

/** A subject inside a module is told apart from the project's own, so that a finding can say where it is. */
export function withModule(use: Use, subject: SubjectName): SubjectName {
  if (!isInner(use)) return subject;
  const description = `${subject.description} inside ${labelOf(use.inside)}`;
  return { ...subject, key: `${subject.key}@${use.inside.name}`, description };
}

export function throughModules(providers: EvidenceProvider[]): EvidenceProvider[] {
  const adapted = providers.map((provider): EvidenceProvider => async (upgrade) => {
    const collected = await provider(upgrade);
    return {
      ...collected,
      changes: collected.changes.map(withAdvice),
      review(change, use, path) {
        const verdict = collected.review?.(change, use, path);
        return verdict?.effect === 'changes' && mayBeNone(use) ? { ...verdict, ...MAYBE_NONE } : verdict;
      },
    };
  });
  return [...adapted, unreadModules];
}

function mayBeNone(use: Use): boolean {
  return isInner(use) && use.conditional === true;
}

function withAdvice(change: Change): Change {
  const [use] = change.subject?.uses ?? [];
  if (!use || !isInner(use)) return change;
  const { name } = use.inside;
  const advice = `This is in the code of ${name}. Call a version of it that fits, and give that as its target.`;
  return { ...change, remedy: { type: 'by-hand', advice } };
}

async function unreadModules({ planner, dependency }: Upgrade): Promise<Collected> {
  const { name, scopes } = dependency;
  // A root's lock file names every provider that its modules need.
  const concerning = contentsOf(planner).unread.filter(
    ({ from: { root } }) => root.locked.length === 0 || scopes.some(({ key }) => key === root.folder),
  );
  const distinct = uniqueBy(concerning, (each) => `${each.name} ${each.reason}`);
  const unchecked = distinct.map(({ name: module, reason, from: { call } }) => {
    const cure = `${call.terragrunt ? 'Give' : 'Run terraform init, or give'} its repository as its notes.`;
    return `What is inside ${module} (${call.file}:${call.line}) was not checked against ${name}. ${reason} ${cure}`;
  });
  return {
    changes: [],
    unchecked,
    review: ({ action }, use, path) =>
      path !== undefined && (action === 'default' || action === 'other') && mayBeNone(use) ? MAYBE_NONE : undefined,
  };
}
