/** What the app, the terminal and the reports say of an impact result. Each takes only the fields that it needs. */

import { findingFilterWords, type FindingFilter } from './finding-filter.ts';
import { compareRanks } from './grouping.ts';
import { countOfEntries, formatNumber, keysOf, LEVEL_LABELS, plural, someOf } from './wording.ts';

type Level = keyof typeof LEVEL_LABELS;

interface Outcome {
  name: string;
  from: string | null;
  to: string | null;
  complete: boolean;
  notChecked?: string;
  notCompared?: string;
  findings: readonly { level: Level }[];
  waived?: readonly unknown[];
}

interface Result {
  complete: boolean;
  dependencies: readonly Outcome[];
  base?: { ref: string; unchanged: string[]; unpinned: string[]; removed: string[] };
  only?: string[];
  waivers?: {
    file: string;
    paths: { path: string; reason: string; files: string[] }[];
    stale: { line: number; dependency?: string; id: string }[];
  };
}

/** Most severe first. */
export const LEVELS: readonly Level[] = keysOf(LEVEL_LABELS);

export const LEVEL_TALLIES = { affected: 'affected', check: 'to check', general: 'general' } as const;

const EVIDENCE_LABELS = {
  entry: 'Changelog',
  guide: 'Guide',
  routing: 'meta/runtime.yml',
  'plugin-list': 'Plugin list',
  interface: 'Interface',
  language: 'Language change',
  requirement: 'Version requirement',
} as const;

export const UNANNOUNCED = 'Not in the release notes';

/** By `DependencyImpact.interface`. */
export const CHECKED_WORDS = {
  compared: 'The notes and the interfaces of both versions were checked.',
  target:
    'Only the target’s interface was checked, so a changed default shows only if a note in the range tells of it.',
  none: 'Only the notes were checked: there is no interface to compare.',
} as const;

export function findingsOf<Finding>({
  dependencies,
}: {
  dependencies: readonly { findings: readonly Finding[] }[];
}): Finding[] {
  return dependencies.flatMap(({ findings }) => findings);
}

export function countAt(findings: Outcome['findings'], level: Level): number {
  return findings.filter((finding) => finding.level === level).length;
}

/** What breaks, then what could not be checked and so may break, then the rest. */
export function worstFirst<Each extends Outcome>(dependencies: readonly Each[]): Each[] {
  const ranks = ({ findings, complete, notCompared }: Each): number[] => [
    countAt(findings, 'affected'),
    Number(!complete),
    countAt(findings, 'check'),
    countAt(findings, 'general'),
    Number(!notCompared),
  ];
  return dependencies.toSorted((a, b) => compareRanks(ranks(b), ranks(a)));
}

export function coverageLabel({ complete, notChecked, notCompared }: Outcome): string {
  if (notCompared) return 'Not compared';
  return notChecked ? 'Not checked' : complete ? 'Complete' : 'Incomplete';
}

/** "3 affected, 2 to check", or nothing. */
function tallyWords(findings: Outcome['findings']): string {
  return LEVELS.filter((level) => countAt(findings, level) > 0)
    .map((level) => `${formatNumber(countAt(findings, level))} ${LEVEL_TALLIES[level]}`)
    .join(', ');
}

/** What was found, and whether all could be checked. It never vouches for the upgrade. */
export function verdictWords(report: Result): string {
  const { complete, dependencies, base } = report;
  if (base && complete && dependencies.length === 0) return `No dependency changed version since ${base.ref}.`;
  const waived = dependencies.flatMap((each) => each.waived ?? []).length;
  const none = `No findings${waived > 0 ? ' are left' : ''}${complete ? '' : ' in the part that was checked'}`;
  const found = tallyWords(findingsOf(report)) || none;
  const coverage = complete ? 'The check is complete.' : 'The check is incomplete.';
  const skipped = dependencies.flatMap(({ name, notCompared }) => (notCompared ? name : []));
  const rest = skipped.length > 0 && `Not compared: ${someOf(skipped, 3)}.`;
  const tally = `${found}${waived > 0 ? `; ${formatNumber(waived)} waived` : ''}.`;
  return [tally, coverage, emptyRangeWords(report, 3), rest].filter(Boolean).join(' ');
}

