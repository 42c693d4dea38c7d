/** Where several documents have notes on one version, chooses those to show. */

import { sectionsOf, withLazySections } from '../../parsers/lazy-sections.ts';
import { UNRELEASED, type Changelog, type Kind, type Section, type Version } from '../../parsers/model.ts';
import { newestFirst, versionKey } from '../../parsers/version-order.ts';
import { kindOfFile, stemOf } from '../sources/file-names.ts';
import { declaresBreaks, isBreak } from '../sources/loaded-documents.ts';
import type { SourceDocument } from '../sources/snapshot.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { HistoryVersion } from './history.ts';

export interface Parsed {
  document: SourceDocument;
  changelog: Changelog;
}

interface Candidate {
  version: Version;
  document: SourceDocument;
}

/** Each version once, newest first. Of equally good notes, those of the earlier document are taken. */
export function pickVersions(all: Parsed[]): HistoryVersion[] {
  const candidates = all.flatMap(({ document, changelog }) =>
    changelog.versions
      .filter(({ version }) => version !== UNRELEASED || document.ref === undefined)
      .map((version) => ({ document, version })),
  );
  const picked = [...groupBy(candidates, ({ version }) => [identity(version.version)]).values()].flatMap(pick);
  return newestFirst(picked, ({ version }) => version);
}

/** `1.0.0+k1` and `1.0.0+k2` sort as equals, but each has its own notes. */
function identity(version: string): string {
  return `${versionKey(version)}+${version.split('+')[1] ?? ''}`;
}

function pick(candidates: Candidate[]): HistoryVersion[] {
  const [best] = candidates.toSorted((a, b) => merit(b) - merit(a));
  if (!best) return [];
  const { version, document } = best;
  const { file } = document;
  const date = version.date ?? candidates.find((each) => each.version.date)?.version.date ?? null;
  const yanked = candidates.some((each) => each.version.yanked) || undefined;
  const isPublished = version.version !== UNRELEASED && candidates.some((each) => !each.version.unreleased);
  const unreleased = isPublished ? undefined : true;
  const picked = withLazySections<HistoryVersion>(
    { version: version.version, date, line: version.line, file, yanked, unreleased },
    (isWanted) => {
      const parts = candidates.length > 1 ? partsOf(best, candidates) : candidates;
      return parts.length > 1 ? joinSections(parts, file) : sectionsOf(version, isWanted);
    },
  );
  return document.role === 'fragment' && !hasEntries(picked) ? [] : [picked];
}

/**
 * The best notes of a version, and what the others add to them: the same file's second listing, fragments, files such
 * as `deprecations.md`, other files' unreleased notes, and declared breaks where the best notes have none.
 */
function partsOf(best: Candidate, candidates: Candidate[]): Candidate[] {
  const isOtherOwnFile = ({ document: { ref, path } }: Candidate): boolean =>
    ref === undefined && best.document.ref === undefined && stemOf(path) !== stemOf(best.document.path);
  const withBreaks = declaresBreaks(best.version)
    ? undefined
    : candidates.find((each) => isOtherOwnFile(each) && declaresBreaks(each.version) && !kindOf(each));

  return candidates.flatMap((each) => {
    const { document, version } = each;
    if (document === best.document || document.role === 'fragment') return [each];
    const kind = kindOf(each);
    if (kind) return candidates.find((other) => kindOf(other) === kind)?.document === document ? [each] : [];
    if (version.version === UNRELEASED && isOtherOwnFile(each)) return [each];
    return each === withBreaks ? [{ document, version: onlyBreaks(version) }] : [];
  });
}

function kindOf({ document }: Candidate): Kind | undefined {
  return document.role === 'changelog' ? kindOfFile(document.path) : undefined;
}

function onlyBreaks(version: Version): Version {
  const sections = version.sections.map((section) => ({ ...section, entries: section.entries.filter(isBreak) }));
  return { ...version, sections: sections.filter(({ entries }) => entries.length > 0) };
}

/** Notes count for more than a bare heading, and published notes for more than a draft. A part counts for less. */
function merit(candidate: Candidate): number {
  const { version, document } = candidate;
  if (kindOf(candidate) || document.role === 'fragment') return -1;
  return (hasEntries(version) ? 2 : 0) + (version.unreleased ? 0 : 1);
}

function hasEntries({ sections }: Version): boolean {
  return sections.some(({ entries }) => entries.length > 0);
}

function joinSections(parts: Candidate[], file: string): Section[] {
  const sections = new Map<string, Section>();
  // The ids of one file differ already, but two fragments may say the same.
  const isOneFile = parts.every(({ document }) => document.file === file);
  const uses = new Map<string, number>();
  for (const { version, document } of parts) {
    for (const { title, kind, entries } of version.sections) {
      const joined = sections.get(`${kind} ${title}`) ?? { title, kind, entries: [] };
      sections.set(`${kind} ${title}`, joined);
      for (const entry of entries) {
        if (isOneFile) {
          joined.entries.push(entry);
          continue;
        }
        const use = (uses.get(entry.id) ?? 0) + 1;
        uses.set(entry.id, use);
        const id = use === 1 ? entry.id : `${entry.id}.${use}`;
        joined.entries.push({ ...entry, id, file: document.file === file ? undefined : document.file });
      }
    }
  }
  return [...sections.values()];
}
