/** A text of any format as a list of blocks, each of which becomes one heading or one entry. */

import type { Format, Warning } from '../model.ts';
import { yamlOutline } from './ansible-yaml.ts';
import { withBareHeadings } from './bare-headings.ts';
import { labelOf, pureLabelOf } from './labels.ts';
import { splitLines } from './lines.ts';
import { markdownGrammar } from './markdown-outline.ts';
import { markdownInline } from './markdown-text.ts';
import { BARE_VERSION_LEVEL, LABEL_LEVEL, outline, type Block, type Inline, type Syntax } from './outline.ts';
import { footerStart, textGrammar, textInline } from './pasted-text.ts';
import { releaseHeadings, type Candidate } from './releases.ts';
import { rstGrammar } from './rst-outline.ts';
import { rstInline } from './rst-text.ts';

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

/** `text` has been through `cleanText`. */
export function readDocument(text: string, format: Format, options: { config?: string; name?: string } = {}): Document {
  const lines = splitLines(text);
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
  const body = lines.slice(0, footerStart(lines));
  const footer = innerBlocks(lines.slice(body.length), body.length, syntax);
  const read = (only?: 'dated'): Document => {
    const warnings: Warning[] = [];
    const grammar = withBareHeadings(syntax.grammar(body, warnings), body, only);
    const blocks = findLabels(joinLiterals(unfoldLabelItems(outline(body, grammar), syntax, inline)), inline);
    return { lines, blocks, releases: releaseHeadings(blocks, inline), footer, inline, warnings };
  };
  const marked = read('dated');
  return marked.releases.some(({ block, sort }) => sort !== 'unreleased' && block.level < BARE_VERSION_LEVEL)
    ? marked
    : read();
}

function innerBlocks(lines: readonly string[], linesBefore: number, syntax: Syntax): Block[] {
  return outline(lines, syntax.grammar(lines, [])).map((block) => ({
    ...block,
    line: block.line + linesBefore,
    endLine: block.endLine + linesBefore,
  }));
}

/** `* Bugfixes:` with a list under it is a section, where `* Printing` with a list under it is one entry. */
function unfoldLabelItems(blocks: readonly Block[], syntax: Syntax, inline: Inline): Block[] {
  const unfolded: Block[] = [];
  for (const block of blocks) {
    const firstLineEnd = block.type === 'item' ? block.source.indexOf('\n') : -1;
    const title = firstLineEnd > 0 && firstLineEnd < 60 ? block.source.slice(0, firstLineEnd) : '';
    // `* **deps:**` is the scope of the commits under it.
    const isLabel = title !== '' && !/^\*\*[a-z-]+:\*\*|`/.test(title) && pureLabelOf(inline.plainText(title));
    const inner = isLabel ? innerBlocks(block.source.split('\n').slice(1), block.line, syntax) : [];
    if (inner[0]?.type !== 'item' || inner.some(({ type }) => type === 'heading')) {
      unfolded.push(block);
      continue;
    }
    unfolded.push({
      ...block,
      type: 'heading',
      endLine: block.line,
      source: title,
      level: LABEL_LEVEL + 1,
      reach: block.endLine,
    });
    for (const child of inner) unfolded.push(child);
  }
  return unfolded;
}

/** Code or a table belongs to the entry that leads up to it. */
function joinLiterals(blocks: readonly Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const previous = joined.at(-1);
    if (block.type === 'literal' && previous && previous.type !== 'heading' && !pureLabelOf(previous.source)) {
      previous.source += `\n\n${block.source}`;
      previous.endLine = block.endLine;
    } else {
      joined.push(block);
    }
  }
  return joined;
}

const LONGEST_LABEL_PARAGRAPH = 70;

/** Makes headings of the paragraphs that serve as such: `BUG FIXES:`, `**Fixed bugs:**`, `Add`. */
function findLabels(blocks: Block[], inline: Inline): Block[] {
  blocks.forEach((block, index) => {
    if (block.type !== 'paragraph' || block.line !== block.endLine || block.source.length > LONGEST_LABEL_PARAGRAPH)
      return;
    if (isLabel(block.source, inline.plainText(block.source), blocks[index + 1])) {
      block.type = 'heading';
      block.level = LABEL_LEVEL;
    }
  });
  return blocks;
}

function isLabel(source: string, text: string, next: Block | undefined): boolean {
  if (/[.!]$|^>|\]\(|>`_/.test(source.trim())) return false;
  const opensList = next?.type === 'item';
  if (pureLabelOf(text)) return opensList || /^\P{Ll}/u.test(text);
  const words = text.split(' ').length;
  const standsOut = /^(\*\*|__).*\1:?$/.test(source.trim()) || (/[A-Z]{3}/.test(text) && text === text.toUpperCase());
  if (standsOut) return words <= 6 && (opensList || text.endsWith(':'));
  if (!opensList || !/^\P{Ll}/u.test(text) || /\d\.\d|: /.test(text)) return false;
  return text.endsWith(':') ? words <= 5 && labelOf(text) !== undefined && !/\bfollowing\b/.test(text) : words <= 3;
}
