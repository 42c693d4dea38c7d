/** A text of any format as a list of blocks, each of which becomes one heading or one entry. */

import type { Format, Warning } from '../model.ts';
import { yamlOutline } from './yaml/ansible-outline.ts';
import { withBareHeadings } from './bare-headings.ts';
import { unfoldChangeTables } from './markdown/change-tables.ts';
import { splitJoinedHeadings } from './markdown/joined-headings.ts';
import { pureLabelOf } from './labels.ts';
import { markdownGrammar } from './markdown/grammar.ts';
import { markdownInline } from './markdown/plain-text.ts';
import { BARE_VERSION_LEVEL, innerOutline, outline, type Block, type Inline, type Syntax } from './outline.ts';
import { footerStart, textGrammar, textInline } from './pasted-text.ts';
import { releaseHeadings, type Candidate } from './release-headings.ts';
import { rstGrammar } from './rst/grammar.ts';
import { rstInline } from './rst/plain-text.ts';
import { checkBlockCount, checkEntryLength } from './size-limits.ts';
import { markLabelParagraphs, unfoldLabelItems } from './unmarked-labels.ts';

const SYNTAXES: Readonly<Record<Exclude<Format, 'yaml'>, Syntax>> = {
  markdown: { grammar: markdownGrammar, inline: markdownInline },
  rst: { grammar: rstGrammar, inline: rstInline },
  text: { grammar: textGrammar, inline: textInline },
};

export interface Document {
  lines: string[];
  blocks: Block[];
  /** The blocks that are release headings. */
  releases: Candidate[];
  /** The menus below a pasted page. */
  footer: Block[];
  inline: Inline;
  warnings: Warning[];
  ancestor?: string;
  isFragment?: boolean;
}

export function readDocument(text: string, format: Format, options: { config?: string; name?: string } = {}): Document {
  const lines = text.split('\n');
  if (format === 'yaml') {
    const warnings: Warning[] = [];
    const { blocks: parts, ...rest } = yamlOutline(text, warnings, options);
    const blocks = joinLiterals(parts);
    const inline = rstInline('');
    const releases = releaseHeadings(blocks, inline);
    return { ...rest, lines, blocks, releases, footer: [], inline, warnings };
  }

  const syntax = SYNTAXES[format];
  const inline = syntax.inline(text);
  const end = footerStart(lines);
  const body = end < lines.length ? lines.slice(0, end) : lines;
  const footer = innerOutline(lines.slice(body.length), body.length, syntax);
  const read = (only?: 'dated'): Document => {
    const warnings: Warning[] = [];
    const grammar = withBareHeadings(syntax.grammar(body, warnings), body, only);
    const written = outline(body, grammar);
    const parts = format === 'markdown' ? splitJoinedHeadings(written, syntax, warnings) : written;
    const blocks = joinLiterals(unfoldLabelItems(unfoldChangeTables(parts), syntax, inline));
    markLabelParagraphs(blocks, inline);
    return { lines, blocks, releases: releaseHeadings(blocks, inline), footer, inline, warnings };
  };
  const marked = read('dated');
  return marked.releases.some(({ block, type }) => type !== 'unreleased' && block.level < BARE_VERSION_LEVEL)
    ? marked
    : read();
}

/** Code or a table belongs to the entry that leads up to it. Works in place. */
function joinLiterals(blocks: Block[]): Block[] {
  checkBlockCount(blocks.length);
  let joined = 0;
  let previous: Block | undefined;
  for (const block of blocks) {
    if (block.type === 'literal' && previous && previous.type !== 'heading' && !pureLabelOf(previous.source)) {
      previous.source += `\n\n${block.source}`;
      previous.endLine = block.endLine;
    } else {
      previous = blocks[joined++] = block;
    }
    checkEntryLength(previous.source);
  }
  blocks.length = joined;
  return blocks;
}
