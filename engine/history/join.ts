/** Joins the documents of a snapshot into one history. */

import { startsAsWebPage } from '../../parsers/decode-text.ts';
import { UNRELEASED, type Entry, type Warning } from '../../parsers/model.ts';
import { compareVersions, newestFirst, versionKey } from '../../parsers/version-order.ts';
import { uniqueReleases } from '../sources/merge-snapshots.ts';
import { placesNamedIn } from '../sources/moved-notes.ts';
import { parseDocument } from '../sources/parse-document.ts';
import type { Release, Snapshot, SourceDocument } from '../sources/snapshot.ts';
import { checkpoint, type Task } from '../task.ts';
import { setAncestors } from './ancestors.ts';
import { damageIn } from './damage.ts';
import type { Guide, History, HistoryVersion } from './history.ts';
import { guideIdentity, packageIdentity } from './identity.ts';
import { isCalendarVersion } from './numbering.ts';
import { pickVersions, type Parsed } from './pick-versions.ts';

/** A changelog with no versions that is shorter than this is taken to say where they are. */
const POINTER_LENGTH = 1000;

/** Give `identity` for a snapshot that has fills merged in, as they must not change whose notes it is. */
export async function joinHistory(
  snapshot: Snapshot,
  task: Task = {},
  { identity }: Pick<History, 'identity'> = { identity: packageIdentity(snapshot) },
): Promise<History> {
  const all = await parseAll(snapshot.documents, task);
  const guides = all.filter(isGuide);
  const notes = all.filter((parsed) => !isGuide(parsed));

  const noted = pickVersions(notes);
  const versions = noted.length > 0 ? noted : pickVersions(guides.toReversed());
  const known = ownReleases(snapshot.releases, versions);
  const dates = new Map(known.map(({ version, date }) => [versionKey(version), date]));
  const documents = new Map(snapshot.documents.map((document) => [document.file, document]));
  setAncestors(versions, notes);
  for (const version of versions) {
    const date = dates.get(versionKey(version.version));
    // A release with a date was published, even if its heading still says "Unreleased".
    if (date) Object.assign(version, { date: version.date ?? date, unreleased: undefined });
    else if (documents.get(version.file)?.ref !== undefined && isAheadOfAll(version, known)) version.unreleased = true;
  }

  return {
    name: snapshot.name,
    identity,
    versions,
    guides: newestFirst(guides.flatMap(guideOf), ({ version }) => version).reverse(),
    releases: allReleases(versions, known),
    requirements: snapshot.requirements,
    warnings: [...snapshot.problems, ...(versions.length > 0 ? [] : whyEmpty(notes)), ...all.flatMap(warningsOf)],
    preamble: (noted.length > 0 ? notes : all).flatMap(preambleOf),
    documents,
    formats: new Map(all.map(({ document, changelog }) => [document.file, changelog.format])),
    upstream: snapshot.upstream,
    limitedTo: snapshot.limitedTo,
    partial: snapshot.problems.length > 0 ? snapshot.problems : undefined,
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
  const { title: own = 'Upgrade guide', guideFor } = changelog;
  const version = guideFor ?? newest;
  const title = guideFor === undefined || /\d/.test(own) ? own : `${own} (${guideFor})`;
  return version ? [{ file: document.file, title, version, identity: guideIdentity(changelog), changelog }] : [];
}

/** A repository may tag its deployments by date, beside releases that are numbered in another way. */
function ownReleases(releases: Release[], versions: HistoryVersion[]): Release[] {
  const numbered = versions.filter(({ version }) => version !== UNRELEASED);
  const schemes = new Set(numbered.map(({ version }) => isCalendarVersion(version)));
  return uniqueReleases(releases).filter(
    ({ version }) => schemes.size === 0 || schemes.has(isCalendarVersion(version)),
  );
}

/** The branch for the next major has its heading long before it has a date or a tag. */
function isAheadOfAll({ version, date }: HistoryVersion, known: Release[]): boolean {
  return date === null && known.length > 0 && known.every((release) => compareVersions(release.version, version) < 0);
}

function allReleases(versions: HistoryVersion[], known: Release[]): Release[] {
  const published = versions.filter(({ version, unreleased }) => !unreleased && version !== UNRELEASED);
  const ancestors = versions.flatMap(({ ancestor }) => (ancestor ? [{ version: ancestor, date: null }] : []));
  return newestFirst(uniqueReleases([...published, ...known, ...ancestors]), ({ version }) => version);
}

function whyEmpty(notes: Parsed[]): Warning[] {
  return notes.flatMap(({ document: { file, text }, changelog: { ancestor } }) => {
    if (startsAsWebPage(text))
      return [{ file, message: 'It is HTML. Copy the page from a browser, and paste its text.' }];
    const places = text.length < POINTER_LENGTH ? placesNamedIn(text).filter((place) => place.includes('/')) : [];
    if (!ancestor && places.length > 0) return [{ file, message: `${file} only points to ${places.join(', ')}.` }];
    const advice = 'Earlier notes are on the release branches: fetch those, or open the package by its name.';
    return ancestor ? [{ file, message: `${file} has only what follows ${ancestor}. ${advice}` }] : [];
  });
}

function warningsOf({ document, changelog }: Parsed): Warning[] {
  return [...damageIn(document.text), ...changelog.warnings].map((warning) => ({ ...warning, file: document.file }));
}

/** Another branch's introduction repeats the source's own. */
function preambleOf({ document, changelog }: Parsed): Entry[] {
  const entries = document.ref === undefined ? (changelog.preamble ?? []) : [];
  return entries.map((entry) => ({ ...entry, file: document.file }));
}
