/** Joins the documents of a snapshot into one history. */

import { UNRELEASED, type Changelog, type Entry, type Warning } from '../../parsers/model.ts';
import { compareVersions, newestFirst, releaseNumbers, versionKey } from '../../parsers/version-order.ts';
import { uniqueReleases } from '../sources/merge-snapshots.ts';
import { parseDocument } from '../sources/parse-document.ts';
import type { Release, Snapshot, SourceDocument } from '../sources/snapshot.ts';
import { checkpoint, type Task } from '../task.ts';
import type { Guide, History, HistoryVersion } from './history.ts';
import { isCalendarVersion, lineOf } from './numbering.ts';
import { pickVersions, type Parsed } from './pick-versions.ts';

export async function joinHistory(snapshot: Snapshot, task: Task = {}): Promise<History> {
  const all = await parseAll(snapshot.documents, task);
  const guides = all.filter(isGuide);
  const notes = all.filter((parsed) => !isGuide(parsed));

  const noted = pickVersions(notes);
  const picked = noted.length > 0 ? noted : pickVersions(guides.toReversed());
  const known = ownReleases(snapshot.releases, picked);
  const dates = new Map(known.map(({ version, date }) => [versionKey(version), date]));
  const versions = withAncestors(picked, notes).map((version) => withDate(version, dates));

  return {
    name: snapshot.name,
    versions,
    guides: newestFirst(guides.flatMap(guideOf), ({ version }) => version).reverse(),
    releases: allReleases(versions, known),
    warnings: [...snapshot.problems, ...(versions.length > 0 ? [] : whyEmpty(notes)), ...all.flatMap(warningsOf)],
    preamble: (noted.length > 0 ? notes : all).flatMap(preambleOf),
    documents: new Map(snapshot.documents.map((document) => [document.file, document])),
    formats: new Map(all.map(({ document, changelog }) => [document.file, changelog.format])),
    upstream: snapshot.upstream,
    partial: snapshot.problems.length > 0 || undefined,
  };
}

async function parseAll(documents: SourceDocument[], task: Task): Promise<Parsed[]> {
  const configs = new Map(documents.filter(({ role }) => role === 'config').map((config) => [config.ref, config]));
  const all: Parsed[] = [];
  for (const [done, document] of documents.entries()) {
    if (document.role === 'config') continue;
    await checkpoint(task, { message: `Reading ${document.file}`, done, total: documents.length });
    all.push({ document, changelog: parseDocument(document, configs.get(document.ref)) });
  }
  return all;
}

function isGuide({ document, changelog }: Parsed): boolean {
  return document.role === 'guide' || (document.role === 'changelog' && changelog.guideFor !== undefined);
}

/** One file can be the guide to many versions, as `UPGRADING.md` is. It is listed under the newest. */
function guideOf({ document, changelog }: Parsed): Guide[] {
  const newest = newestFirst(changelog.versions, ({ version }) => version)[0]?.version;
  const version = changelog.guideFor ?? newest;
  const sort = /porting/i.test(document.path) ? 'Porting guide' : 'Upgrade guide';
  const title = changelog.guideFor === undefined ? sort : `${sort} for ${changelog.guideFor}`;
  return version ? [{ file: document.file, title, version, changelog }] : [];
}

/** A repository may tag its deployments by date, beside releases that are numbered in another way. */
function ownReleases(releases: Release[], versions: HistoryVersion[]): Release[] {
  const numbered = versions.filter(({ version }) => version !== UNRELEASED);
  const schemes = new Set(numbered.map(({ version }) => isCalendarVersion(version)));
  return uniqueReleases(releases).filter(
    ({ version }) => schemes.size === 0 || schemes.has(isCalendarVersion(version)),
  );
}

/** A file's ancestor is that of the oldest version after it in that file, or else of the unreleased notes beside it. */
function withAncestors(versions: HistoryVersion[], notes: Parsed[]): HistoryVersion[] {
  const ancestors = new Map<string, string>();
  const checkedOut = checkedOutRelease(versions, notes);
  if (checkedOut !== undefined) ancestors.set(versionKey(UNRELEASED), checkedOut);
  for (const { document, changelog } of notes.toReversed()) {
    const { ancestor } = changelog;
    if (ancestor === undefined || releaseNumbers(ancestor).length === 0) continue;
    const first = firstAfter(changelog, ancestor) ?? (document.ref === undefined ? UNRELEASED : undefined);
    if (first !== undefined) ancestors.set(versionKey(first), ancestor);
  }
  return versions.map((version) => {
    const ancestor = ancestors.get(versionKey(version.version));
    return ancestor === undefined ? version : { ...version, ancestor };
  });
}

/** On a release branch, the unreleased notes follow that branch's last release, not the newer ones of other branches. */
function checkedOutRelease(versions: HistoryVersion[], notes: Parsed[]): string | undefined {
  const ownFiles = new Set(notes.flatMap(({ document }) => (document.ref === undefined ? [document.file] : [])));
  const numbered = versions.filter(({ version }) => version !== UNRELEASED);
  const index = numbered.findIndex(({ file }) => ownFiles.has(file));
  return index > 0 && lineOf(numbered[index]?.version ?? '') !== lineOf(numbered[0]?.version ?? '')
    ? numbered[index]?.version
    : undefined;
}

function firstAfter({ versions }: Changelog, ancestor: string): string | undefined {
  const later = versions.filter(({ version }) => compareVersions(version, ancestor) > 0);
  return newestFirst(later, ({ version }) => version).at(-1)?.version;
}

/** A release with a date was published, even if its heading still says "Unreleased". */
function withDate(version: HistoryVersion, dates: Map<string, string | null>): HistoryVersion {
  const date = dates.get(versionKey(version.version));
  return date ? { ...version, date: version.date ?? date, unreleased: undefined } : version;
}

function allReleases(versions: HistoryVersion[], known: Release[]): Release[] {
  const published = versions.filter(({ version, unreleased }) => !unreleased && version !== UNRELEASED);
  const ancestors = versions.flatMap(({ ancestor }) => (ancestor ? [{ version: ancestor, date: null }] : []));
  return newestFirst(uniqueReleases([...published, ...known, ...ancestors]), ({ version }) => version);
}

function whyEmpty(notes: Parsed[]): Warning[] {
  return notes.flatMap(({ document: { file }, changelog: { ancestor } }) => {
    const advice = 'Earlier notes are on the release branches: fetch those, or open the package by its name.';
    return ancestor ? [{ file, message: `${file} has only what follows ${ancestor}. ${advice}` }] : [];
  });
}

function warningsOf({ document, changelog }: Parsed): Warning[] {
  return changelog.warnings.map((warning) => ({ ...warning, file: document.file }));
}

/** Another branch's introduction repeats the source's own. */
function preambleOf({ document, changelog }: Parsed): Entry[] {
  const entries = document.ref === undefined ? (changelog.preamble ?? []) : [];
  return entries.map((entry) => ({ ...entry, file: document.file }));
}
