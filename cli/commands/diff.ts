import type { DiffSummary } from '../../engine/api.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { interfaceWords } from '../../parsers/interface/wording.ts';
import type { Kind } from '../../parsers/model.ts';
import { countOfEntries, mainRequirements, plural, requirementWords, someOf } from '../../parsers/wording.ts';
import { sourceOf, withEngine } from '../context.ts';
import { failOnCode } from '../exit-codes.ts';
import { filterOf, type ListOptions } from '../options.ts';
import { isPiped } from '../piped-input.ts';
import { listLines, printList } from '../print-list.ts';
import { gapLines, incomplete } from '../terminal/gaps.ts';
import { paragraph, printNotices, styled, type Line } from '../terminal/print.ts';

interface DiffOptions extends ListOptions {
  failOn?: (Kind | 'unannounced')[];
  interface?: boolean;
  unannounced?: boolean;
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
  return withEngine(options, async (call) => {
    const { fill, fillFrom, groupBy, failOn } = options;
    if (isPiped(typed) && (fill || fillFrom)) {
      throw new RelnotesError('usage', 'A fill is kept with its source, so that cannot be standard input.');
    }
    const source = await sourceOf(call, typed);
    if (fillFrom) await call('fillGap', { source, address: fillFrom });
    if (fill) printNotices((await call('fillGaps', { source, from, to })).failures);

    const part = partOf(options);
    // A gate that fails lists why.
    const unannounced = options.unannounced ?? (part === 'interface' && !options.interface && !options.json);
    const filter = { ...filterOf(options), unannounced };
    const query = { view: 'diff', source, from, to, groupBy, part, failOn, filter } as const;
    const { diff } = await printList(call, query, options, (list, rows) =>
      listLines(list, rows, list.diff ? leadLines(list.diff, options) : [], options.ids),
    );
    return failOn && failOnCode(Boolean(diff?.failing), diff?.complete === true);
  });
}

function partOf(options: DiffOptions): 'changes' | 'already-had' | 'guides' | 'interface' {
  if (options.guides) return 'guides';
  if (options.alreadyHad) return 'already-had';
  const isInterfaceGate = options.failOn?.every((each) => each === 'unannounced');
  return options.interface || options.unannounced || isInterfaceGate ? 'interface' : 'changes';
}

function leadLines(diff: DiffSummary, options: DiffOptions): Line[] {
  const { from, to, downgrade, complete, gaps, unchecked, requirements, guides, sideBranch, alreadyHadCount } = diff;
  const main = mainRequirements(requirements);
  const more = main.length < requirements.length ? `; and ${requirements.length - main.length} more (--markdown)` : '';
  const notes = [
    complete && `Complete: there are notes for the whole range (${plural(diff.versions.length, 'release')}).`,
    diff.interface?.compared &&
      `Interface${options.interface ? '' : ' (--interface)'}: ${interfaceWords(diff.interface)}.`,
    requirements.length > 0 && `Minimum requirements: ${main.map(requirementWords).join('; ')}${more}.`,
    guides.length > 0 &&
      !options.guides &&
      `Guides to read (--guides): ${guides.map(({ title }) => title).join('; ')}.`,
    alreadyHadCount > 0 &&
      !options.alreadyHad &&
      `Left out (--already-had): ${countOfEntries(alreadyHadCount)} that ${downgrade ? to : from} already had.`,
    sideBranch.length > 0 && `Left out, as they are on a side branch: ${someOf(sideBranch, 10)}.`,
  ];
  return [
    ...(downgrade ? [paragraph(0, styled('yellow', 'This is a downgrade: these changes are undone.'))] : []),
    ...gapLines(gaps, (fill) => `--fill reads ${fill}.`),
    ...unchecked.map(incomplete),
    ...notes.flatMap((note) => (note ? paragraph(0, note) : [])),
  ];
}
