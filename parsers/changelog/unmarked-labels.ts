/** Section labels that are written as paragraphs or list items, made into the headings that they stand for. */

import { isRisky } from '../kinds.ts';
import { isUnmistakableLabel, labelOf, pureLabelOf } from './labels.ts';
import {
  blockAt,
  innerOutline,
  LABEL_LEVEL,
  replaceBlocks,
  textOf,
  type Block,
  type Inline,
  type Syntax,
} from './outline.ts';

const SUBLABEL_LEVEL = LABEL_LEVEL + 1;
const ITEM_LABEL_LEVEL = LABEL_LEVEL + 2;
const LONGEST_LABEL = 70;
const SENTENCE = /\b(?:following|is|are|was|were|has|have|we|you)\b/i;
/** Sentences that say what kind of list follows. Each captures the words that may be a label. */
const ANNOUNCEMENTS = [
  /\b(fix(?:e[sd])?) the following \w+:$/i,
  /^the following (?:\w+ ){0,2}(?:are|were|have been) (?:now )?(\w+):$/i,
  /\b(?:following(?: are)?|these|some|several|a few) ([\w -]+):$/i,
  /^([\w -]+?) (?:in|since) v?\d.*:$/i,
];

/** `* Bugfixes:` with a list under it is a section, where `* Printing` with a list under it is one entry. */
export function unfoldLabelItems(blocks: Block[], syntax: Syntax, inline: Inline): Block[] {
  return replaceBlocks(blocks, (item) => {
    const title = item.type === 'item' && item.endLine > item.line && labelLineOf(item, inline);
    const inner = title ? innerOutline(item.source.split('\n').slice(1), item.line, syntax) : undefined;
    if (!title || inner?.[0]?.type !== 'item' || inner.some(({ type }) => type === 'heading')) return undefined;
    const heading = blockAt('heading', item.line - 1, item.line, title, ITEM_LABEL_LEVEL);
    heading.scopeEnd = item.endLine;
    return [heading, ...inner];
  });
}

function labelLineOf({ source }: Block, inline: Inline): string | undefined {
  const first = source.slice(0, source.indexOf('\n'));
  // `**deps:**` is the scope of the commits under it.
  if (first.length > LONGEST_LABEL || /^\*\*[a-z-]+:\*\*|`/.test(first)) return undefined;
  return pureLabelOf(inline.plainText(first)) && first;
}

/** Makes headings, in place, of the paragraphs that serve as such: `BUG FIXES:`, `**Fixed bugs:**`, `Add`. */
export function markLabelParagraphs(blocks: readonly Block[], inline: Inline): void {
  /** The last label had another title right below it, as "New Plugins" has "Lookup". */
  let hasSublabels = false;
  let isUnderRisk = false;
  let titleAbove = '';
  blocks.forEach((block, index) => {
    if (block.type === 'heading') {
      hasSublabels = isUnderRisk = false;
      titleAbove = block.source;
    }
    if (block.line !== block.endLine || block.source.length > LONGEST_LABEL) return;
    const opensList = blocks[index + 1]?.type === 'item';
    if (block.type !== 'paragraph' && !(opensList && isBulletedLabel(block))) return;
    const text = textOf(block, inline);
    if (!isLabel(block.source.trim(), text, opensList) && !(opensList && isOtherTitle(text, isUnderRisk))) {
      if (opensList && announcesKind(text) && !labelOf(titleAbove)) headList(block, blocks, index + 1);
      return;
    }
    titleAbove = text;
    isUnderRisk = isRisky(labelOf(text)?.kind ?? 'note');
    hasSublabels = !pureLabelOf(text) && (hasSublabels || blocks[index - 1]?.level === LABEL_LEVEL);
    block.type = 'heading';
    block.level = hasSublabels ? SUBLABEL_LEVEL : LABEL_LEVEL;
  });
}

/** `* BUG FIXES:`, with its entries beside it in the list. */
function isBulletedLabel({ type, source }: Block): boolean {
  return type === 'item' && source.endsWith(':') && source === source.toUpperCase() && isUnmistakableLabel(source);
}

/** "This release has the following breaking changes:", "New features in 1.5:" */
function announcesKind(text: string): boolean {
  const phrase = ANNOUNCEMENTS.map((sentence) => sentence.exec(text)?.[1]).find(Boolean);
  const label = phrase && !/\b(?:no|not|without)\b/i.test(text) ? pureLabelOf(phrase) : undefined;
  return label !== undefined && label.scope !== 'wrapper' && label.kind === labelOf(text)?.kind;
}

/** Makes a heading that applies to the one list that begins at `start`. */
function headList(heading: Block, blocks: readonly Block[], start: number): void {
  let last = start;
  while (blocks[last + 1]?.type === 'item') last++;
  Object.assign(heading, { type: 'heading', level: LABEL_LEVEL, scopeEnd: blocks[last]?.endLine });
}

/** `Core Grammars:` ends the label above it. To end a risky one, it must look even more like a title. */
function isOtherTitle(text: string, isUnderRisk: boolean): boolean {
  if (SENTENCE.test(text) || /\b(?:examples?|before|after|instead|usage|see|use|includ\w+)\b/i.test(text)) return false;
  const title = text.replace(/^\p{Extended_Pictographic}\W*/u, '');
  return (isUnderRisk ? /^[A-Z]\w+(?: [A-Z&]\w*){0,2}:$/ : /^[A-Z]\w+(?: [\w&]+){0,2}:$/).test(title);
}

function isLabel(source: string, text: string, opensList: boolean): boolean {
  if (!opensList && !text.endsWith(':') && !pureLabelOf(text)) return false;
  if (/[a-z]\.$|^>|\]\(|>`_/.test(source)) return false;
  if (opensList && pureLabelOf(text)) return true;
  if (/[.!]$/.test(source)) return false;
  const isLowerCase = /^\p{Ll}/u.test(text);
  if (pureLabelOf(text)) return !isLowerCase;
  // "Server - Breaking Changes"
  if (opensList && !isLowerCase && pureLabelOf(/^(?:\S+ ){1,3}[-–—] (.+)/.exec(text)?.[1] ?? '')) return true;
  const words = text.split(' ').length;
  const standsOut = /^(\*\*|__).*\1:?$/.test(source) || (/[A-Z]{3}/.test(text) && text === text.toUpperCase());
  if (standsOut) return words <= 6 && (opensList || text.endsWith(':'));
  if (!opensList || /\d\.\d|: /.test(text)) return false;
  if (isLowerCase) return /^\w+\.\w+$/.test(text);
  return text.endsWith(':') ? words <= 7 && labelOf(text) !== undefined && !SENTENCE.test(text) : words <= 3;
}
