import type { Warning } from '../../model.ts';
import { dedent, indentOf } from '../lines.ts';
import { fenceReader, isVersionHeading } from './fences.ts';
import { blockAt, bulletWidth, type Block, type Grammar } from '../outline.ts';
import { readVersionHeading } from '../version-heading.ts';

// `== 1.0` is how RDoc and AsciiDoc write a heading. `##1.0` lacks its space, but `#123` is an issue.
const HEADING =
  /^ {0,3}(?:(#{1,6})(?:[ \t]+|$|(?<=##)(?!#)|(?=\[?v?\d+\.\d|(?:Version|Release) v?\d))|(={1,6})[ \t]+(?=\S))/;
const HTML_HEADING = /^ {0,3}<h([1-6])\b[^<>]*>(.*)<\/h\1>/i;
const UNDERLINE = /^ {0,3}(?:={2,}|-{2,})[ \t]*$/;
const BREAK = /^ {0,3}(?:[-*_=][ \t]*){3,}$/;
const DEFINITION = /^ {0,3}\[(?!\^)[^[\]]+\]:[ \t]*(?:<?(?:[a-z]+:|[#./])\S*|\S+[./]\S+)(?:[ \t]+["'(].*)?[ \t]*$/i;
/** Kramdown's `{: #anchor}`. */
const ATTRIBUTES = /^\{:[^{}]*\}[ \t]*$/;
const MARKUP_LINE = new RegExp(`${BREAK.source}|${DEFINITION.source}|${ATTRIBUTES.source}`, 'i');
const TABLE_RULE = /^[ \t]*\|[ \t:]*-[ \t:|-]*$/;
const CONTENTS_LINE = /^\s*(?:[-*+] +)?(?:\[.*\]\(#[^()]*\)|<a href="#[^"]*">.*<\/a>)\s*$/;
/** No such line is longer, and the patterns above need not be run on a huge one. */
const LONGEST_MARKUP = 2000;

export function markdownGrammar(lines: readonly string[], warnings: Warning[]): Grammar {
  const at = (index: number): string => lines[index] ?? '';
  const isShort = (index: number): boolean => at(index).length < LONGEST_MARKUP;
  const fenceEnd = fenceReader(lines, warnings);
  let lastCommentEnd: number | undefined;

  const frontMatter = (index: number): Block | undefined => {
    if (at(index).trimEnd() !== '---' || !/^(?:#|[\w-]+:)/.test(at(1))) return undefined;
    const close = lines.findIndex((line, place) => place > 0 && line.trimEnd() === '---');
    const fields = lines.slice(1, close);
    const isYaml = fields.some((line) => /^[\w-]+:/.test(line)) && !fields.some(isVersionHeading);
    return close > 0 && isYaml ? blockAt('markup', index, close + 1) : undefined;
  };

  const markedHeading = (index: number): Block | undefined => {
    const marks = HEADING.exec(at(index));
    if (!marks) return undefined;
    const title = at(index).slice(marks[0].length).trim();
    const source = isShort(index) ? title.replace(/ [#=]+$/, '') : title;
    return blockAt('heading', index, index + 1, source, (marks[1] ?? marks[2] ?? '').length);
  };

  const underlinedHeading = (index: number): Block | undefined => {
    if (!UNDERLINE.test(at(index + 1)) || bulletWidth(at(index)) > 0 || indentOf(at(index)) > 3) return undefined;
    return blockAt('heading', index, index + 2, at(index).trim(), at(index + 1).includes('=') ? 1 : 2);
  };

  const htmlHeading = (index: number): Block | undefined => {
    const [, level, source] = (isShort(index) && HTML_HEADING.exec(at(index))) || [];
    return level ? blockAt('heading', index, index + 1, source, Number(level)) : undefined;
  };

  const fence = (index: number): Block | undefined => {
    const end = fenceEnd(index);
    if (end === undefined) return undefined;
    return blockAt('literal', index, end, dedent(lines.slice(index, end), indentOf(at(index))).join('\n'));
  };

  const table = (index: number): Block | undefined => {
    if (!TABLE_RULE.test(at(index + 1))) return undefined;
    let end = index + 2;
    while (at(end).trimStart().startsWith('|')) end++;
    return blockAt('literal', index, end, lines.slice(index, end).join('\n'));
  };

  const commentEnd = (index: number): number | undefined => {
    if (!at(index).trimStart().startsWith('<!--')) return undefined;
    lastCommentEnd ??= lines.findLastIndex((line) => line.includes('-->'));
    if (index > lastCommentEnd) {
      warnings.push({ message: 'A comment is never closed.', line: index + 1 });
      return undefined;
    }
    let close = index;
    while (!at(close).includes('-->')) close++;
    return close + 1;
  };

  const comment = (index: number): Block | undefined => {
    const end = commentEnd(index);
    if (end === undefined) return undefined;
    const hasTextAfter = !at(end - 1)
      .trimEnd()
      .endsWith('-->');
    return hasTextAfter
      ? blockAt('paragraph', index, end, lines.slice(index, end).join('\n'))
      : blockAt('markup', index, end);
  };

  const markupLine = (index: number): Block | undefined =>
    isShort(index) && MARKUP_LINE.test(at(index)) ? blockAt('markup', index, index + 1) : undefined;

  /** The first visible character rules out nearly every rule, and this runs for each block. */
  const markedBlock = (index: number): Block | undefined => {
    const line = at(index);
    switch (line[0] === ' ' || line[0] === '\t' ? line.trimStart()[0] : line[0]) {
      case '#':
        return markedHeading(index);
      case '=':
        return markupLine(index) ?? markedHeading(index);
      case '`':
      case '~':
        return fence(index);
      case '<':
        return comment(index) ?? htmlHeading(index);
      case '|':
        return table(index);
      case '[':
      case '{':
      case '-':
      case '*':
      case '_':
        return markupLine(index);
      default:
        return undefined;
    }
  };

  // In the middle of a paragraph, `---` under a line is more often a separator than an underline.
  const interruptsAsUnderlined = (index: number): boolean =>
    underlinedHeading(index) !== undefined &&
    (Math.abs(at(index + 1).length - at(index).length) < 3 || readVersionHeading(at(index))?.name === '');

  return {
    ownBlock: (index) =>
      (index === 0 ? frontMatter(index) : undefined) ?? markedBlock(index) ?? underlinedHeading(index),
    interrupts: (index) => markedBlock(index) !== undefined || interruptsAsUnderlined(index),
    skipVerbatim: (index) => fenceEnd(index) ?? commentEnd(index),
    finish(block) {
      if (block.type === 'item' && isContents(block.source)) block.type = 'markup';
    },
  };
}

/** A table of contents: nothing but links into the page. */
function isContents(source: string): boolean {
  if (source[0] === '[' ? !source.includes('](#') : source[0] !== '<' || !source.startsWith('<a ')) return false;
  return source.split('\n').every((line) => line.length < 500 && (line === '' || CONTENTS_LINE.test(line)));
}
