import { joinHistory } from '../../engine/history/join.ts';
import { loadSnapshot } from '../../engine/sources/load.ts';
import { locate } from '../../engine/sources/locate.ts';
import { testSettings } from './folders.ts';

/** Locates, loads and joins the one source at a path. */
export async function openLocal(place: string, settings = testSettings()) {
  const [origin, ...others] = await locate(place, settings);
  if (!origin || others.length > 0) throw new Error(`${place} is not one source.`);
  const snapshot = await loadSnapshot(origin, { settings });
  const history = await joinHistory(snapshot);
  return {
    origin,
    snapshot,
    history,
    files: snapshot.documents.map(({ file }) => file),
    versions: history.versions.map(({ version }) => version),
    problems: snapshot.problems.map(({ message }) => message),
  };
}

/** A Markdown changelog with one entry under each of these headings. */
export function changelogOf(...headings: string[]) {
  return headings.map((heading) => `## ${heading}\n\n- Change of ${heading.split(' ')[0]}.\n`).join('\n');
}

/** An Ansible `changelog.yaml` with one fix in each release. */
export function changelogYaml(dates: Record<string, string>, ancestor = 'null') {
  const releases = Object.entries(dates).map(
    ([version, date]) =>
      `  ${version}:\n    release_date: '${date}'\n    fragments: [${version}.yml]\n` +
      `    changes:\n      bugfixes: [Change of ${version}.]\n`,
  );
  return `ancestor: ${ancestor}\nreleases:${releases.length > 0 ? '\n' : ' {}\n'}${releases.join('')}`;
}

/** The `MANIFEST.json` of an installed collection. */
export function manifestOf(fullName: string, version: string) {
  const [namespace, name] = fullName.split('.');
  return JSON.stringify({ collection_info: { namespace, name, version } }, null, 1);
}
