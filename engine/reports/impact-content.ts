/** What every report of an impact says, whatever its format. It says what was found, and never vouches for the rest. */

import path from 'node:path';
import { EFFECT_LABELS, filterFindings } from '../../parsers/finding-filter.ts';
import { CHECKED_WORDS, countAt, coverageLabel, evidenceWords, filteredWords } from '../../parsers/impact-wording.ts';
import { findingsOf, fixableWords, headedText, unmatchedWords } from '../../parsers/impact-wording.ts';
import { LEVELS, placeWords, scopeWords, shortened, waiverFacts, worstFirst } from '../../parsers/impact-wording.ts';
import { entryBody } from '../../parsers/rich-text/entry-body.ts';
import { LEVEL_LABELS, NOTHING_SCANNED, plural, someOf, whenWords } from '../../parsers/wording.ts';
import type { DependencyImpact, Finding, FindingFilter, ImpactReport, ReviewedImpact, RuledOut } from '../api.ts';
import { gapWarning } from './list-lead.ts';
import type { Fact, ReportEntry } from './report.ts';

/** Further evidence is quoted up to this length. A guide's topic can run to pages. */
const MOST_QUOTED = 300;

export function impactTitle({ project }: ImpactReport): string {
  // Reports are handed on, and the rest of the path is the author's own business.
  return `Upgrade impact on ${path.basename(project)}`;
}

/** Why the report is not complete. */
export function impactWarnings({ dependencies, unreadFiles, filesScanned }: ImpactReport): string[] {
  return [
    ...dependencies.flatMap(dependencyWarnings),
    ...unreadFiles.map(unreadWarning),
    ...(filesScanned === 0 ? [NOTHING_SCANNED] : []),
  ];
}

export function dependencyWarnings({ name, notChecked, gaps, unchecked }: DependencyImpact): string[] {
  if (notChecked) return [`${name} was not checked. ${notChecked}`];
  return [...gaps.map(gapWarning), ...unchecked].map((warning) => `${name}: ${warning}`);
}

export function unreadWarning(unread: ImpactReport['unreadFiles'][number]): string {
  return `Not checked in ${placeWords(unread)}: ${unread.reason}`;
}

export function impactFacts(report: ReviewedImpact, filter: FindingFilter): Fact[] {
  const { dependencies, filesScanned, requires } = report;
  const scanned = `${plural(filesScanned, 'file')}, ${plural(dependencies.length, 'dependency', 'dependencies')}`;
  return [
    { label: 'Filters', text: filteredWords(report, filterFindings(report, filter), filter) ?? '' },
    { label: 'Scanned', text: scanned },
    { label: 'Scope', text: scopeWords(report).join(' ') },
    { label: 'The project declares', text: requires.map(({ name, constraint }) => `${name} ${constraint}`).join('; ') },
    { label: 'Fixes', text: fixableWords(findingsOf(report)) ?? '' },
    ...dependencies.map(({ name, notCompared }) => ({
      label: 'Not compared',
      text: notCompared ? `${name}. ${notCompared}` : '',
    })),
    ...waiverFacts(report),
  ].filter(({ text }) => text !== '');
}

/** The counts are of the whole report, whatever the filters. */
export function overviewTable({ dependencies }: ImpactReport): string[][] | undefined {
  const rows = worstFirst(dependencies).map((dependency) => {
    const { name, from, to, notChecked, notCompared, findings } = dependency;
    const counts = LEVELS.map((level) => ((notChecked ?? notCompared) ? '?' : String(countAt(findings, level))));
    return [name, from ?? 'unknown', to ?? 'unknown', coverageLabel(dependency), ...counts];
  });
  return rows.length > 0
    ? [['Dependency', 'From', 'To', 'Coverage', ...Object.values(LEVEL_LABELS)], ...rows]
    : undefined;
}

