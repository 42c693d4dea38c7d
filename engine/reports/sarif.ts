/** An impact as SARIF 2.1.0, so that a code host shows each finding on its lines. */

import path from 'node:path';
import { version } from '../../package.json';
import { EFFECT_LABELS, filterFindings } from '../../parsers/finding-filter.ts';
import {
  filteredWords,
  findingsOf,
  headedText,
  scopeWords,
  shortened,
  waiverFacts,
} from '../../parsers/impact-wording.ts';
import { groupBy } from '../../parsers/grouping.ts';
import { NOTHING_SCANNED, whenWords } from '../../parsers/wording.ts';
import type { DependencyImpact, Finding, FindingFilter, ImpactReport, Level, ReviewedImpact } from '../api.ts';
import { storedName } from '../library/stored-file.ts';
import { printableLine } from '../printable.ts';
import { enclosingRepository } from '../sources/git/layout.ts';
import { dependencyWarnings, rangeWords, unreadWarning } from './impact-content.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const SARIF_LEVELS: Readonly<Record<Level, string>> = { affected: 'error', check: 'warning', general: 'note' };
/** GitHub takes 1,024 characters for a description. */
const MOST_DESCRIBED = 900;
const MOST_IN_TITLE = 160;

interface Spot {
  file: string;
  line?: number;
}

/** `reason` is that of its waiver. */
type Listed = { dependency: DependencyImpact; finding: Finding & { reason?: string } };

export function sarifLog(report: ReviewedImpact, filter: FindingFilter): object {
  const filtered = filterFindings(report, filter);
  const listed = filtered.dependencies.flatMap((dependency) =>
    [...dependency.findings, ...(dependency.waived ?? [])].map((finding): Listed => ({ dependency, finding })),
  );
  const filters = filteredWords(report, filtered, filter);
  const remarks = [
    ...scopeWords(report),
    ...report.dependencies.flatMap(({ name, notCompared }) =>
      notCompared ? `${name} was not compared. ${notCompared}` : [],
    ),
    ...(filters ? [`Filters: ${filters}`] : []),
    ...waiverFacts(report).map(({ label, text }) => `${label}: ${text}`),
  ];
  const toolExecutionNotifications = [
    ...notChecked(report),
    ...remarks.map((text) => ({ level: 'note', message: message(text) })),
  ];
  const run = {
    tool: { driver: { name: 'Relnotes', version, rules: listed.map(ruleOf) } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    results: listed.flatMap((each, ruleIndex) => resultsOf(each, ruleIndex, report)),
    columnKind: 'utf16CodeUnits',
    properties: { complete: report.complete },
  };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}

function notChecked(report: ImpactReport): object[] {
  const notification = (text: string, spots: Spot[] = []): object => ({
    level: 'warning',
    message: message(text),
    locations: spots.map((spot) => location(spot, report)),
  });
  return [
    ...report.dependencies.flatMap((dependency) =>
      dependencyWarnings(dependency).map((text) => notification(text, dependency.declaredAt.slice(0, 1))),
    ),
    ...report.unreadFiles.map((unread) => notification(unreadWarning(unread), [unread])),
    ...(report.filesScanned === 0 ? [notification(NOTHING_SCANNED)] : []),
  ];
}

function ruleId({ dependency, finding }: Listed): string {
  return `${dependency.name}/${finding.id}`;
}

function ruleOf(listed: Listed): object {
  const { dependency, finding } = listed;
  const text = headedText(finding);
  return {
    id: ruleId(listed),
    shortDescription: message(shortened(`${dependency.name}: ${text}`, MOST_IN_TITLE)),
    fullDescription: message(shortened(text, MOST_DESCRIBED)),
    help: message(finding.replacement ? `Use ${finding.replacement} instead.` : shortened(finding.why, MOST_DESCRIBED)),
    defaultConfiguration: { level: SARIF_LEVELS[finding.level] },
  };
}

/** One for each place. A code host refuses a result with none, so a general finding stands at the dependency's pin. */
function resultsOf(listed: Listed, ruleIndex: number, report: ImpactReport): object[] {
  const { dependency, finding } = listed;
  const { id, level, effect, uses, why, replacement, reason, lapsedWaiver } = finding;
  const text = [
    `${dependency.name} ${rangeWords(dependency)}:`,
    shortened(headedText(finding), MOST_DESCRIBED),
    `(${[whenWords(finding), effect && EFFECT_LABELS[effect].toLowerCase()].filter(Boolean).join(', ')})`,
    why,
    replacement && `Replacement: ${replacement}.`,
    finding.byHand,
    lapsedWaiver && `Its waiver no longer holds. ${lapsedWaiver.why}`,
  ];
  return (uses.length > 0 ? uses : [{ ...anySpot(dependency, report), key: '' }]).map((place) => ({
    ruleId: ruleId(listed),
    ruleIndex,
    level: SARIF_LEVELS[level],
    message: message(text.filter(Boolean).join(' ')),
    locations: [location(place, report)],
    partialFingerprints: { 'relnotesUse/v1': storedName(`${ruleId(listed)} ${place.key}`) },
    suppressions: reason === undefined ? [] : [{ kind: 'external', status: 'accepted', justification: reason }],
    fixes: fixesAt(place, finding, report),
    properties: { dependency: dependency.name, finding: id, level, effect },
  }));
}

/** A place's fixes are all needed, where a result's would be alternatives, so they are given as one. */
function fixesAt(place: Spot, { fixes = [] }: Finding, report: ImpactReport): object[] | undefined {
  const own = fixes.filter(({ file, line, edits }) => edits && file === place.file && line === place.line);
  const edits = new Map(own.flatMap((fix) => fix.edits ?? []).map((edit) => [JSON.stringify(edit), edit]));
  const artifactChanges = [...groupBy([...edits.values()], ({ file }) => [file])].map(([file, inFile]) => ({
    artifactLocation: artifact(file, report),
    replacements: inFile.map(({ line, column, endLine, endColumn, text }) => ({
      deletedRegion: { startLine: line, startColumn: column, endLine, endColumn },
      insertedContent: { text },
    })),
  }));
  const description = message(own.map(({ summary }) => summary).join(' '));
  return edits.size > 0 ? [{ description, artifactChanges }] : undefined;
}

function anySpot(dependency: DependencyImpact, report: ImpactReport): Spot {
  const used = [...dependency.findings, ...findingsOf(report)].find(({ uses }) => uses.length > 0)?.uses[0];
  return (
    dependency.declaredAt[0] ?? used ?? report.dependencies.flatMap(({ declaredAt }) => declaredAt)[0] ?? { file: '.' }
  );
}

function location({ file, line }: Spot, report: ImpactReport): object {
  return { physicalLocation: { artifactLocation: artifact(file, report), region: { startLine: line ?? 1 } } };
}

/** From the root of the repository, or from the project where it is in none. */
function artifact(file: string, { project }: ImpactReport): object {
  const relative = path.relative(enclosingRepository(project)?.root ?? project, path.join(project, file)) || '.';
  return { uri: relative.split(path.sep).map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}

/** In a message, braces are placeholders and `[a](b)` is a link. */
function message(text: string): { text: string } {
  return { text: printableLine(text).replace(/[{}]/g, '$&$&').replaceAll('](', '] (') };
}