/** Being up to date is a pass, but it looks the same as a pin that was bumped before the check. */
function emptyRangeWords({ dependencies, base }: Result, most: number): string | undefined {
  const names = dependencies.flatMap(({ name, from, to, notChecked, notCompared }) =>
    from !== null && from === to && !notChecked && !notCompared ? name : [],
  );
  if (names.length === 0) return undefined;
  const advice = base
    ? ''
    : ' If you have already upgraded, choose the version that you came from (--from) or a git ref (--base).';
  return `No range was compared for ${someOf(names, most)}: the target is the current version.${advice}`;
}

/** "120 entries and 4 guide topics" */
export function unmatchedWords({ otherEntries, otherTopics }: { otherEntries: number; otherTopics: number }): string {
  return countOfEntries(otherEntries) + (otherTopics > 0 ? ` and ${plural(otherTopics, 'guide topic')}` : '');
}

/** Where any place can be fixed for the user. */
export function fixableWords(findings: readonly { fixes?: readonly { id: string }[] }[]): string | undefined {
  const { size } = new Set(findings.flatMap(({ fixes = [] }) => fixes.map(({ id }) => id)));
  return size > 0 ? `${plural(size, 'place')} can be fixed: run “relnotes fix” with the same choices.` : undefined;
}

/** What `--base`, `--only` and an empty range leave out, as sentences. */
export function scopeWords(report: Result): string[] {
  const { base, only } = report;
  const pinned = base?.unchanged.filter((name) => !base.unpinned.includes(name));
  return [
    base && `Only what changed version since ${base.ref} was checked.`,
    pinned?.length && `Unchanged: ${someOf(pinned, 10)}.`,
    base?.unpinned.length && `Not pinned in the project: ${someOf(base.unpinned, 10)}.`,
    base?.removed.length && `Removed: ${someOf(base.removed, 10)}.`,
    only?.length && `The check was limited to ${someOf(only, 10)}.`,
    emptyRangeWords(report, 10),
  ].flatMap((words) => words || []);
}

/** The paths that are waived, and the waivers that are of no more use. */
export function waiverFacts({ waivers }: Result): { label: string; text: string }[] {
  if (!waivers) return [];
  return [
    ...waivers.paths.map(({ path, reason, files }) => ({
      label: 'Waived path',
      text: `${path} (${plural(files.length, 'file')} not checked): ${reason}`,
    })),
    ...waivers.stale.map(({ line, dependency, id }) => ({
      label: 'Stale waiver',
      text: `${waivers.file}:${line}: ${dependency ? `${dependency} ` : ''}${id} matches nothing any more.`,
    })),
  ];
}

/** Names each filter that is on, and says how much it hides. */
export function filteredWords(whole: Result, listed: Result, filter: FindingFilter): string | undefined {
  const names = findingFilterWords(filter);
  const count = `${formatNumber(findingsOf(listed).length)} of ${plural(findingsOf(whole).length, 'finding')}`;
  return names.length > 0 ? `${names.join('; ')}. This lists ${count}.` : undefined;
}

/** "Guide of amazon.aws, 7.0.0" */
export function evidenceWords(evidence: {
  type: keyof typeof EVIDENCE_LABELS;
  version: string;
  package?: string;
}): string {
  return `${EVIDENCE_LABELS[evidence.type]}${evidence.package ? ` of ${evidence.package}` : ''}, ${evidence.version}`;
}

/** A passage of a guide may make no sense without the heading that it stands under. */
export function headingOf({
  text,
  evidence,
}: {
  text: string;
  evidence: readonly { heading?: string }[];
}): string | undefined {
  const heading = evidence[0]?.heading;
  return heading && !text.startsWith(heading.replaceAll('`', '')) ? heading : undefined;
}

/** A finding's text after its heading. */
export function headedText(finding: Parameters<typeof headingOf>[0]): string {
  return [headingOf(finding), finding.text].filter(Boolean).join(': ');
}

/** "site.yml:4", or only the file. */
export function placeWords({ file, line }: { file: string; line?: number }): string {
  return line ? `${file}:${line}` : file;
}

/** Cuts at a space where it can. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/ \S{0,40}$|\p{Cs}$/u, '')} …` : text;
}
