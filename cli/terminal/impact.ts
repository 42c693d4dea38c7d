/** An impact report as terminal lines. */

import type { DependencyImpact, Finding, Level, Mark, ReviewedImpact } from '../../engine/api.ts';
import { KIND_LABELS } from '../../parsers/kinds.ts';
import { countOfEntries, keysOf, LEVEL_LABELS, NOTHING_SCANNED, plural, whenWords } from '../../parsers/wording.ts';
import { gapLines } from './gaps.ts';
import { offerLines, orphanLines } from './orphans.ts';
import { line, paragraph, styled, type Line, type Style } from './print.ts';
import { kindSpan, markLines, withShortLinks } from './rows.ts';

const LEVEL_STYLES: Record<Level, Style> = { affected: ['bold', 'red'], check: ['bold', 'yellow'], general: 'bold' };

/** A guide's topic can run to pages. The JSON and the reports have it whole. */
const LONGEST_TEXT = 500;

export function impactLines(report: ReviewedImpact, ids?: boolean): Line[] {
  const { project, requires, dependencies, filesScanned, unreadFiles, reviews, orphans, offers } = report;
  const summary = `${plural(filesScanned, 'file')}, ${plural(dependencies.length, 'dependency', 'dependencies')}`;
  return [
    line(styled('bold', project), styled('dim', `  ${summary}`)),
    ...requires.map(({ name, constraint }) => line(`Declares ${name} ${constraint}`)),
    ...(filesScanned === 0 ? [notChecked(NOTHING_SCANNED)] : []),
    ...unreadFiles.map(({ file, line: number, reason }) =>
      notChecked(`${file}${number ? `:${number}` : ''}: ${reason}`),
    ),
    ...dependencies.flatMap((dependency) =>
      dependencyLines(dependency, (finding) =>
        findingLines(finding, reviews[dependency.name]?.[finding.id]?.mark, ids),
      ),
    ),
    ...[orphanLines(orphans), offerLines(offers)].flatMap((part) => (part.length > 0 ? [line(), ...part] : [])),
  ];
}

function dependencyLines(dependency: DependencyImpact, linesOf: (finding: Finding) => Line[]): Line[] {
  const { name, from, to, fromBasis, constraint, newestAllowed, newest, gaps, findings, otherEntries } = dependency;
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

  const levels = keysOf(LEVEL_LABELS).flatMap((level) => {
    const members = findings.filter((finding) => finding.level === level);
    return members.length > 0
      ? [
          line(),
          line('  ', styled(LEVEL_STYLES[level], `${LEVEL_LABELS[level]} (${members.length})`)),
          ...members.flatMap(linesOf),
        ]
      : [];
  });
  const rest = `${countOfEntries(otherEntries)} matched nothing in this project; \`relnotes diff\` lists the whole range.`;
  return [
    ...head,
    ...gapLines(gaps, (fill) => `Try --notes ${name}=${fill}.`),
    ...dependency.unchecked.map(notChecked),
    ...levels,
    ...(levels.length > 0 ? [line()] : []),
    paragraph(2, styled('dim', `  ${from === to ? 'The target is the current version.' : rest}`)),
  ];
}

function findingLines(finding: Finding, mark: Mark | undefined, ids?: boolean): Line[] {
  const { id, kind, guessed, text, why, replacement, uses } = finding;
  const detail = (words: string): Line => paragraph(4, '    ', styled('dim', words));
  return [
    paragraph(
      4,
      '  - ',
      styled('dim', `[${whenWords(finding)}] `),
      kindSpan(kind, `${KIND_LABELS[kind]}${guessed ? ' (guessed)' : ''}: `),
      withShortLinks(text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text),
      styled('dim', ids ? ` (id ${id})` : ''),
    ),
    detail(`Why: ${why}`),
    ...(replacement ? [detail(`Replacement: ${replacement}`)] : []),
    ...uses.map((use) => line('    ', styled('cyan', `${use.file}:${use.line}`), `  ${use.code.trim()}`)),
    ...markLines(mark, 4),
  ];
}

function notChecked(reason: string): Line {
  return paragraph(2, styled(['bold', 'yellow'], 'Not checked: '), reason);
}
