/** A list as the JSON that docs/command-line.md describes. */

import type { Entry, Version } from '../../parsers/model.ts';
import type { DiffEntry } from '../history/history.ts';
import { jsonEntry } from '../reports/json-entry.ts';
import { changesData } from './interface-summary.ts';
import type { OpenList } from './open-list.ts';

export async function listData(list: OpenList, limit?: number): Promise<object> {
  const {
    query,
    summary,
    sources: [source],
    contents,
    items,
  } = list;
  if (summary.search && list.hits) {
    const hits = (await list.hits(limit)).map((hit) => ({
      ...jsonEntry(hit.entry),
      source: hit.source.name,
      version: hit.version,
      file: hit.file,
    }));
    const { corrections, skipped } = summary.search;
    return { total: summary.entryCount, hits, corrections, skipped, problems: summary.problems };
  }
  if (query.view === 'compare') {
    const entries = items().map(({ entry, version, status, oldText }) => ({
      ...jsonEntry(entry),
      version,
      status,
      oldText,
    }));
    return { counts: summary.facets.statuses, entries, problems: summary.problems };
  }
  const { name, warnings, preamble = [] } = source?.history ?? {};
  if (summary.diff) {
    const alreadyHad = contents?.diff?.alreadyHad.map(diffEntry);
    const isInterface = query.view === 'diff' && query.part === 'interface';
    // The changes' `entryIds` lead to the entries.
    const entries = (isInterface ? (contents?.diff?.entries ?? []) : items()).map(diffEntry);
    const changes = changesData(isInterface ? items() : (contents?.interface?.items ?? []), query.filter);
    return {
      ...summary.diff,
      interface: summary.diff.interface && { ...summary.diff.interface, changes },
      entries,
      alreadyHad,
      warnings,
    };
  }
  const all = contents?.versions ?? [];
  const isFiltered = summary.entryCount < summary.unfilteredCount;
  const versions = isFiltered ? keepOnly(all, new Set(items().map(({ entry }) => entry))) : all;
  return {
    name,
    versions: versions.map(jsonVersion),
    warnings,
    preamble: contents?.loose && !isFiltered ? preamble.map(jsonEntry) : undefined,
    interface: contents?.interface?.compared ? { changes: changesData(items(), query.filter) } : undefined,
    problems: summary.problems,
  };
}

function diffEntry({ entry, version, file, versions }: DiffEntry): object {
  return { ...jsonEntry(entry), version, file, versions };
}

function jsonVersion({ version, date, sections, ...rest }: Version): Version {
  return {
    version,
    date,
    sections: sections.map((each) => ({ ...each, entries: each.entries.map(jsonEntry) })),
    ...rest,
  };
}

function keepOnly(versions: Version[], shown: ReadonlySet<Entry>): Version[] {
  return versions.flatMap((version) => {
    const sections = version.sections
      .map((section) => ({ ...section, entries: section.entries.filter((entry) => shown.has(entry)) }))
      .filter(({ entries }) => entries.length > 0);
    return sections.length > 0 ? [{ ...version, sections }] : [];
  });
}
