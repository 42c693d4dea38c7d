/** Gives a finding its fixes, and says what is left to do by hand. */

import type { Finding } from '../api.ts';
import type { FindingFixes, Fix, FixEdit } from '../api/fixes.ts';
import type { Match } from '../impact/match/match.ts';
import type { Plan } from '../impact/plan.ts';
import { storedName } from '../library/stored-file.ts';
import type { Draft, FixRequest, TextEdit } from './remedy.ts';

export type Fixer = (finding: Finding, matches: Match[]) => FindingFixes;

/** A fix's edits, with the scanned text of their files. */
export interface Edits {
  edits: TextEdit[];
  texts: Map<string, string>;
}

/** Kept beside the report, so that no way of printing it can show the project's text. */
const privateEdits = new WeakMap<Fix, Edits>();

export function editsOf(fix: Fix): Edits {
  const found = privateEdits.get(fix);
  if (!found) throw new Error('This fix is not from a scan by this process.');
  return found;
}

export function fixerFor(plan: Plan, textOf: FixRequest['textOf']): Fixer {
  return (finding, matches) => {
    const places = new Set(finding.uses.map(placeOf));
    const drafts = matches
      .flatMap((match) => draftsOf(match, plan, textOf))
      .filter((each) => places.has(placeOf(each)));
    const fixes = new Map<string, Fix>();
    const advice = new Set<string>();
    for (const draft of drafts) {
      const fix = 'byHand' in draft ? draft.byHand : fixOf(draft, textOf);
      if (typeof fix === 'string') advice.add(fix);
      else if (!fixes.has(fix.id)) fixes.set(fix.id, fix);
    }
    return {
      ...(fixes.size > 0 && { fixes: [...fixes.values()] }),
      ...(advice.size > 0 && { byHand: [...advice].join(' ') }),
    };
  };
}

function placeOf({ file, line }: Pick<Draft, 'file' | 'line'>): string {
  return `${file}:${line}`;
}

function draftsOf({ change, sites, effect }: Match, plan: Plan, textOf: FixRequest['textOf']): Draft[] {
  const { remedy, subject, uses = subject?.uses ?? [] } = change;
  if (remedy?.type === 'by-hand') return sites.map(({ file, line }) => ({ file, line, byHand: remedy.advice }));
  if (remedy?.type === 'ready') return remedy.drafts;
  if (!remedy || effect === 'unknown') return [];
  return plan.planner.ecosystem.fix?.({ remedy, uses, sites, plan, textOf }) ?? [];
}

/** Or why there is none. */
function fixOf(
  { file, line, summary, edits }: Extract<Draft, { summary: string }>,
  textOf: FixRequest['textOf'],
): Fix | string {
  const texts = new Map<string, string>();
  for (const edit of edits) {
    const text = textOf(edit.file);
    if (text === undefined || edit.file.startsWith('../'))
      return `Do this by hand in files outside the project: ${summary}`;
    texts.set(edit.file, text);
  }
  const fix: Fix = {
    id: storedName(JSON.stringify([summary, edits.map(({ file, start, end }) => [file, start, end])])),
    summary,
    file,
    line,
    edits: edits.some(({ copied }) => copied)
      ? undefined
      : edits.map((edit) => located(edit, texts.get(edit.file) ?? '')),
  };
  privateEdits.set(fix, { edits, texts });
  return fix;
}

function located({ file, start, end, text }: TextEdit, whole: string): FixEdit {
  const at = (offset: number): [line: number, column: number] => {
    const lines = whole.slice(whole.startsWith('\ufeff') ? 1 : 0, offset).split(/\r\n?|\n/);
    return [lines.length, (lines.at(-1)?.length ?? 0) + 1];
  };
  const [[line, column], [endLine, endColumn]] = [at(start), at(end)];
  return { file, line, column, endLine, endColumn, text };
}
