/** What a reader must know before the entries of a list. */

import { interfaceWords } from '../../parsers/interface/wording.ts';
import { countKinds, KINDS } from '../../parsers/kinds.ts';
import {
  countOfEntries,
  countOfKind,
  coverageWords,
  formatNumber,
  plural,
  requirementWords,
  sinceWords,
} from '../../parsers/wording.ts';
import type { DiffSummary, EntryRow, Gap } from '../api.ts';
import type { Fact } from './report.ts';

export function gapWarning({ message, fill }: Gap): string {
  return `The history is incomplete. ${message}${fill ? ` The missing notes may be at ${fill}.` : ''}`;
}

export function diffWarnings({ from, to, downgrade, gaps, unchecked }: DiffSummary): string[] {
  const lost = `This is a downgrade. The entries are what is lost in going from ${from} back to ${to}.`;
  return [...(downgrade ? [lost] : []), ...gaps.map(gapWarning), ...unchecked];
}

export function diffFacts(diff: DiffSummary): Fact[] {
  const requirements = diff.requirements.map((each) => `${requirementWords(each)} (${sinceWords(each)})`);
  const older = diff.downgrade ? diff.to : diff.from;
  const leftOut = [
    diff.alreadyHadCount > 0 && `${countOfEntries(diff.alreadyHadCount)} that ${older} already had`,
    diff.sideBranch.length > 0 && `${plural(diff.sideBranch.length, 'release')} on side branches`,
  ];
  return [
    { label: 'Coverage', text: coverageWords(diff).join(', ') },
    { label: diff.downgrade ? `Minimums of ${diff.from}` : 'Requires at least', text: requirements.join('; ') },
    { label: 'Interface', text: diff.interface?.compared ? interfaceWords(diff.interface) : '' },
    { label: 'Guides to read', text: diff.guides.map(({ title }) => title).join('; ') },
    { label: 'Left out', text: leftOut.filter(Boolean).join(', and ') },
  ].filter(({ text }) => text !== '');
}

export function entriesFact(rows: readonly EntryRow[]): Fact {
  const counts = countKinds(rows.map(({ entry }) => entry));
  const byKind = KINDS.flatMap((kind) => (counts[kind] ? [countOfKind(counts, kind)] : []));
  return {
    label: 'Entries',
    text: byKind.length > 1 ? `${formatNumber(rows.length)} (${byKind.join(', ')})` : (byKind[0] ?? 'None are listed'),
  };
}

export function droppedWarnings(rows: readonly EntryRow[]): string[] {
  const warning = 'Dropped does not mean resolved: the newer notes only stop mentioning the entry.';
  return rows.some(({ status }) => status === 'dropped') ? [warning] : [];
}
