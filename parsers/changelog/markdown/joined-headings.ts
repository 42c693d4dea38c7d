/** Headings that lost a line break, as in a bad merge: `- Last entry.## 1.2.0`, `## 1.2.0### Removed`. */

import type { Warning } from '../../model.ts';
import { blockAt, innerOutline, replaceBlocks, type Block, type Syntax } from '../outline.ts';
import { readVersionHeading } from '../version-heading.ts';

/** After text on the same line. With one `#`, it may be a comment in a command. */
const VERSION_AFTER_TEXT = /(?<=[^\s#] ?)#{2,6} ?(\[?v?\d+\.\d.{0,300})$|(?<=[.)])# (\[?v?\d+\.\d.{0,300})$/m;
const SECTION_AFTER_VERSION = /(?<=\d\.\d.{0,300}[^#]|\d\.\d)#{2,6} \S|(?<=\d\.\d{1,9})[A-Z][A-Za-z ]{4,40}:$/;
/** A block with more is no accident. */
const MOST_SPLITS = 5;

/** Cuts each such block in two, with a warning. Both parts have the line that they share. */
export function splitJoinedHeadings(blocks: Block[], syntax: Syntax, warnings: Warning[], depth: number = 0): Block[] {
  if (depth === MOST_SPLITS) return blocks;
  return replaceBlocks(blocks, (block) => {
    const at = joinIn(block);
    if (at <= 0) return undefined;
    const before = block.source.slice(0, at);
    const line = block.line + before.split('\n').length - 1;
    warnings.push({ message: 'A heading is not on a line of its own, and was read as if it were.', line });
    const rest = innerOutline(block.source.slice(at).split('\n'), line - 1, syntax);
    const first = blockAt(block.type, block.line - 1, line, before.trimEnd(), block.level);
    return [first, ...splitJoinedHeadings(rest, syntax, warnings, depth + 1)];
  });
}

/** Where the joined part begins in a block's source, or -1. */
function joinIn({ type, source }: Block): number {
  const hasMarks = source.includes('##') || source.includes('# ');
  if (type === 'literal' || !(hasMarks || (type === 'heading' && source.endsWith(':')))) return -1;
  const version = VERSION_AFTER_TEXT.exec(source);
  const title = (version?.[1] ?? version?.[2])?.replace(/\]\(\S*\)|#{2,6} .*/g, '');
  const isVersion = title !== undefined && readVersionHeading(title)?.title === '';
  const at = version && isVersion ? version.index : type === 'heading' ? source.search(SECTION_AFTER_VERSION) : -1;
  const isInCode = at > 0 && source.slice(0, at).split(/`+|~{3,}/).length % 2 === 0;
  return isInCode ? -1 : at;
}
