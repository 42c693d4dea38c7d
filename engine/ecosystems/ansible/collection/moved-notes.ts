/** The notes of the collections that plugins in use have moved to. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { Change, Collected, Subject, Upgrade } from '../../../impact/change.ts';
import { notesEvidence } from '../../../impact/notes/notes-evidence.ts';
import { planUpgrade } from '../../../impact/plan.ts';
import { packageUpgrade, planBundled } from '../package/upgrade.ts';
import type { Destination } from './redirects.ts';
import { undeclared, type Release } from './releases.ts';
import { collectionVocabulary } from './vocabulary.ts';

/** The changes stay with the subject as the project writes it, so that one break is one finding. */
export async function movedNotes(
  moved: Map<Subject, Destination>,
  before: Release | undefined,
  origin: Upgrade,
): Promise<Collected> {
  const { planner, task } = origin;
  const changes: Change[] = [];
  const unchecked: string[] = [];
  for (const [name, members] of groupBy(moved, ([, { collection }]) => [collection])) {
    const after = members[0][1].release;
    const older = await before?.companion(name).catch(() => undefined);
    const folders = [after?.folder, older?.folder].flatMap((folder) => folder ?? []);
    const notes = planner.choices.get(name)?.notes ?? (after?.folder ? folders : undefined);
    const own = planner.plans.get(name) ?? (await planBundled(undeclared(name), planner));
    const isOwn = own && (!own.current.assumed || packageUpgrade(planner)) && own.diff?.to === after?.version;
    const plan = isOwn
      ? own
      : await planUpgrade(undeclared(name), planner, { notes, from: (older ?? after)?.version, to: after?.version });
    const { diff } = plan;
    const problems = plan.notChecked ? [plan.notChecked] : (diff?.gaps ?? []).map(({ message }) => message);
    unchecked.push(...problems.map((problem) => `Plugins in use have moved to ${name}. ${problem}`));
    if (!plan.notes || !diff) continue;

    const subjects = members.map(([subject, at]) => ({
      ...subject,
      name: at.name,
      uses: subject.uses.map((use) => ({ ...use, since: diff.from })),
    }));
    const collected = await notesEvidence(collectionVocabulary)({
      ...plan,
      history: plan.notes.history,
      diff,
      subjects,
      task,
    });
    const source = plan.notes.sources[0]?.id;
    for (const change of collected.changes) {
      if (change.subject) changes.push({ ...change, evidence: { ...change.evidence, source, package: name } });
    }
  }
  return { changes, unchecked };
}
