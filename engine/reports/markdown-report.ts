/** A report as Markdown: plain for a pull request, or as a checklist that carries the review. */

import type { PhrasingContent } from 'mdast';
import { text } from '../../parsers/rich-text/nodes.ts';
import { markState } from '../../parsers/marks.ts';
import { kindLabel } from '../../parsers/wording.ts';
import type { Mark, Place } from '../api.ts';
import { printable } from '../printable.ts';
import { joinBlocks, listItem, markdownBlocks, markdownTable, quote } from './markdown-blocks.ts';
import { markdownLine } from './markdown-inline.ts';
import { markFacts, markLabel, oldTextOf, progressFact } from './report.ts';
import type { Fact, Heading, Remark, Report, ReportEntry } from './report.ts';

export function markdownReport(report: Report, asChecklist: boolean): string {
  const facts = asChecklist ? [...report.facts, progressFact(report.progress)] : report.facts;
  const lead = joinBlocks([
    `# ${line(report.title)}`,
    ...report.warnings.map(warning),
    facts.map(factItem).join('\n'),
    report.table ? markdownTable(report.table.map((cells) => cells.map(line))) : '',
  ]);
  const parts = report.parts.map((part, index) => {
    if (part.type !== 'entry') return `\n\n${part.type === 'heading' ? heading(part) : remark(part)}`;
    return (report.parts[index - 1]?.type === 'entry' ? '\n' : '\n\n') + entry(part, asChecklist);
  });
  return `${lead}${parts.join('')}\n`;
}

export function line(words: string): string {
  return markdownLine([text(words)]);
}

export function warning(words: string): string {
  return quote(`**Warning:** ${line(words)}`);
}

export function factItem({ label, text: words }: Fact): string {
  return `- **${label}:** ${line(words)}`;
}

export function heading({ level, title, aside }: Heading): string {
  return `${'#'.repeat(level + 1)} ${line(aside.length > 0 ? `${title} (${aside.join(', ')})` : title)}`;
}

function remark(part: Remark): string {
  return part.warning ? warning(part.text) : line(part.text);
}

export function entry(part: ReportEntry, asChecklist: boolean): string {
  const { body, facts, places = [], wordDiff, mark } = part;
  const details = [
    ...places.map(placeItem),
    ...facts.map(factItem),
    ...(wordDiff ? [factItem({ label: 'Was', text: oldTextOf(wordDiff) })] : []),
    ...(asChecklist && mark ? markItems(mark) : []),
  ];
  const box = ['done', 'irrelevant'].includes(markState(mark)) ? '[x] ' : '[ ] ';
  const [first] = body;
  const opening = first?.type === 'heading' || first?.type === 'paragraph' ? first : undefined;
  const rest = markdownBlocks(body.slice(opening ? 1 : 0));
  const firstLine = openingLine(
    part,
    opening?.type === 'heading' ? [{ ...opening, type: 'strong' }] : opening?.children,
  );
  // A blank line in one item spreads out the whole list, so there is none unless the entry has several blocks.
  const content = rest ? joinBlocks([firstLine, rest, details.join('\n')]) : [firstLine, ...details].join('\n');
  return listItem('- ', (asChecklist && !part.settled ? box : '') + content);
}

function openingLine({ kind, guessed, tags }: ReportEntry, words: readonly PhrasingContent[] = []): string {
  const label = kind && `**${kindLabel(kind, guessed)}:**`;
  const where = tags.length > 0 && `— ${line(tags.join(' · '))}`;
  return [label, markdownLine(words), where].filter(Boolean).join(' ') || '…';
}

function placeItem({ file, line: number, code }: Place): string {
  const asCode = (value: string): PhrasingContent => ({ type: 'inlineCode', value });
  return `- ${markdownLine([asCode(`${file}:${number}`), text(' '), asCode(code.trim())])}`;
}

function markItems(mark: Mark): string[] {
  const noteLines = printable(mark.note).split('\n').map(line);
  const note = noteLines.filter((each) => each !== '').join('  \n');
  return [listItem('- ', `**${markLabel(mark)}** ${note}`.trimEnd()), ...markFacts(mark).map(factItem)];
}
