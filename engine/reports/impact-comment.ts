/** An impact as Markdown for a pull request: the verdict, a table, and the findings folded. It fits one comment. */

import { groupBy } from '../../parsers/grouping.ts';
import { shortened, verdictWords } from '../../parsers/impact-wording.ts';
import { entryBody } from '../../parsers/rich-text/entry-body.ts';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { formatNumber, keysOf, plural } from '../../parsers/wording.ts';
import type { DependencyImpact, FindingFilter, ReviewedImpact } from '../api.ts';
import {
  dependencySummary,
  entryGroups,
  GROUP_LABELS,
  groupCount,
  impactFacts,
  impactTitle,
} from './impact-content.ts';
import { impactWarnings, listedDependencies, overviewTable, rangeWords, type EntryGroup } from './impact-content.ts';
import { joinBlocks, markdownTable } from './markdown-blocks.ts';
import { entry, factItem, heading, line, warning } from './markdown-report.ts';
import type { ReportEntry } from './report.ts';

/** GitHub's limit is in characters. It is held in bytes, so that no way of counting goes over. */
const COMMENT_LIMIT = 65_536;

const GROUPS = keysOf(GROUP_LABELS);
const MOST_UNFOLDED = 10;
/** What is kept where the whole does not fit. */
const SHORT = { rows: 40, warnings: 10, facts: 10, places: 5, characters: 300, cell: 80 };
const LINE = { places: 1, characters: 140 };

/** How an entry is written, from the longest. */
type Form = 'whole' | 'short' | 'line';

/** For the affected findings and for the rest. Detail goes before any finding does. */
const ATTEMPTS: readonly [Form, Form][] = [
  ['whole', 'short'],
  ['short', 'short'],
  ['short', 'line'],
];

interface Item extends Record<Form, string> {
  dependency: DependencyImpact;
  group: EntryGroup['name'];
}

export function impactComment(report: ReviewedImpact, filter: FindingFilter): string {
  const dependencies = listedDependencies(report, filter);
  const items = dependencies.flatMap(itemsOf).sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
  const fits = (text: string): boolean => Buffer.byteLength(text) <= COMMENT_LIMIT;

  const whole = `${joinBlocks([lead(report, filter, false), ...parts(dependencies, items, (item) => item.whole)])}\n`;
  if (fits(whole)) return whole;

  const shortLead = lead(report, filter, true);
  const cut = (count: number, [affected, other]: [Form, Form] = ['line', 'line']): string => {
    const kept = items.slice(0, count);
    const withItems = new Set(kept.map(({ dependency }) => dependency));
    const listed = dependencies.filter((each) => withItems.has(each));
    const body = parts(listed, kept, (item) => item[item.group === 'affected' ? affected : other]);
    return `${joinBlocks([shortLead, leftOut(items.slice(count)), ...body])}\n`;
  };
  const withAll = ATTEMPTS.map((forms) => cut(items.length, forms)).find(fits);
  if (withAll) return withAll;

  let [fitting, tooMany] = [0, items.length + 1];
  while (tooMany - fitting > 1) {
    const middle = Math.floor((fitting + tooMany) / 2);
    if (fits(cut(middle))) fitting = middle;
    else tooMany = middle;
  }
  return cut(fitting);
}

function itemsOf(dependency: DependencyImpact): Item[] {
  return entryGroups(dependency).flatMap(({ name: group, entries }) =>
    entries.map((each) => ({
      dependency,
      group,
      whole: entry(each, false),
      short: entry(
        shortEntry(each, SHORT, (label) => label !== 'Evidence'),
        false,
      ),
      line: entry(
        shortEntry(each, LINE, (label) => label === 'Waived'),
        false,
      ),
    })),
  );
}

function lead(report: ReviewedImpact, filter: FindingFilter, isShort: boolean): string {
  const words = (text: string, most = SHORT.characters): string => (isShort ? shortened(text, most) : text);
  /** The first of a list, and a line that counts the rest. */
  const some = <Each>(all: Each[], most: number, write: (kept: Each[]) => string, noun: string): string => {
    const rest = isShort ? all.length - most : 0;
    return rest > 0 ? joinBlocks([write(all.slice(0, most)), `And ${plural(rest, `more ${noun}`)}.`]) : write(all);
  };
  const table = overviewTable(report)?.map((cells) => cells.map((cell) => line(words(cell, SHORT.cell))));
  const warnings = impactWarnings(report).map((text) => warning(words(text)));
  const facts = impactFacts(report, filter).map(({ label, text }) => factItem({ label, text: words(text) }));
  return joinBlocks([
    `# ${line(impactTitle(report))}`,
    `**${line(words(verdictWords(report)))}**`,
    table ? some(table, SHORT.rows + 1, markdownTable, 'row') : '',
    some(warnings, SHORT.warnings, joinBlocks, 'warning'),
    some(facts, SHORT.facts, (kept) => kept.join('\n'), 'line'),
  ]);
}

function parts(dependencies: DependencyImpact[], items: Item[], textOfItem: (item: Item) => string): string[] {
  const isFew = items.filter(({ group }) => group === 'affected').length <= MOST_UNFOLDED;
  const byDependency = groupBy(items, ({ dependency }) => [dependency.name]);
  return dependencies.flatMap((dependency) => [
    heading({ type: 'heading', level: 1, title: dependency.name, aside: [rangeWords(dependency)] }),
    line(dependencySummary(dependency)),
    ...GROUPS.flatMap((group) => {
      const members = byDependency.get(dependency.name)?.filter((item) => item.group === group) ?? [];
      if (members.length === 0) return [];
      // A summary is HTML, in which a code host acts on mentions, so it holds only our own words.
      const summary = `<summary>${GROUP_LABELS[group]}: ${groupCount(group, members.length)}</summary>`;
      const open = group === 'affected' && isFew ? ' open' : '';
      return [`<details${open}>${summary}`, members.map(textOfItem).join('\n'), '</details>'];
    }),
  ]);
}

function shortEntry(whole: ReportEntry, most: typeof LINE, keeps: (label: string) => boolean): ReportEntry {
  const { body, facts, places = [] } = whole;
  const rest = places.length - most.places;
  return {
    ...whole,
    body: entryBody(undefined, shortened(body.map(textOf).join(' '), most.characters)),
    places: places.slice(0, most.places),
    facts: [
      ...(rest > 0 ? [{ label: 'Left out', text: plural(rest, 'more place') }] : []),
      ...facts.flatMap(({ label, text }) => (keeps(label) ? { label, text: shortened(text, most.characters) } : [])),
    ],
  };
}

function leftOut(items: Item[]): string {
  const counts = GROUPS.flatMap((group) => {
    const { length } = items.filter((item) => item.group === group);
    return length > 0 ? `${formatNumber(length)} ${GROUP_LABELS[group].toLowerCase()}` : [];
  });
  const omitted = items.length > 0 ? ` Left out: ${formatNumber(items.length)} more (${counts.join(', ')}).` : '';
  return `> **Shortened to fit one comment.**${omitted} \`--export html\` has everything.`;
}