/** Those that get a part of their own, each with the findings that pass the filter. */
export function listedDependencies(report: ReviewedImpact, filter: FindingFilter): DependencyImpact[] {
  const { dependencies } = filterFindings({ ...report, dependencies: worstFirst(report.dependencies) }, filter);
  return dependencies.filter(
    ({ name, notChecked, notCompared }) => !notChecked && !notCompared && name === (filter.dependency ?? name),
  );
}

export function rangeWords({ from, to }: DependencyImpact): string {
  return `${from ?? 'unknown'} to ${to ?? 'unknown'}`;
}

export function dependencySummary(dependency: DependencyImpact): string {
  const { from, fromBasis, useCount, notes } = dependency;
  const sources = notes.map(({ name }) => name);
  return [
    `Current version: ${from ?? 'unknown'}, ${fromBasis}.`,
    `Used in ${plural(useCount, 'place')}.`,
    sources.length > 0 && `Notes from ${someOf([...new Set(sources)], 3)}.`,
    CHECKED_WORDS[dependency.interface],
    `${unmatchedWords(dependency)} of the range matched nothing that the scan found.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** `reason` is that of its waiver. */
export function findingEntry(finding: Finding & { reason?: string }): ReportEntry {
  const { id, kind, guessed, effect, text, why, replacement, uses, reason, lapsedWaiver } = finding;
  const [first] = finding.evidence;
  // A finding from a guide is one passage of a long topic, which its markup has whole.
  const markup = first?.type === 'entry' && first.text === text ? first.markup : undefined;
  const further = finding.evidence.filter((evidence) => evidence.text !== text);
  const facts = [
    { label: 'Waived', text: reason ?? '' },
    { label: 'Its waiver no longer holds', text: lapsedWaiver?.why ?? '' },
    { label: 'Why', text: why },
    { label: 'Replacement', text: replacement ?? '' },
    { label: 'Fix', text: [...new Set(finding.fixes?.map(({ summary }) => summary))].join(' ') },
    { label: 'By hand', text: finding.byHand ?? '' },
    ...further.map((each) => ({
      label: 'Evidence',
      text: `${shortened(each.text, MOST_QUOTED)} (${evidenceWords(each)})`,
    })),
  ];
  const version = first?.package ? `${first.package} ${whenWords(finding)}` : whenWords(finding);
  return {
    type: 'entry',
    kind,
    guessed,
    body: entryBody(markup, headedText(finding)),
    tags: [version, ...(effect ? [EFFECT_LABELS[effect]] : []), `id ${id}`],
    facts: facts.filter((fact) => fact.text !== ''),
    places: uses,
    settled: reason !== undefined,
  };
}

function ruledOutEntry({ kind, text, reason, evidence }: RuledOut): ReportEntry {
  const body = entryBody(evidence.text === text ? evidence.markup : undefined, text);
  return {
    type: 'entry',
    kind,
    body,
    tags: [evidence.version],
    facts: [{ label: 'Ruled out', text: reason }],
    settled: true,
  };
}

/** A dependency's entries under their headings, most severe first. No group is empty. */
export function entryGroups(
  dependency: DependencyImpact,
  entryOf: (finding: Finding) => ReportEntry = findingEntry,
): EntryGroup[] {
  const { findings, waived = [], ruledOut } = dependency;
  const groups: EntryGroup[] = [
    ...LEVELS.map((level) => ({
      name: level,
      entries: findings.filter((finding) => finding.level === level).map((finding) => entryOf(finding)),
    })),
    { name: 'waived', entries: waived.map(findingEntry) },
    { name: 'ruledOut', entries: ruledOut.map(ruledOutEntry) },
  ];
  return groups.filter(({ entries }) => entries.length > 0);
}

export interface EntryGroup {
  name: keyof typeof GROUP_LABELS;
  entries: ReportEntry[];
}

/** Most severe first. */
export const GROUP_LABELS = { ...LEVEL_LABELS, waived: 'Waived', ruledOut: 'Ruled out' } as const;

export function groupCount(name: EntryGroup['name'], count: number): string {
  return plural(count, name === 'ruledOut' ? 'note' : 'finding');
}
