/** The releases in which one subject's interface changed. */

import type { SubjectRef } from '../../parsers/interface/model.ts';
import { isPrerelease } from '../../parsers/version-order.ts';
import { isSourceFailure } from '../failure.ts';
import { diffHistory } from '../history/diff.ts';
import { comparePackages } from '../interface/compare-packages.ts';
import { subjectTitle } from '../interface/describe-change.ts';
import { once } from '../interface/package.ts';
import { interfaceOf } from '../interface/source-interface.ts';
import type { Library, OpenSource } from '../library/library.ts';
import { readManifest } from '../sources/manifest.ts';
import type { Task } from '../task.ts';
import { changeItems } from './change-items.ts';
import { namesSubject } from './filter.ts';
import type { Item } from './item.ts';

/** Where no manifest says which version a folder is, each look for another one reads its changelog. */
const MOST_COSTLY_MISSES = 30;

/**
 * Halves the history until each change is between two neighbours that have files, so that few versions are read.
 * A change that is undone within a stretch whose ends agree is not seen.
 */
export async function subjectChanges(
  source: OpenSource,
  subject: string,
  library: Library,
  task: Task,
): Promise<{ items: Item[]; problems: string[] }> {
  const { history } = source;
  const released = history.versions.filter(({ version, unreleased }) => !unreleased && !isPrerelease(version));
  const [newest, oldest] = [released[0]?.version, released.at(-1)?.version];
  const items: Item[] = [];
  const problems = new Set<string>();
  if (newest === undefined || oldest === undefined) return { items, problems: [] };

  let missesLeft = MOST_COSTLY_MISSES;
  const interfaceAt = once(async (version) => {
    const tree = missesLeft > 0 ? await source.filesAt(version, task) : undefined;
    if (!tree) missesLeft--;
    else if (version === newest && (await readManifest(tree))?.version) missesLeft = Infinity;
    const end = version === newest ? 'after' : 'before';
    return tree && interfaceOf({ name: history.name, version, tree, end }, library, task);
  });
  const firstWithFiles = async (versions: string[]): Promise<string | undefined> => {
    for (const version of versions) if (await interfaceAt(version)) return version;
    return undefined;
  };
  const isWanted = ({ name }: SubjectRef): boolean => namesSubject(subject, name);

  /** `line` is newest first. */
  async function search(line: string[]): Promise<void> {
    const [to = '', from = ''] = [line[0], line.at(-1)];
    const [old, next] = [await interfaceAt(from), await interfaceAt(to)];
    if (!old || !next || from === to) return;
    const comparison = await comparePackages(old, next, task, isWanted);
    // What was added may have changed since.
    if (comparison.changes.length === 0 && comparison.unchecked.length === 0 && (await isSettled(line))) return;
    const [inner, half] = [line.slice(1, -1), Math.floor((line.length - 2) / 2)];
    const middle = await firstWithFiles([...inner.slice(half), ...inner.slice(0, half).toReversed()]);
    if (middle !== undefined && comparison.unchecked.length === 0) {
      await search(line.slice(0, line.indexOf(middle) + 1));
      return search(line.slice(line.indexOf(middle)));
    }
    for (const each of comparison.unchecked) {
      problems.add(
        `The interface of ${subjectTitle(each.subject)} was not compared from ${from} to ${to}. ${each.reason}`,
      );
    }
    const section = inner.length > 0 ? `Interface, since ${from}` : 'Interface';
    for (const item of changeItems(source, comparison, diffHistory(history, from, to), to))
      items.push({ ...item, section });
  }

  /** A subject that neither end has may have come and gone in between, where the notes name it. */
  async function isSettled(line: string[]): Promise<boolean> {
    if ((await (await interfaceAt(line[0]))?.subjects())?.some(isWanted)) return true;
    return !released.some(
      ({ version, sections }) =>
        line.slice(1, -1).includes(version) &&
        sections.some(({ entries }) =>
          entries.some((entry) => entry.subjects.some((name) => namesSubject(subject, name))),
        ),
    );
  }

  try {
    if (await interfaceAt(newest)) {
      const line = [...diffHistory(history, oldest, newest).versions.filter((each) => !isPrerelease(each)), oldest];
      const first = await firstWithFiles(line.toReversed());
      await search(line.slice(0, line.indexOf(first ?? newest) + 1));
    }
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    problems.add(`Changes in the interface may be missing. ${error.message}`);
  }
  return { items, problems: [...problems] };
}
