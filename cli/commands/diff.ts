import { isSourceFailure } from '../../engine/failure.ts';
import { diffHistory } from '../../engine/history/diff.ts';
import { isOpenEnded } from '../../engine/history/find-version.ts';
import type { Diff, DiffEntry } from '../../engine/history/history.ts';
import type { OpenSource } from '../../engine/library/library.ts';
import { diffContents } from '../../engine/views/contents.ts';
import { buildList } from '../../engine/views/list.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Kind } from '../../parsers/model.ts';
import { countOfEntries, plural, requirementWords, someOf } from '../../parsers/wording.ts';
import { openSource, withLibrary, type Context } from '../context.ts';
import { failOnCode } from '../exit-codes.ts';
import { jsonEntry } from '../json-entries.ts';
import { filterOf, type ListOptions } from '../options.ts';
import { isPiped } from '../piped-input.ts';
import { printList } from '../print-list.ts';
import { findIn, sourceNotices } from '../source-notices.ts';
import { gapLines } from '../terminal/gaps.ts';
import { paragraph, printJson, printNotices, styled, type Line } from '../terminal/print.ts';

interface DiffOptions extends ListOptions {
  failOn?: Kind[];
  fill?: boolean;
  fillFrom?: string;
  guides?: boolean;
  alreadyHad?: boolean;
}

export function run(
  typed: string,
  first: string,
  second: string | undefined,
  options: DiffOptions,
): Promise<number | void> {
  // As git and a code host's compare page write a range.
  const [, from = first, to = second] = (second === undefined && /^(.+?)\.{2,3}([^.].*)?$/.exec(first)) || [];
  return withLibrary(options, async (context) => {
    const { library, task } = context;
    if (isPiped(typed) && (options.fill || options.fillFrom)) {
      throw new RelnotesError('usage', 'A fill is kept with its source, so that cannot be standard input.');
    }
    if (options.fillFrom) await library.fill(typed, options.fillFrom, task);
    const opened = await openSource(context, typed);
    const source = options.fill ? await filled(context, opened, from, to) : opened;

    const diff = findIn(source, () => diffHistory(source.history, from, to));
    const unsure = isEndUnsure(source, to);
    const part = options.guides ? 'guides' : options.alreadyHad ? 'already-had' : 'changes';
    const contents = diffContents(source, diff, { groupBy: options.groupBy, part });
    const filter = filterOf(options);
    const list = await buildList(contents, filter, library.settings, task);
    printNotices(sourceNotices(source, filter, contents.versions));
    if (options.json) {
      const entries = list.items().map(jsonDiffEntry);
      const { warnings } = source.history;
      const alreadyHad = diff.alreadyHad.map(jsonDiffEntry);
      printJson({ ...diff, entries, alreadyHad, newestUnsure: unsure || undefined, warnings });
    } else {
      const problems = unsure
        ? [`There may be releases after ${diff.to}, since not all of the source could be read.`]
        : [];
      const doubts = problems.map((problem) => paragraph(2, styled(['bold', 'yellow'], 'Not checked: '), problem));
      await printList({ list, sources: [source], problems }, options, [...doubts, ...leadLines(diff, options)]);
    }

    if (!options.failOn) return undefined;
    // What is listed may be narrowed to other kinds, which must not hide a failing entry.
    const failing = await buildList(
      diffContents(source, diff),
      { ...filter, kinds: options.failOn },
      library.settings,
      task,
    );
    return failOnCode(failing.entryCount > 0, diff.complete && !unsure);
  });
}

function jsonDiffEntry({ entry, version, file, versions }: DiffEntry): object {
  return { ...jsonEntry(entry), version, file, versions };
}

/** Whether the range ends at "the newest", and what could not be read may hold a newer one. */
function isEndUnsure({ failure, history }: OpenSource, to: string | undefined): boolean {
  return (failure !== undefined || history.partial !== undefined) && (to === undefined || isOpenEnded(to));
}

/** A fill that fails leaves its gap, which the diff then reports. */
async function filled({ library, task }: Context, source: OpenSource, from: string, to?: string): Promise<OpenSource> {
  for (const address of new Set(diffHistory(source.history, from, to).gaps.flatMap(({ fill }) => fill ?? []))) {
    try {
      await library.fill(source.origin.address, address, task);
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      printNotices([error.message]);
    }
  }
  return library.open(source.origin.address, task);
}

function leadLines(diff: Diff, options: DiffOptions): Line[] {
  const { from, to, downgrade, gaps, requirements, guides, sideBranch, alreadyHad } = diff;
  const notes = [
    requirements.length > 0 && `Minimum requirements: ${requirements.map(requirementWords).join('; ')}.`,
    guides.length > 0 &&
      !options.guides &&
      `Guides to read (--guides): ${guides.map(({ title }) => title).join('; ')}.`,
    alreadyHad.length > 0 &&
      !options.alreadyHad &&
      `Left out (--already-had): ${countOfEntries(alreadyHad.length)} that ${downgrade ? to : from} already had.`,
    sideBranch.length > 0 && `Left out, as they are on a side branch: ${someOf(sideBranch, 10)}.`,
  ];
  return [
    ...(downgrade ? [paragraph(0, styled('yellow', 'This is a downgrade: these changes are undone.'))] : []),
    ...(gaps.length > 0
      ? gapLines(gaps, (fill) => `--fill reads ${fill}.`)
      : [paragraph(0, `Complete: there are notes for the whole range (${plural(diff.versions.length, 'release')}).`)]),
    ...notes.flatMap((note) => (note ? paragraph(0, note) : [])),
  ];
}
