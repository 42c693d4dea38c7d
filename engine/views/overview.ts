import { splitLines } from '../../parsers/changelog/lines.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Lines, SourceOverview, SourceSummary } from '../api.ts';
import type { OpenSource } from '../library/library.ts';
import { historyFigures } from '../library/listed-source.ts';
import { summariseVersion } from './version-summary.ts';

/** `listed` is absent for a source that is not in the library, such as notes that an impact report found. */
export function sourceOverview(source: OpenSource, listed: SourceSummary | undefined): SourceOverview {
  const { versions, guides, documents, warnings } = source.history;
  return {
    ...(listed ?? unlistedSummary(source)),
    versions: versions.map((version) => summariseVersion(version)),
    guides: guides.map(({ file, title, version }) => ({ file, title, version })),
    files: [...documents.values()]
      .filter(({ role }) => role === 'changelog' || role === 'guide')
      .map(({ file }) => file),
    warnings,
  };
}

export function sourceLines({ name, history }: OpenSource, file: string, line: number, endLine: number): Lines {
  const document = history.documents.get(file);
  if (!document) throw new RelnotesError('not-found', `${name} has no file ${file}.`);
  const first = Math.max(line, 1);
  return { line: first, lines: splitLines(document.text).slice(first - 1, endLine) };
}

function unlistedSummary({ id, name, origin, history, fetchedAt, failure }: OpenSource): SourceSummary {
  const { versions, ...counts } = historyFigures(history);
  const rest = { versionCount: versions.length, newVersions: [], revision: fetchedAt };
  return { id, name, origin, fetchedAt, failure, ...counts, ...rest };
}
