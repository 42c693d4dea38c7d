/** What the library's list shows of each source. */

import { UNRELEASED } from '../../parsers/model.ts';
import type { SourceSummary } from '../api.ts';
import { downloadTime, isOld } from './copy-age.ts';
import { fillsOf, unseenVersions } from './listed-source.ts';
import { distinctNames, ownName } from './names.ts';
import type { StoredSource } from './source-store.ts';
import { storedName } from './stored-file.ts';

export function summarise(home: string, sources: readonly StoredSource[]): SourceSummary[] {
  const names = distinctNames(home);
  return sources.map((source) => summaryOf(source, names));
}

export function summariseOne(home: string, source: StoredSource): SourceSummary {
  return summaryOf(source, distinctNames(home));
}

function summaryOf({ store, metadata }: StoredSource, names: ReadonlyMap<string, string>): SourceSummary {
  const { origin, newest, versions, entryCount, fetchedAt, failure, unread, revision } = metadata;
  const name = names.get(store.key) ?? ownName(store, metadata);
  const fills = fillsOf(store, metadata);
  const seen = store.readSeen() ?? versions;
  const present = new Set([...versions, UNRELEASED]);
  const lostVersions = seen.filter((version) => !present.has(version));
  return {
    id: store.key,
    name,
    packageName: metadata.name === name ? undefined : metadata.name,
    origin,
    newest,
    versionCount: versions.length,
    entryCount,
    fetchedAt,
    newVersions: unseenVersions(versions, seen),
    lostVersions: lostVersions.length > 0 ? lostVersions : undefined,
    fills: fills.length > 0 ? fills : undefined,
    failure,
    unread,
    revision: storedName(JSON.stringify([revision, name, failure, isOld(downloadTime(metadata, fills))])),
  };
}
