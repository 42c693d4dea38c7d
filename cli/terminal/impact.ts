/** An impact report as terminal lines. */

import type { DependencyImpact, Finding, FindingFilter, Level, Mark, ReviewedImpact } from '../../engine/api.ts';
import type { RuledOut } from '../../engine/api.ts';
import { EFFECT_LABELS, filterFindings } from '../../parsers/finding-filter.ts';
import {
  CHECKED_WORDS,
  filteredWords,
  findingsOf,
  fixableWords,
  headedText,
  LEVELS,
  placeWords,
} from '../../parsers/impact-wording.ts';
import {
  scopeWords,
  shortened,
  unmatchedWords,
  verdictWords,
  waiverFacts,
  worstFirst,
} from '../../parsers/impact-wording.ts';
import { kindLabel, LEVEL_LABELS, NOTHING_SCANNED, plural, whenWords } from '../../parsers/wording.ts';
import { gapLines } from './gaps.ts';
import { offerLines, orphanLines } from './orphans.ts';
import { line, paragraph, styled, type Line, type Style } from './print.ts';
import { kindSpan, markLines, withShortLinks } from './rows.ts';

interface Shown {
  ids?: boolean;
  ruledOut?: boolean;
}

const LEVEL_STYLES: Record<Level, Style> = { affected: ['bold', 'red'], check: ['bold', 'yellow'], general: 'bold' };

/** A guide's topic can run to pages. The JSON and the reports have it whole. */
const LONGEST_TEXT = 500;

/** The verdict comes last, where a terminal leaves the reader. */
export function impactLines(report: ReviewedImpact, filter: FindingFilter, shown: Shown): Line[] {
  const { project, requires, dependencies, filesScanned, unreadFiles, reviews, orphans, offers } = report;
  const summary = `${plural(filesScanned, 'file')}, ${plural(dependencies.length, 'dependency', 'dependencies')}`;
  const listed = filterFindings({ ...report, dependencies: worstFirst(dependencies) }, filter);
  const filters = filteredWords(report, listed, filter);
  const isAffected = findingsOf(report).some(({ level }) => level === 'affected');
  return [
    line(styled('bold', project), styled('dim', `  ${summary}`)),
    ...scopeWords(report).map((words) => paragraph(0, words)),
    ...requires.map(({ name, constraint }) => line(`Declares ${name} ${constraint}`)),
    ...(filesScanned === 0 ? [notChecked(NOTHING_SCANNED)] : []),
    ...unreadFiles.map((unread) => notChecked(`${placeWords(unread)}: ${unread.reason}`)),
    ...listed.dependencies.flatMap((dependency) =>
      dependencyLines(dependency, shown, (finding) =>
        findingLines(finding, reviews[dependency.name]?.[finding.id]?.mark, shown),
      ),
    ),
    ...[waiverLines(report), orphanLines(orphans), offerLines(offers)].flatMap((part) =>
      part.length > 0 ? [line(), ...part] : [],
    ),
    line(),
    ...[filters && `Filters: ${filters}`, fixableWords(findingsOf(report))].flatMap((words) =>
      words ? paragraph(0, words) : [],
    ),
    paragraph(
      0,
      styled(LEVEL_STYLES[isAffected ? 'affected' : report.complete ? 'general' : 'check'], verdictWords(report)),
    ),
  ];
}

function dependencyLines(dependency: DependencyImpact, shown: Shown, linesOf: (finding: Finding) => Line[]): Line[] {
  const { name, from, to, fromBasis, constraint, newestAllowed, newest, gaps } = dependency;
  const { findings, waived = [], ruledOut } = dependency;
  if (dependency.notCompared)
    return [line(), paragraph(0, styled('dim', `${name} was not compared. ${dependency.notCompared}`))];
  const facts = [
    constraint && `constraint ${constraint}`,
    `current ${from ?? 'unknown'}${fromBasis && ` (${fromBasis})`}`,
    newestAllowed && `newest allowed ${newestAllowed}`,
    newest && `newest ${newest}`,
    plural(dependency.useCount, 'use'),
  ];
  const head = [
    line(),
    line(styled('bold', from && to ? `${name} ${from} to ${to}` : name)),
    paragraph(0, styled('dim', facts.filter(Boolean).join('; '))),
  ];
  if (dependency.notChecked) return [...head, notChecked(dependency.notChecked)];

  const groups = [
    ...LEVELS.flatMap((level) =>
      group(
        LEVEL_LABELS[level],
        LEVEL_STYLES[level],
        findings.filter((finding) => finding.level === level).map(linesOf),
      ),
    ),
    ...group(
      'Waived',
      'bold',
      waived.map((finding) => [...linesOf(finding), detail(`Waived: ${finding.reason}`)]),
    ),
    ...group('Ruled out', 'bold', shown.ruledOut ? ruledOut.map(ruledOutLines) : []),
  ];
  const rest = [
    CHECKED_WORDS[dependency.interface],
    ruledOut.length > 0 && !shown.ruledOut && `${plural(ruledOut.length, 'note')} ruled out; --ruled-out says why.`,
    from === to
      ? 'The target is the current version.'
      : `${unmatchedWords(dependency)} matched nothing in this project; \`relnotes diff\` lists the whole range.`,
  ];
  return [
    ...head,
    ...gapLines(gaps, (fill) => `Try --notes ${name}=${fill}.`),
    ...dependency.unchecked.map(notChecked),
    ...groups,
    ...(groups.length > 0 ? [line()] : []),
    paragraph(2, styled('dim', `  ${rest.filter(Boolean).join(' ')}`)),
  ];
}

function group(title: string, style: Style, members: Line[][]): Line[] {
  return members.length > 0
    ? [line(), line('  ', styled(style, `${title} (${members.length})`)), ...members.flat()]
    : [];
}

function findingLines(finding: Finding, mark: Mark | undefined, { ids }: Shown): Line[] {
  const { id, kind, guessed, effect, why, replacement, byHand, uses, evidence, lapsedWaiver } = finding;
  const when = [evidence[0]?.package, whenWords(finding)].filter(Boolean).join(' ');
  return [
    paragraph(
      4,
      '  - ',
      styled('dim', `[${when}] `),
      kindSpan(kind, `${kindLabel(kind, guessed)}: `),
      withShortLinks(shortened(headedText(finding), LONGEST_TEXT)),
      styled('dim', ids ? ` (id ${id})` : ''),
    ),
    detail(`${effect && effect !== 'unknown' ? EFFECT_LABELS[effect] : 'Why'}: ${why}`),
    ...(replacement ? [detail(`Replacement: ${replacement}`)] : []),
    ...(byHand ? [detail(`By hand: ${byHand}`)] : []),
    ...(lapsedWaiver ? [detail(`Its waiver no longer holds. ${lapsedWaiver.why}`)] : []),
    ...uses.map((use) => line('    ', styled('cyan', placeWords(use)), `  ${use.code}`)),
    ...markLines(mark, 4),
  ];
}

function ruledOutLines({ text, reason, evidence }: RuledOut): Line[] {
  const words = withShortLinks(shortened(text, LONGEST_TEXT));
  return [paragraph(4, '  - ', styled('dim', `[${evidence.version}] `), words), detail(reason)];
}

function waiverLines(report: ReviewedImpact): Line[] {
  return waiverFacts(report).map(({ label, text }) => paragraph(2, styled('bold', `${label}: `), text));
}

function detail(words: string): Line {
  return paragraph(4, '    ', styled('dim', words));
}

function notChecked(reason: string): Line {
  return paragraph(2, styled(['bold', 'yellow'], 'Not checked: '), reason);
}
