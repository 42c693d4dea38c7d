/** The fixes of one report: which can be written, their patch, and which have been applied. */

import { randomUUID } from 'node:crypto';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { RelnotesError } from '../../parsers/errors.ts';
import { groupBy, uniqueBy } from '../../parsers/grouping.ts';
import { cached } from '../../parsers/remember.ts';
import type { ImpactReport } from '../api.ts';
import type { Fix, FixProposal } from '../api/fixes.ts';
import { keyedMutex } from '../keyed-mutex.ts';
import { checkpoint, type Task } from '../task.ts';
import { applyEdits, conflict } from './edits.ts';
import { editsOf } from './finding-fixes.ts';
import { hunksOf, patchOf } from './patch.ts';
import { openFile, writeFiles, type OpenFile } from './project-edit.ts';
import type { TextEdit } from './remedy.ts';

/** A file is always its scanned text with the applied fixes, so they can be applied and undone in any order. */
interface Proposal {
  root: string;
  texts: Map<string, string>;
  /** By file, each with the id of its fix. */
  edits: Map<string, (TextEdit & { id: string })[]>;
  applied: ReadonlySet<string>;
}

const MAX_PROPOSALS = 100;
const proposals = new Map<string, Proposal>();
const inTurn = keyedMutex();

export async function propose(report: ImpactReport, task: Task): Promise<FixProposal> {
  const { project, complete } = report;
  const proposal: Proposal = { root: project, texts: new Map(), edits: new Map(), applied: new Set() };
  const findings = report.dependencies.flatMap(({ name, findings }) =>
    findings.map((finding) => ({ ...finding, dependency: name })),
  );
  const offered = findings
    .flatMap(({ fixes = [], dependency, text }) => fixes.map((fix) => ({ fix, dependency, why: text })))
    .sort(({ fix: a }, { fix: b }) => a.file.localeCompare(b.file, 'en') || a.line - b.line);

  const fixes: FixProposal['fixes'] = [];
  const refused: FixProposal['refused'] = [];
  const opened = new Map<string, OpenFile>();
  for (const { fix, dependency, why } of uniqueBy(offered, (each) => each.fix.id)) {
    await checkpoint(task);
    const { edits: _edits, ...shown } = fix;
    try {
      const hunks = [...add(fix, proposal, opened)].flatMap(([file, edits]) =>
        hunksOf(file, proposal.texts.get(file) ?? '', edits),
      );
      fixes.push({ ...shown, dependency, why, hunks });
    } catch (error) {
      if (!(error instanceof RelnotesError)) throw error;
      refused.push({ ...shown, reason: error.message });
    }
  }

  const wide = [...opened.values()].filter(({ bytes }) => getBOMEncoding(bytes)?.startsWith('utf-16'));
  const notInPatch = [...new Set(wide.map(({ file }) => file))];
  const patched = new Set(
    fixes.filter(({ hunks }) => !hunks.some(({ file }) => notInPatch.includes(file))).map(({ id }) => id),
  );
  const patch = filesOf(proposal, patched)
    .map((file) => patchOf(file, textWith(proposal, file), textWith(proposal, file, patched)))
    .join('');
  const byHand = findings.flatMap(({ dependency, id, text, byHand: advice, uses, fixes: own = [] }) => {
    const places = uses.filter((use) => !own.some(({ file, line }) => file === use.file && line === use.line));
    return advice ? [{ dependency, finding: id, text, advice, places: places.length > 0 ? places : uses }] : [];
  });
  return { id: keep(proposal), project, complete, fixes, refused, byHand, patch, notInPatch };
}

/** Gives the fix's edits by file. Throws where it cannot be written. */
function add(fix: Fix, proposal: Proposal, opened: Map<string, OpenFile>): Map<string, TextEdit[]> {
  const { edits, texts } = editsOf(fix);
  const resolved = edits.map((edit) => {
    const text = texts.get(edit.file) ?? '';
    const open = opened.get(edit.file) ?? openFile(proposal.root, edit.file, text, 'the scan');
    opened.set(edit.file, open);
    proposal.texts.set(open.file, text);
    return { ...edit, file: open.file, id: fix.id };
  });
  if (resolved.some((edit) => proposal.edits.get(edit.file)?.some((other) => conflict(edit, other))))
    throw new RelnotesError('denied', 'Another fix edits the same text. Apply that one, and check again.');
  for (const edit of resolved) cached(proposal.edits, edit.file, () => []).push(edit);
  return groupBy(resolved, ({ file }) => [file]);
}

function textWith({ texts, edits }: Proposal, file: string, ids: ReadonlySet<string> = new Set()): string {
  return applyEdits(texts.get(file) ?? '', edits.get(file)?.filter(({ id }) => ids.has(id)) ?? []);
}

function filesOf({ edits }: Proposal, ids: ReadonlySet<string>): string[] {
  return [...edits].flatMap(([file, all]) => (all.some(({ id }) => ids.has(id)) ? [file] : [])).sort();
}

function keep(proposal: Proposal): string {
  const id = randomUUID();
  proposals.set(id, proposal);
  const [oldest = ''] = proposals.keys();
  if (proposals.size > MAX_PROPOSALS) proposals.delete(oldest);
  return id;
}

/** Gives the files that were written. */
export function applyProposed(id: string, ids: string[], undo: boolean): Promise<string[]> {
  // Two projects may share a file, so all writes wait for each other.
  return inTurn('', () => write(id, new Set(ids), undo));
}

async function write(id: string, ids: ReadonlySet<string>, undo: boolean): Promise<string[]> {
  const proposal = proposals.get(id);
  const known = new Set([...(proposal?.edits.values() ?? [])].flat().map((edit) => edit.id));
  if (!proposal || [...ids].some((each) => !known.has(each)))
    throw new RelnotesError('usage', 'These fixes are no longer known. Check the project again.');
  const { root, applied } = proposal;
  const wanted = new Set(undo ? [...applied].filter((each) => !ids.has(each)) : [...applied, ...ids]);
  const files = filesOf(proposal, ids).flatMap((file) => {
    const [expected, text] = [textWith(proposal, file, applied), textWith(proposal, file, wanted)];
    const open = openFile(root, file, expected, undo ? 'it was fixed' : 'the scan');
    return text === expected ? [] : [{ ...open, text }];
  });
  await writeFiles(files);
  proposal.applied = wanted;
  return files.map(({ file }) => file);
}
