/** The one pass over lines that every text format shares. A format adds its own rules; lists and paragraphs are here. */

import type { Kind, Warning } from '../model.ts';
import { endOfMatch } from '../patterns.ts';
import { isLabelLine, isUnmistakableLabel } from './labels.ts';
import { dedent, indentOf, nextNonBlank } from './lines.ts';
import { checkBlockCount } from './size-limits.ts';

export interface Block {
  /** A `literal` is code or a table. `markup` says nothing to a reader: a comment, a rule, a link definition. */
  type: 'heading' | 'item' | 'paragraph' | 'literal' | 'markup';
  /** First and last line, counted from 1. */
  line: number;
  endLine: number;
  /** Free of bullet, heading marks and indentation. */
  source: string;
  /** Kept by `textOf`. */
  text?: string;
  /** A heading's depth, from 1. */
  level: number;
  /** Set where the format declares a section's kind apart from its title. */
  kind?: Kind;
  /** For a label that was a list item: the last line that it applies to. */
  scopeEnd?: number;
}

/** The level of a heading that has no marks: a version alone on its line. */
export const BARE_VERSION_LEVEL = 50;
/** The level of a label that is written as a paragraph or a list item. */
export const LABEL_LEVEL = 100;

/** A format's rules, made for one document. */
export interface Grammar {
  /** Reads the block that starts at a line, unless that is a list item or a paragraph. */
  ownBlock(index: number): Block | undefined;
  /** Whether this line starts a block even with no blank line before it. */
  interrupts(index: number): boolean;
  /** The index after a stretch that starts here and whose lines mean nothing by themselves, as fenced code. */
  skipVerbatim?(index: number): number | undefined;
  /** Whether a line at the margin goes on with the paragraph above it. It does, unless this says otherwise. */
  continuesParagraph?(index: number): boolean;
  /** Runs last on a list item or a paragraph: may warn of broken markup, or change the block's type. */
  finish?(block: Block): void;
}

/** What a text format has to provide. */
export interface Syntax {
  grammar(lines: readonly string[], warnings: Warning[]): Grammar;
  /** Reads the document's link definitions, and gives the functions that depend on them. */
  inline(text: string): Inline;
}

export interface Inline {
  /** A block's source as plain text on one line. */
  plainText(source: string): string;
  /** A block's source with the link definitions that it uses appended. */
  withDefinitions(source: string): string;
}

