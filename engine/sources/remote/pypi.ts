/** `ansible` and `ansible-core` from PyPI's JSON API. Their notes, and core's files, are in the source distributions. */

import * as v from 'valibot';
import { RelnotesError } from '../../../parsers/errors.ts';
import { uniqueBy } from '../../../parsers/grouping.ts';
import { compareVersions, isPrerelease, newestFirst, releaseNumbers } from '../../../parsers/version-order.ts';
import { basicAuthorization, createClient, linkedUrl } from '../../http/client.ts';
import { checkpoint } from '../../task.ts';
import { createLoadedDocuments } from '../loaded-documents.ts';
import { mergeSnapshots } from '../merge-snapshots.ts';
import { emptySnapshot } from '../new-snapshot.ts';
import { readTree } from '../read-tree.ts';
import type { LoadContext, Release, Snapshot } from '../snapshot.ts';
import { checkChecksum, tarballTree } from '../tarball.ts';
import { treeOfTexts, type Tree } from '../tree.ts';
import { decodePart } from './code-hosts/place.ts';
import { Day } from './day.ts';
import { orProblem } from './partial.ts';
import { configuredIndex } from './python-index.ts';
import { hasMajorOf, rangeToLoad } from './range.ts';

const Project = v.object({
  releases: v.record(
    v.string(),
    v.array(
      v.object({
        filename: v.string(),
        url: v.string(),
        digests: v.optional(v.object({ sha256: v.nullish(v.string()) })),
        upload_time: Day,
        yanked: v.optional(v.unknown()),
      }),
    ),
  ),
});

interface Published extends Release {
  yanked: boolean;
  /** `wanted` matches the paths to keep. Undefined where the release has no source distribution. */
  open(wanted: RegExp): Promise<Tree | undefined>;
}

/** Before it, `ansible` was what is now ansible-core, and had no collections. */
const FIRST_PACKAGE = '2.10';
/** Paths start with the folder that is around it all. */
const NOTES = /^[^/]+\/(?:changelogs\/)?[^/]+$/;
const CORE_FILES = /^[^/]+\/(?:lib\/ansible\/|[^/]+$)/;

/** The newest release of each line has the notes of that whole line. */
export async function loadPypi(address: string, context: LoadContext): Promise<Snapshot> {
  const name = address.slice('pypi:'.length);
  const published = (await listReleases(name, context)).filter(({ yanked }) => !yanked);
  const range = name === 'ansible' ? rangeToLoad(context) : undefined;
  const finals = published.filter(({ version }) => !isPrerelease(version) && hasMajorOf(range, version));
  const lineLength = name === 'ansible' ? 1 : 2;
  const lines = uniqueBy(finals, ({ version }) => releaseNumbers(version).slice(0, lineLength).join());

  const loaded = createLoadedDocuments();
  const problems: Snapshot['problems'] = [];
  let snapshot = { ...emptySnapshot(name), releases: published.map(({ version, date }) => ({ version, date })) };
  for (const [done, { version, open }] of lines.entries()) {
    await checkpoint(context, { message: `Fetching ${name} ${version}`, done, total: lines.length });
    const tree =
      storedNotes(context.previous, version) ?? (await orProblem(open(NOTES), `${name} ${version}`, problems));
    if (tree) snapshot = mergeSnapshots(snapshot, await readTree(tree, { name, ref: version, loaded }, context));
  }
  return { ...snapshot, upstream: address, problems: [...snapshot.problems, ...problems], limitedTo: range };
}

/** The package's collections are far smaller one by one, from Galaxy. */
export async function pypiFiles(address: string, version: string, context: LoadContext): Promise<Tree | undefined> {
  if (address !== 'pypi:ansible-core') return undefined;
  await checkpoint(context, { message: `Fetching ansible-core ${version}` });
  const releases = await listReleases('ansible-core', context);
  return releases.find((each) => compareVersions(each.version, version) === 0)?.open(CORE_FILES);
}

/** What is published never changes, so a refresh need not download it again. */
function storedNotes(previous: Snapshot | undefined, version: string): Tree | undefined {
  const documents = previous?.documents.filter(({ ref }) => ref === version) ?? [];
  if (documents.length === 0 || previous?.problems.some(({ file }) => file)) return undefined;
  return treeOfTexts(documents);
}

/** Newest first. */
async function listReleases(name: string, context: LoadContext): Promise<Published[]> {
  const index = configuredIndex(context.settings) ?? 'https://pypi.org/simple';
  // The text is not repeated, as it may hold a password.
  if (!/^https?:/i.test(index) || !URL.canParse(index))
    throw new RelnotesError('usage', 'The Python package index in your environment is not a web address.');
  const { origin, pathname, username, password } = new URL(index);
  const url = new URL(`${origin}${pathname.replace(/(?:\/\+?simple)?\/*$/, '')}/pypi/${name}/json`);
  const authorization = username ? basicAuthorization(decodePart(username), decodePart(password)) : undefined;
  const advice = "Put the index's login into the URL in PIP_INDEX_URL.";
  const client = createClient({ url: origin, authorization, advice }, context);

  const published = Object.entries((await client.json(url, Project)).releases).flatMap(
    ([version, files]): Published[] => {
      const [first] = files;
      if (!first || !/^\d[\w.]*$/.test(version) || compareVersions(version, FIRST_PACKAGE) < 0) return [];
      const source = files.find(({ filename }) => filename.endsWith('.tar.gz'));
      async function open(wanted: RegExp): Promise<Tree | undefined> {
        if (!source) return undefined;
        const what = `The source distribution of ${name} ${version}`;
        const { body } = await client.get(linkedUrl(source.url, url));
        checkChecksum(body, source.digests?.sha256, what);
        return tarballTree(body, what, context, wanted);
      }
      return [{ version, date: first.upload_time, yanked: files.every(({ yanked }) => yanked), open }];
    },
  );
  return newestFirst(published, ({ version }) => version);
}
