/** Gives a finding its fixes, and says what is left to do by hand. */

import { placeWords } from '../../parsers/impact-wording.ts';
import type { Finding } from '../api.ts';
import type { FindingFixes, Fix, FixEdit } from '../api/fixes.ts';
import { isLoss, isNote } from '../impact/change.ts';
import type { Match } from '../impact/match/match.ts';
import type { Plan } from '../impact/plan.ts';
import { storedName } from '../library/stored-file.ts';
import { oldDefaultAdvice } from './drafts.ts';
import { positionAt } from './edits.ts';
import type { AliasRemedy, Draft, TextEdit } from './remedy.ts';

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

export function fixerFor(plan: Plan, aliasRemedy?: AliasRemedy): Fixer {
  const { textOf } = plan.planner;
  const installed = [...plan.planner.plans.values()].flatMap(({ dependency }) =>
    dependency.scopes.flatMap((scope) => scope.installed?.folder || []),
  );

  /** Or why there is none. */
  function fixOf({ file, line, summary, edits }: Extract<Draft, { summary: string }>): Fix | string {
    const texts = new Map<string, string>();
    for (const edit of edits) {
      const text = textOf(edit.file);
      if (text === undefined || edit.file.startsWith('../'))
        return `Files outside the project are not edited. ${summary}`;
      if (installed.some((folder) => edit.file.startsWith(`${folder}/`)))
        return 'An installed copy is not edited, as the next install would undo that. Upgrade it, or tell its authors.';
      texts.set(edit.file, text);
    }
    const isPrivate = edits.some(({ copied }) => copied);
    const fix: Fix = {
      id: storedName(JSON.stringify([summary, edits.map((edit) => [edit.file, edit.start, edit.end])])),
      summary,
      file,
      line,
      edits: isPrivate ? undefined : edits.map((edit) => located(edit, texts.get(edit.file) ?? '')),
    };
    privateEdits.set(fix, { edits, texts });
    return fix;
  }

  return (finding, matches) => {
    const places = new Set(finding.uses.map(placeWords));
    const drafts = matches
      .flatMap((match) => withAliases(match, aliasRemedy))
      .flatMap((match) => draftsOf(match, plan))
      .filter((each) => places.has(placeWords(each)));
    // Where several uses share a line's text, each must agree to the edit.
    const barred = new Set(drafts.filter((draft) => 'byHand' in draft).map(placeWords));
    const fixes = new Map<string, Fix>();
    const advice = new Set(drafts.length === 0 ? adviceOn(finding, matches, plan) : []);
    for (const draft of drafts) {
      const fix = 'byHand' in draft ? draft.byHand : fixOf(draft);
      if (typeof fix === 'string') advice.add(fix);
      else if (!barred.has(placeWords(fix))) fixes.set(`${fix.id} ${placeWords(fix)}`, fix);
    }
    return {
      ...(fixes.size > 0 && { fixes: [...fixes.values()] }),
      ...(advice.size > 0 && { byHand: [...advice].join(' ') }),
    };
  };
}

/** A note only says that an alias is going. Which option it stands for is for the interface to say. */
function withAliases(match: Match, aliasRemedy: AliasRemedy | undefined): Match[] {
  const { change, sites } = match;
  // Renaming would only hide a note that is about the option's values.
  if (!isNote(change.evidence) || !isLoss(change.action) || !/\balias/i.test(change.text)) return [match];
  return (change.subject?.uses ?? []).flatMap((use) =>
    use.options
      .filter((option) => !option.read && sites.includes(option))
      .map((option) => ({
        ...match,
        sites: [option],
        change: { ...change, uses: [use], remedy: aliasRemedy?.(use, option.path) },
      })),
  );
}

function draftsOf({ change, sites, effect }: Match, plan: Plan): Draft[] {
  const { remedy, subject, uses = subject?.uses ?? [] } = change;
  if (remedy?.type === 'by-hand') return sites.map(({ file, line }) => ({ file, line, byHand: remedy.advice }));
  if (remedy?.type === 'ready') return remedy.drafts;
  if (!remedy || effect === 'unknown') return [];
  return plan.planner.ecosystem.fix?.({ remedy, uses, sites, plan, textOf: plan.planner.textOf }) ?? [];
}

/** For a break that no evidence has a remedy for. */
function adviceOn(finding: Finding, [lead]: Match[], plan: Plan): string[] {
  const { level, effect, replacement } = finding;
  if (!lead?.change.subject || (level !== 'affected' && !(effect === 'warns' && replacement))) return [];
  const { change, path } = lead;
  if (change.action === 'default') return [oldDefaultAdvice(path ?? 'the option')];
  if (change.action === 'required') return [`Only you can choose a value for ${path ?? 'it'}.`];
  if (!isLoss(change.action)) return ['The notes give no exact edit. Make the change that they describe.'];
  const whole =
    path === undefined ? draftsOf({ ...lead, change: { ...change, remedy: { type: 'replace' } } }, plan) : [];
  return [
    replacement
      ? `See whether ${replacement} does the same, and change to it if so.`
      : 'Remove it, or choose what to use in its place.',
    ...whole.flatMap((draft) => ('byHand' in draft ? [draft.byHand] : [])),
  ];
}

function located({ file, start, end, text }: TextEdit, whole: string): FixEdit {
  const [[line, column], [endLine, endColumn]] = [positionAt(whole, start), positionAt(whole, end)];
  return { file, line, column, endLine, endColumn, text };
}
