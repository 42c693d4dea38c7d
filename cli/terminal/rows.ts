/** A list's rows as terminal lines. */

import type { EntryRow, HeadingRow, Mark, Row, WordChange } from '../../engine/api.ts';
import { shortLabel } from '../../parsers/facts/links.ts';
import { splitAtHighlights } from '../../parsers/highlights.ts';
import { CHANGE_FLAGS, changeFlags, excerpt } from '../../parsers/interface/wording.ts';
import { KIND_LABELS } from '../../parsers/kinds.ts';
import { flagWords } from '../../parsers/marks.ts';
import type { Kind } from '../../parsers/model.ts';
import { MARK_LABELS, unexpectedBreakWords } from '../../parsers/wording.ts';
import { line, paragraph, styled, type Line, type Span, type Style } from './print.ts';

/** What each entry must say for itself, since no heading above it does. */
export interface Tags {
  source?: boolean;
  ids?: boolean;
  /** The entries to print over several lines. */
  passages?: ReadonlyMap<EntryRow, Passage>;
}

export interface Passage {
  /** The words that stand beside the entry's tags. */
  opening: string;
  rest: Line[];
}

const KIND_STYLES: Partial<Record<Kind, Style>> = {
  breaking: 'red',
  removed: 'red',
  security: 'magenta',
  deprecated: 'yellow',
  'known-issue': 'yellow',
  added: 'green',
};

export function rowLines(rows: readonly Row[], tags: Tags): Line[] {
  let top: HeadingRow | undefined;
  let nearest: HeadingRow | undefined;
  return rows.flatMap((row) => {
    if (row.type === 'entry') return entryLines(row, tags, !top?.version, row.entry.kind !== nearest?.kind);
    nearest = row;
    if (row.level === 2) return [line('  ', kindSpan(row.kind, row.title))];
    top = row;
    return [line(), ...topHeadingLines(row)];
  });
}

export function kindSpan(kind: Kind | undefined, text: string): Span {
  return styled((kind && KIND_STYLES[kind]) ?? 'cyan', text);
}

export function markLines(mark: Mark | undefined, indent: number): Line[] {
  if (!mark) return [];
  const flag = flagWords(mark)?.toLowerCase();
  const state = mark.status ? MARK_LABELS[mark.status] + (flag ? `, but ${flag}` : '') : 'Note';
  return [paragraph(indent, ' '.repeat(indent), styled('blue', mark.note ? `${state}: ${mark.note}` : state))];
}

function topHeadingLines({ title, count, version }: HeadingRow): Line[] {
  if (!version) return [line(styled('bold', title), styled('dim', ` (${count})`))];
  const facts = [version.date, version.yanked && 'yanked', version.unreleased && /\d/.test(title) && 'unreleased'];
  const breaks = (version.unexpectedBreaking ?? []).map((each) =>
    line(kindSpan('breaking', `  ! ${unexpectedBreakWords(each)}`)),
  );
  return [line(styled('bold', title), ...facts.flatMap((fact) => (fact ? styled('dim', `  ${fact}`) : []))), ...breaks];
}

function entryLines(row: EntryRow, tags: Tags, withVersion: boolean, withKind: boolean): Line[] {
  const { entry, versions = [row.version] } = row;
  const place = [
    tags.source && (row.inGuide ? `${row.sourceName} guide` : row.sourceName),
    ((withVersion && !row.change) || row.versions) && versions.join(', '),
    entry.group,
  ];
  const before = place.filter(Boolean).join(' ');
  const guesses = entry.hints.map((hint) => KIND_LABELS[hint].toLowerCase()).join(', ');
  const passage = tags.passages?.get(row);
  const text = passage?.opening ?? withShortLinks(entry.text);
  const spans = [
    '  - ',
    before && styled('dim', `[${before}] `),
    withKind && entry.kind !== 'note' && kindSpan(entry.kind, `${KIND_LABELS[entry.kind]}: `),
    ...(row.wordDiff ? row.wordDiff.map(changeSpan) : highlighted(text, row.highlights)),
    guesses && styled('yellow', ` (guessed: ${guesses})`),
    ...(row.change ? changeFlags(row.change) : []).map((flag) =>
      styled(flag === 'inferred' ? 'dim' : ['bold', 'red'], ` [${CHANGE_FLAGS[flag].toLowerCase()}]`),
    ),
    tags.ids && styled('dim', ` (id ${entry.id})`),
  ];
  return [
    paragraph(4, ...spans.filter((span): span is Span => Boolean(span))),
    ...(passage?.rest ?? []),
    ...(row.change?.announcedBy ?? [])
      .slice(0, 1)
      .map((note) => paragraph(6, '      ', styled('dim', `${note.version}: ${excerpt(note.text)}`))),
    ...markLines(row.mark, 4),
  ];
}

/** As `git diff --word-diff` writes it, so that it reads without colour too. */
function changeSpan({ type, text }: WordChange): Span {
  if (type === 'same') return text;
  return type === 'added' ? styled('green', `{+${text}+}`) : styled('red', `[-${text}-]`);
}

/** With the address of each issue shown short, as `#123`. */
export function withShortLinks(text: string): string {
  return text.replace(/https?:\/\/[^\s),]{0,300}[^\s),.]/g, (address) => shortLabel(address) ?? address);
}

function highlighted(text: string, highlights?: string[]): Span[] {
  return splitAtHighlights(text, highlights).map((part, index) => (index % 2 === 1 ? styled('bold', part) : part));
}
