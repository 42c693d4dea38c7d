/** The report of what an upgrade does to a project. It says what was found, and never vouches for the rest. */

import path from 'node:path';
import type { Kind } from '../../parsers/model.ts';
import { countOfEntries, keysOf, LEVEL_LABELS, NOTHING_SCANNED, plural, whenWords } from '../../parsers/wording.ts';
import type { DependencyImpact, Evidence, ExportedFile, ExportFormat, Finding, Level } from '../api.ts';
import type { Mark, ReviewedImpact } from '../api.ts';
import { exportedMarks } from '../review/exchange.ts';
import { orphanParts } from '../review/orphan-report.ts';
import { progressOf } from '../review/progress.ts';
import { entryBody } from '../../parsers/rich-text/entry-body.ts';
import { jsonFile, reportFile } from './exported-file.ts';
import { gapWarning } from './list-lead.ts';
import type { Fact, Report, ReportEntry } from './report.ts';

const LEVELS = keysOf(LEVEL_LABELS);

/** Each level borrows the colour of a kind. */
const LEVEL_TONES: Readonly<Record<Level, Kind>> = { affected: 'breaking', check: 'deprecated', general: 'changed' };

const EVIDENCE_LABELS: Readonly<Record<Evidence['type'], string>> = {
  entry: 'The notes say',
  guide: 'The guide says',
  routing: 'The routing says',
  'plugin-list': 'The plugin list says',
  interface: 'The interface says',
};

/** Further evidence is quoted up to this length. A guide's topic can run to pages. */
const MOST_QUOTED = 300;

export async function impactReport(
  { reviews, orphans, offers: _offers, ...impact }: ReviewedImpact,
  format: ExportFormat,
): Promise<ExportedFile> {
  // Reports are handed on, and the rest of the path is the author's own business.
  const title = `Upgrade impact on ${path.basename(impact.project)}`;
  const reviewed = Object.values(reviews).flatMap((byId) => Object.values(byId));
  const progress = progressOf(reviewed.map(({ mark }) => mark));
  const warnings = [...impact.dependencies.flatMap(dependencyWarnings), ...impact.unreadFiles.map(unreadWarning)];
  if (impact.filesScanned === 0) warnings.push(NOTHING_SCANNED);
  if (format === 'json')
    return jsonFile(title, { ...impact, warnings, progress, marks: exportedMarks(reviewed, orphans) });

  const { dependencies, filesScanned, requires } = impact;
  const facts = [
    {
      label: 'Scanned',
      text: `${plural(filesScanned, 'file')}, ${plural(dependencies.length, 'dependency', 'dependencies')}`,
    },
    { label: 'The project declares', text: requires.map(({ name, constraint }) => `${name} ${constraint}`).join('; ') },
  ].filter(({ text }) => text !== '');
  const columns = ['Dependency', 'From', 'To', 'Coverage', ...Object.values(LEVEL_LABELS)];
  const table = dependencies.length > 0 ? [columns, ...dependencies.map(overviewRow)] : undefined;
  const parts = dependencies
    .filter(({ notChecked }) => !notChecked)
    .flatMap((dependency) => dependencyParts(dependency, ({ id }) => reviews[dependency.name]?.[id]?.mark))
    .concat(format === 'markdown' ? [] : orphanParts(orphans));
  return reportFile({ title, warnings, facts, table, progress, parts }, format);
}

function dependencyWarnings({ name, notChecked, gaps, unchecked }: DependencyImpact): string[] {
  if (notChecked) return [`${name} was not checked. ${notChecked}`];
  return [...gaps.map(gapWarning), ...unchecked].map((warning) => `${name}: ${warning}`);
}

function unreadWarning({ file, line, reason }: ReviewedImpact['unreadFiles'][number]): string {
  return `Not checked in ${file}${line ? `:${line}` : ''}: ${reason}`;
}

function overviewRow({ name, from, to, notChecked, complete, findings }: DependencyImpact): string[] {
  const coverage = notChecked ? 'Not checked' : complete ? 'Complete' : 'Incomplete';
  const counts = LEVELS.map((level) => (notChecked ? '?' : String(atLevel(findings, level).length)));
  return [name, from ?? 'unknown', to ?? 'unknown', coverage, ...counts];
}

function dependencyParts(
  dependency: DependencyImpact,
  markOf: (finding: Finding) => Mark | undefined,
): Report['parts'] {
  const { name, from, fromBasis, to, useCount, findings, otherEntries } = dependency;
  const summary = [
    `Current version: ${from}, ${fromBasis}.`,
    `Used in ${plural(useCount, 'place')}.`,
    `${countOfEntries(otherEntries)} of the range matched nothing that the scan found.`,
  ];
  return [
    { type: 'heading', level: 1, title: name, aside: [`${from} to ${to}`] },
    { type: 'remark', text: summary.join(' ') },
    ...LEVELS.flatMap((level): Report['parts'] => {
      const entries = atLevel(findings, level).map((finding) => toEntry(finding, markOf(finding)));
      const [title, tone] = [LEVEL_LABELS[level], LEVEL_TONES[level]];
      const aside = [plural(entries.length, 'finding')];
      return entries.length > 0 ? [{ type: 'heading', level: 2, title, aside, tone }, ...entries] : [];
    }),
  ];
}

function atLevel(findings: readonly Finding[], level: Level): Finding[] {
  return findings.filter((finding) => finding.level === level);
}

function toEntry(finding: Finding, mark: Mark | undefined): ReportEntry {
  const { kind, guessed, text, why, replacement, uses } = finding;
  const [first] = finding.evidence;
  // A finding from a guide is one passage of a long topic, which its markup has whole.
  const body = entryBody(first?.type === 'entry' && first.text === text ? first.markup : undefined, text);
  const further = finding.evidence.filter((evidence) => evidence.text !== text);
  const facts = [
    { label: 'Why', text: why },
    ...(replacement ? [{ label: 'Replacement', text: replacement }] : []),
    ...further.map(evidenceFact),
  ];
  return { type: 'entry', kind, guessed, body, tags: [whenWords(finding)], facts, places: uses, mark };
}

function evidenceFact({ type, version, text }: Evidence): Fact {
  const quoted = text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED).replace(/ \S*$/, '')} …` : text;
  return { label: EVIDENCE_LABELS[type], text: `${quoted} (${version})` };
}
