/** Records and withdraws waivers. Besides fixes, nothing else writes to a project. */

import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { uniqueBy } from '../../parsers/grouping.ts';
import { joinPath } from '../../parsers/project/paths.ts';
import type { DependencyImpact, Finding, ImpactReport, WaiverChange, WaiverChoice } from '../api.ts';
import { ECOSYSTEMS } from '../ecosystems/index.ts';
import { assessWithoutWaivers, type Assessment } from '../impact/assess.ts';
import { keyedMutex } from '../keyed-mutex.ts';
import type { Library } from '../library/library.ts';
import { userPath } from '../settings.ts';
import type { Task } from '../task.ts';
import { editWaivers, type WaiverEdit } from './edit-waivers.ts';
import type { ParsedWaiver } from './parse-waivers.ts';
import { readWaiverFile, WAIVER_FILE, writeWaiverFile } from './waiver-file.ts';
import { causeOf, findingWaiver, isAbout, isAtPath, type Waiver } from './waiver.ts';

interface Found {
  impact: DependencyImpact;
  finding: Finding;
}

const inTurn = keyedMutex();

export async function accept(
  { request, ids, dependency, reason: typed }: WaiverChoice & { reason: string },
  library: Library,
  task: Task,
): Promise<WaiverChange> {
  const reason = typed.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (reason === '') throw new RelnotesError('usage', 'A waiver needs a reason.');
  const assessment = await assessWithoutWaivers(request, ECOSYSTEMS, library, task);
  const { report } = assessment;
  return change(report.project, async (waivers) => {
    const edits = ids.map((id) => {
      const found = findingWithId(report, id, dependency);
      return found ? acceptFinding(found, reason, waivers, assessment) : acceptPath(id, reason, waivers, report);
    });
    return uniqueBy(edits, ({ add }) => JSON.stringify(add));
  });
}

export function withdraw(
  { request, ids, dependency }: WaiverChoice,
  library: Library,
  task: Task,
): Promise<WaiverChange> {
  const project = userPath(request.project, library.settings);
  return change(project, async (waivers) => {
    const edits: WaiverEdit[] = [];
    let report: ImpactReport | undefined;
    for (const id of new Set(ids)) {
      const owners = dependency === undefined ? request.only : [dependency];
      let remove = waivers.filter((each) =>
        'path' in each
          ? each.path === projectPath(project, id)
          : each.id === id && (!owners?.length || owners.includes(each.dependency)),
      );
      // The finding may have had another id when it was waived.
      if (remove.length === 0 && waivers.length > 0) {
        report ??= (await assessWithoutWaivers(request, ECOSYSTEMS, library, task)).report;
        const found = findingWithId(report, id, dependency);
        remove = waivers.filter((each) => found && isAbout(each, found.impact.name, found.finding));
      }
      if (remove.length === 0) throw new RelnotesError('not-found', `${WAIVER_FILE} has no waiver for ${id}.`);
      edits.push({ remove });
    }
    return edits;
  });
}

function change(project: string, editsOf: (waivers: ParsedWaiver[]) => Promise<WaiverEdit[]>): Promise<WaiverChange> {
  return inTurn(project, async () => {
    const { text = '', lineEnd, waivers = [] } = (await readWaiverFile(project)) ?? {};
    const edits = await editsOf(waivers);
    const file = await writeWaiverFile(project, editWaivers(text, waivers, edits), lineEnd);
    return { file, waivers: edits.flatMap(({ add, remove }): Waiver[] => (add ? [add] : remove)).map(summaryOf) };
  });
}

function summaryOf(waiver: Waiver): WaiverChange['waivers'][number] {
  if ('path' in waiver) return { id: waiver.path, reason: waiver.reason };
  const { id, dependency, subject, reason } = waiver;
  return { id, dependency, subject, reason };
}

function findingWithId({ dependencies }: ImpactReport, id: string, owner: string | undefined): Found | undefined {
  const found = dependencies
    .filter(({ name }) => name === (owner ?? name))
    .flatMap((impact) => impact.findings.flatMap((finding) => (finding.id === id ? { impact, finding } : [])));
  if (found.length <= 1) return found[0];
  const names = found.map(({ impact }) => impact.name).join(' and ');
  throw new RelnotesError('usage', `${names} each have a finding ${id}. Choose one with --only.`);
}

/** It replaces the finding's earlier waivers, but for those that another finding needs. */
function acceptFinding(
  { impact, finding }: Found,
  reason: string,
  waivers: ParsedWaiver[],
  { partlyChecked }: Assessment,
): WaiverEdit {
  const { name: dependency, findings } = impact;
  const add = findingWaiver(impact, finding, reason);
  const others = findings.filter((each) => each !== finding);
  const earlier = waivers.filter((each) => 'id' in each).filter((each) => isAbout(each, dependency, finding));
  const remove = earlier.filter((each) => {
    // Its uses in a root that was not checked this time are still there.
    const isElsewhere = Object.keys(each.uses).some((file) => !Object.hasOwn(add.uses, file));
    if (isElsewhere && partlyChecked.includes(dependency)) return false;
    return each.id === add.id || !others.some((other) => isAbout(each, dependency, other));
  });
  return { add, remove };
}

function acceptPath(typed: string, reason: string, waivers: ParsedWaiver[], report: ImpactReport): WaiverEdit {
  const waived = projectPath(report.project, typed);
  if (waived === '') throw new RelnotesError('usage', 'The whole project cannot be waived. Name a file or a folder.');
  const unread = report.unreadFiles.filter((each) => isAtPath(waived, each));
  if (unread.length === 0) {
    throw new RelnotesError(
      'not-found',
      `${typed} is neither a finding nor a path that could not be checked. Give the same options as to \`impact --ids\`.`,
    );
  }
  const isFile = unread.every(({ file }) => file === waived);
  const causes = isFile ? [...new Set(unread.map(causeOf))].sort() : undefined;
  return {
    add: { path: waived, reason, causes },
    remove: waivers.filter((each) => 'path' in each && each.path === waived),
  };
}

function projectPath(project: string, typed: string): string {
  return joinPath('', path.isAbsolute(typed) ? path.relative(project, typed) : typed);
}
