/** The checks of the language, as evidence about ansible-core. They look at the target alone, whatever the range. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { LanguageFile } from '../../../../parsers/project/ansible/language/language-file.ts';
import { compareVersions, releaseNumbers } from '../../../../parsers/version-order.ts';
import type { Effect } from '../../../api.ts';
import type { Draft } from '../../../fixes/remedy.ts';
import type { Action, Change, EvidenceProvider, Upgrade } from '../../../impact/change.ts';
import { evidenceOf, notesOf, type Note } from '../../../impact/notes/notes.ts';
import type { Hit, LanguageCheck } from './check.ts';

const ACTIONS: Readonly<Record<Effect, Action>> = {
  fails: 'removed',
  changes: 'other',
  warns: 'deprecated',
  unknown: 'other',
};
const DOUBT = 'Whether that happens depends on values that the text does not settle.';
const REPLACED = 'A check of the language has looked at each use for this.';

export function languageEvidence(files: LanguageFile[]): EvidenceProvider {
  return async (upgrade) => {
    if (!/^\d/.test(upgrade.diff.to)) return { changes: [] };
    // A release candidate has the changes of its release.
    const target = releaseNumbers(upgrade.diff.to).join('.');
    const [{ CHECKS }, { findHits }] = await Promise.all([import('./checks/index.ts'), import('./project.ts')]);
    const checks = CHECKS.filter((each) => each.appliesTo?.(target) ?? compareVersions(target, each.version) >= 0);
    const found = await findHits(files, checks, upgrade.task);
    const allNotes = notesOf(upgrade).filter(({ earlier }) => !earlier);
    const cited = new Set<Note>();
    const replaced = new Set<string | undefined>();
    const changes: Change[] = [];
    for (const [index, check] of checks.entries()) {
      const hits = found[index] ?? [];
      const told = allNotes.filter(({ entry }) => check.notes.test(entry.title ?? '') || check.notes.test(entry.text));
      if (check.replacesNotes) for (const { entry } of told) replaced.add(entry.id);
      if (hits.length === 0) continue;
      // A note that two checks cited would make them one finding.
      const notes = told.filter((note) => !cited.has(note));
      for (const note of notes) cited.add(note);
      const isRemoved = check.removedIn !== undefined && compareVersions(target, check.removedIn) >= 0;
      for (const [effect, same] of groupBy(hits, (hit) => [hit.effect ?? (isRemoved ? 'fails' : check.effect)]))
        changes.push(changeOf(check, effect, same, notes, upgrade));
    }
    return {
      changes,
      review: ({ evidence }) => (replaced.has(evidence.entryId) ? { effect: 'none', reason: REPLACED } : undefined),
    };
  };
}

function changeOf(
  check: LanguageCheck,
  effect: Effect,
  hits: Hit[],
  notes: Note[],
  { diff, history }: Upgrade,
): Change {
  const { id, text, because, advice, topic } = check;
  const version = effect === 'fails' ? (check.removedIn ?? check.version) : check.version;
  const sites = hits.map(({ file, line, name }) => ({ file, line, name }));
  const uses = sites.slice(0, 1).map((site) => ({ ...site, type: 'language', options: [], since: diff.from }));
  return {
    subject: { key: `language:${id}`, type: 'language', description: 'its Ansible files', uses },
    action: ACTIONS[effect],
    found: { path: id, sites, because },
    doubt: () => (effect === 'unknown' ? DOUBT : undefined),
    keys: [`language:${id}`, ...notes.map(({ entry }) => entry.id)],
    kind: check.effect === 'warns' && effect !== 'fails' ? 'deprecated' : 'breaking',
    text,
    remedy: {
      type: 'ready',
      drafts: hits.map(({ file, line, fix }): Draft => ({ file, line, ...(fix ?? { byHand: advice }) })),
    },
    evidence: { type: 'language', version, text, heading: topic },
    related: notes.slice(0, 1).map((note) => evidenceOf(note, history)),
  };
}
