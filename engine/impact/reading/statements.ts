/** An entry as sentences, in which every name that its author marked as code stands in single backticks. */

import { inlineText as markdownText } from '../../../parsers/changelog/markdown/inline.ts';
import { inlineText as rstText } from '../../../parsers/changelog/rst/plain-text.ts';
import type { Markup } from '../../../parsers/model.ts';

export interface Statement {
  text: string;
  /** It opens a heading, a paragraph or a list item. */
  opens?: 'heading' | 'paragraph' | 'item';
  /** For a list item: the sentences that introduce its list, nearest first. */
  leads: string[];
  /** It is an item inside another. */
  nested?: boolean;
}

interface Block {
  form: NonNullable<Statement['opens']>;
  indent: number;
  text: string;
}

/** Past these, a text is data rather than prose. */
const MAX_BLOCK_LENGTH = 5000;
const MAX_LEADS = 6;

const BULLET = /^(\s*)(?:[-*+•]|\d+[.)])\s+/;
/** Code comes first, so that it is passed over. Last is a second clause: "… is new, and `b` has been removed". */
const SENTENCE_END =
  /`[^`]*`|(?<!\b(?:e\.g|i\.e|etc|vs))[.;!](?= )|,? and(?= (?:the |a new \w+ )?`[^`]*`(?: \w+)? (?:has|is|was|will) )/g;
const VERB = /\b(?:now|has|is|are|was|were|will)\b/;

/** `heading` is the line above a topic's markup, as written. */
export function statementsOf(markup: Markup, heading?: string): Statement[] {
  const blocks = blocksOf(heading === undefined ? markup.text : `# ${heading.replace(/^#+ /, '')}\n${markup.text}`);
  const open: { block: Block; lead: string }[] = [];
  return blocks.flatMap((block) => {
    while (open.length > 0 && !introduces(open.at(-1)?.block ?? block, block)) open.pop();
    const leads =
      block.form === 'item'
        ? open
            .slice(-MAX_LEADS)
            .map(({ lead }) => lead)
            .reverse()
        : [];
    const words = withCodeMarks(block.text.slice(0, MAX_BLOCK_LENGTH), markup.format);
    const sentences = sentencesOf(balanced(withMarkedNames(words)));
    const nested = open.at(-1)?.block.form === 'item';
    open.push({ block, lead: sentences.at(-1) ?? '' });
    return sentences.map((text, index) =>
      index === 0 ? { text, opens: block.form, leads, nested } : { text, leads: [] },
    );
  });
}

function introduces(outer: Block, inner: Block): boolean {
  if (outer.form === 'heading') return inner.form !== 'heading';
  return inner.form === 'item' && (outer.form === 'paragraph' || outer.indent < inner.indent);
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let current: Block | undefined;
  let fenced = false;
  for (const line of text.split('\n')) {
    const isFence = /^\s*(?:```|~~~)[^`]*$/.test(line);
    if (isFence) fenced = !fenced;
    const bullet = BULLET.exec(line);
    if (fenced || isFence || !/\w/.test(line) || /^\[[^\]]*\]: /.test(line)) {
      current = undefined;
    } else if (/^#+ /.test(line)) {
      blocks.push({ form: 'heading', indent: -1, text: line.replace(/^#+ /, '') });
      current = undefined;
    } else if (current && !bullet) {
      current.text += ` ${line.trim()}`;
    } else {
      const content = line.slice(bullet?.[0].length).trim();
      current = { form: bullet ? 'item' : 'paragraph', indent: bullet?.[1]?.length ?? -1, text: content };
      blocks.push(current);
    }
  }
  return blocks;
}

/** Plain text with code in backticks. */
function withCodeMarks(source: string, format: Markup['format']): string {
  const text =
    format === 'rst'
      ? rstText(source, new Map(), '`')
      : markdownText(source, { isDefined: () => false, codeMark: '`' });
  // What is left of a mistyped ``name`.
  return text.replaceAll('``', '`');
}

/** Drops addresses and issue numbers, and puts in backticks the names that are marked otherwise: `O(name)`, "name". */
function withMarkedNames(text: string): string {
  return text
    .replace(/`https?:\/\/[^\s`]*`|<?https?:\/\/[^\s)`"]*|\b[A-Z]+#\d+|#\d+|\[GH-\d+\]/g, '')
    .replace(/`(?=[\w.]*_)[\w.]+(?:, [\w.]+){1,50}`/g, (list) => list.replaceAll(', ', '`, `'))
    .replace(/`(Required|Optional|Computed|ForceNew)`/g, '$1')
    .replace(/\b(?:[CIMOV]|RV)\(([^()]*)\)/g, '`$1`')
    .replace(
      /(`[^`]*`)|(?<![\w=])["']([\w.]+)["'](?!\w)/g,
      (_, code?: string, quoted?: string) => code ?? `\`${quoted}\``,
    )
    .replace(/\s+/g, ' ')
    .replace(/ ?\([ ,]*\)/g, '');
}

/** With one backtick missing, the words between names would be taken for the names. */
function balanced(text: string): string {
  return text.split('`').length % 2 === 1 ? text : text.replaceAll('`', '');
}

function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: found, index } of text.matchAll(SENTENCE_END)) {
    if (found.startsWith('`') || (found.endsWith('and') && !VERB.test(text.slice(start, index)))) continue;
    sentences.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...sentences, text.slice(start)]
    .map((each) => each.trim().replace(/ ?\.$/, ''))
    .filter((each) => /\w/.test(each));
}