const BULLET = /[ \t]*(?:[-*+](?:[ \t]+|$)|o[ \t]+(?=[A-Za-z[])|[•◦▪▫‣⁃●○■·–][ \t]*|(?:\d{1,3}[.)]|#\.)[ \t]+)/y;

/** What opens each line of a list that has no bullets: `#12: `, `fix: `, `feat(lid)!: `. */
const TAG = /^ *(?:(#\d+):? +|[a-z]{2,10}(?:\([\w ,./-]{1,40}\))?!?: \S+ )\S/;

/** In the plural, as `NOTE:` or `EXAMPLE:` goes on with the entry above it. */
const TITLE_IN_CAPITALS = /^(?!EXAMPLES|DETAILS)(?:[A-Z&]+ ){0,3}[A-Z]{3,}S:\s*$/;
const SENTENCE_END = /[.)\]`]\s*$/;

/** The length of a list item's indentation, marker and gap. 0 for any other line. */
export function bulletWidth(line: string): number {
  return endOfMatch(BULLET, line);
}

/** `start` and `end` are line indexes; `end` is the one after the block. */
export function blockAt(
  type: Block['type'],
  start: number,
  end: number,
  source: string = '',
  level: number = 0,
): Block {
  return { type, line: start + 1, endLine: end, source, text: undefined, level };
}

/** For a block whose source no longer changes. */
export function textOf(block: Block, inline: Inline): string {
  return (block.text ??= inline.plainText(block.source));
}

export function outline(lines: readonly string[], grammar: Grammar): Block[] {
  const blocks: Block[] = [];
  for (let index = nextNonBlank(lines, 0); index < lines.length;) {
    const block = grammar.ownBlock(index) ?? readText(lines, index, grammar);
    if (block.type !== 'markup') checkBlockCount(blocks.push(block));
    index = nextNonBlank(lines, block.endLine);
  }
  return blocks;
}

/** The outline of a part of a document, with the line numbers of the whole. */
export function innerOutline(lines: readonly string[], linesBefore: number, syntax: Syntax): Block[] {
  const blocks = outline(lines, syntax.grammar(lines, []));
  for (const block of blocks) {
    block.line += linesBefore;
    block.endLine += linesBefore;
  }
  return blocks;
}

/** Puts other blocks in the place of those for which `partsOf` gives any. */
export function replaceBlocks(blocks: Block[], partsOf: (block: Block) => Block[] | undefined): Block[] {
  let replaced: Block[] | undefined;
  blocks.forEach((block, index) => {
    const parts = partsOf(block);
    if (!parts) return void replaced?.push(block);
    replaced ??= blocks.slice(0, index);
    for (const part of parts) replaced.push(part);
  });
  return replaced ?? blocks;
}

function readText(lines: readonly string[], index: number, grammar: Grammar): Block {
  const width = bulletWidth(lines[index] ?? '');
  const block = width > 0 ? readItem(lines, index, width, grammar) : readParagraph(lines, index, grammar);
  grammar.finish?.(block);
  return block;
}

/** An item holds what is indented under it, and wrapped lines that lost their indentation. */
function readItem(lines: readonly string[], start: number, width: number, grammar: Grammar): Block {
  const first = lines[start] ?? '';
  const margin = indentOf(first);
  const isNumbered = width > 2 && /^\s*\d/.test(first);
  let end = grammar.skipVerbatim?.(start) ?? start + 1;
  for (let index = nextNonBlank(lines, end); index < lines.length; index = nextNonBlank(lines, end)) {
    const line = lines[index] ?? '';
    const depth = indentOf(line) - margin;
    if (depth < 1 || (depth === 1 && !nestsByOneColumn(first, line))) {
      if (startsItem(line, index === end && depth === 0 && !isNumbered)) break;
      if (depth <= 0 && index > end) break;
      if (grammar.interrupts(index) || standsAsLabel(lines, index)) break;
    } else if (index > end && isUnmistakableLabel(line)) {
      // The label is indented by mistake, if its list is not.
      const below = lines[nextNonBlank(lines, index + 1)] ?? '';
      if (bulletWidth(below) > 0 && indentOf(below) <= margin) break;
    }
    end = grammar.skipVerbatim?.(index) ?? index + 1;
  }
  const head = first.slice(width);
  const source = end === start + 1 ? head : [head, ...dedent(lines.slice(start + 1, end), width)].join('\n');
  return blockAt('item', start, end, source);
}

/** One column is a typo, unless the item announces a list and that list has another bullet. */
function nestsByOneColumn(item: string, line: string): boolean {
  return item.endsWith(':') && bulletWidth(line) > 0 && line.trimStart()[0] !== item.trimStart()[0];
}

function readParagraph(lines: readonly string[], start: number, grammar: Grammar): Block {
  const first = lines[start] ?? '';
  const tag = TAG.exec(first);
  const isSibling = (line: string = ''): boolean =>
    tag !== null && TAG.test(line) && (tag[1] !== undefined || indentOf(line) === indentOf(first));
  let end = start + 1;
  if (!standsAsLabel(lines, start) && !isUnmistakableLabel(lines[start] ?? '')) {
    for (; end < lines.length; end++) {
      const line = lines[end] ?? '';
      if (indentOf(line) < 0 || startsItem(line, true) || grammar.interrupts(end) || standsAsLabel(lines, end)) break;
      if (isSibling(line) || grammar.continuesParagraph?.(end) === false) break;
    }
  }
  const source = end === start + 1 ? first.trimStart() : dedent(lines.slice(start, end), indentOf(first)).join('\n');
  const isItem = tag?.[1] !== undefined || isSibling(lines[end]) || isSibling(lines[start - 1]);
  return blockAt(isItem ? 'item' : 'paragraph', start, end, source);
}

/** In running text only `1.` starts a numbered list: a wrapped sentence may well go on with "12. Then…". */
function startsItem(line: string, inRunningText: boolean): boolean {
  const width = bulletWidth(line);
  return width > 0 && !(width > 2 && inRunningText && /^\s*(?:[2-9]|\d\d)/.test(line));
}

/** `BUG FIXES:` above a list is a label even where the blank line before it is missing. So is `EXPERIMENTS:`. */
function standsAsLabel(lines: readonly string[], index: number): boolean {
  const line = lines[index] ?? '';
  const below = nextNonBlank(lines, index + 1);
  const next = lines[below] ?? '';
  const opensList = bulletWidth(next) > 0;
  if ((opensList || below > index + 1) && TITLE_IN_CAPITALS.test(line) && SENTENCE_END.test(lines[index - 1] ?? ''))
    return true;
  return (opensList || TAG.test(next)) && isLabelLine(line);
}
