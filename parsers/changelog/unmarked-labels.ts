/** Section labels that are written as paragraphs or list items, made into the headings that they stand for. */

import { isRisky } from '../kinds.ts';
import { labelOf, pureLabelOf } from './labels.ts';
import { innerOutline, LABEL_LEVEL, type Block, type Inline, type Syntax } from './outline.ts';

const SUBLABEL_LEVEL = LABEL_LEVEL + 1;
const ITEM_LABEL_LEVEL = LABEL_LEVEL + 2;
const LONGEST_LABEL = 70;
const SENTENCE = /\b(?:following|is|are|was|were|has|have|we|you)\b/i;

/** `* Bugfixes:` with a list under it is a section, where `* Printing` with a list under it is one entry. */
export function unfoldLabelItems(blocks: readonly Block[], syntax: Syntax, inline: Inline): Block[] {
  const unfolded: Block[] = [];
  for (const block of blocks) {
    const title = block.type === 'item' && block.endLine > block.line ? labelLineOf(block, inline) : undefined;
    const inner = title ? innerOutline(block.source.split('\n').slice(1), block.line, syntax) : undefined;
    if (!title || inner?.[0]?.type !== 'item' || inner.some(({ type }) => type === 'heading')) {
      unfolded.push(block);
      continue;
    }
    const { line, endLine: reach } = block;
    unfolded.push({ type: 'heading', line, endLine: line, source: title, level: ITEM_LABEL_LEVEL, reach });
    for (const child of inner) unfolded.push(child);
  }
  return unfolded;
}

function labelLineOf({ source }: Block, inline: Inline): string | undefined {
  const [first = ''] = source.split('\n', 1);
  // `**deps:**` is the scope of the commits under it.
  if (first.length > LONGEST_LABEL || /^\*\*[a-z-]+:\*\*|`/.test(first)) return undefined;
  return pureLabelOf(inline.plainText(first)) && first;
}

/** Makes headings, in place, of the paragraphs that serve as such: `BUG FIXES:`, `**Fixed bugs:**`, `Add`. */
export function markLabelParagraphs(blocks: readonly Block[], inline: Inline): void {
  /** The last label had another title right below it, as "New Plugins" has "Lookup". */
  let hasSublabels = false;
  let isUnderRisk = false;
  blocks.forEach((block, index) => {
    if (block.type === 'heading') hasSublabels = isUnderRisk = false;
    if (block.type !== 'paragraph' || block.line !== block.endLine || block.source.length > LONGEST_LABEL) return;
    const text = inline.plainText(block.source);
    const opensList = blocks[index + 1]?.type === 'item';
    if (!isLabel(block.source.trim(), text, opensList) && !(opensList && isOtherTitle(text, isUnderRisk))) return;
    isUnderRisk = isRisky(labelOf(text)?.kind ?? 'note');
    hasSublabels = !pureLabelOf(text) && (hasSublabels || blocks[index - 1]?.level === LABEL_LEVEL);
    block.type = 'heading';
    block.level = hasSublabels ? SUBLABEL_LEVEL : LABEL_LEVEL;
  });
}

/** `Core Grammars:` ends the label above it. To end a risky one, it must look even more like a title. */
function isOtherTitle(text: string, isUnderRisk: boolean): boolean {
  if (SENTENCE.test(text) || /\b(?:examples?|before|after|instead|usage|see|use|includ\w+)\b/i.test(text)) return false;
  return (isUnderRisk ? /^[A-Z]\w+(?: [A-Z&]\w*){0,2}:$/ : /^[A-Z]\w+(?: [\w&]+){0,2}:$/).test(text);
}

function isLabel(source: string, text: string, opensList: boolean): boolean {
  if (/[.!]$|^>|\]\(|>`_/.test(source)) return false;
  const isLowerCase = /^\p{Ll}/u.test(text);
  if (pureLabelOf(text)) return opensList || !isLowerCase;
  const words = text.split(' ').length;
  const standsOut = /^(\*\*|__).*\1:?$/.test(source) || (/[A-Z]{3}/.test(text) && text === text.toUpperCase());
  if (standsOut) return words <= 6 && (opensList || text.endsWith(':'));
  if (!opensList || /\d\.\d|: /.test(text)) return false;
  if (isLowerCase) return /^\w+\.\w+$/.test(text);
  return text.endsWith(':') ? words <= 7 && labelOf(text) !== undefined && !SENTENCE.test(text) : words <= 3;
}
