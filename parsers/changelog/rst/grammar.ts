import type { Warning } from '../../model.ts';
import { dedent, indentOf, nextNonBlank } from '../lines.ts';
import { blockAt, bulletWidth, type Block, type Grammar } from '../outline.ts';
import { sphinxChangelogBlock } from './sphinx-changelog.ts';

const ADORNMENT = /^(?:={2,}|-{2,}|~{2,}|\^{2,}|"{2,}|'{2,}|\*{2,}|\+{2,}|#{2,}|_{3,}|`{3,}|\.{4,}|:{3,})[ \t]*$/;
const JOINED_UNDERLINE = /^(v?\d+\.\d.{0,40}?)([=~^-])\2{3,}$/;
const EXPLICIT = /^[ \t]*(?:\.\.(?:[ \t]|$)|__ \S)/;
const DIRECTIVE = /^[ \t]*\.\. +([\w:-]+?) ?::(?: |$)/;
const FOOTNOTE = /^[ \t]*\.\. +\[/;
const TABLE_BORDER = /^[ \t]*(?:\+[-=][-=+]+|=+ +=[= ]*)[ \t]*$/;
/** Directives that put no words of the author's on the page. */
const SILENT =
  /^(?:contents|toctree|include|(?:current)?module|py:\w+|highlight|default-role|role|index|meta|raw|image|only|towncrier[\w-]*|changelog_imports|sectnum|tabularcolumns|rst-class)$/;
const CODE = /^(?:code|code-block|sourcecode|parsed-literal|[\w-]*table)$/;

export function rstGrammar(lines: readonly string[], warnings: Warning[]): Grammar {
  const at = (index: number): string => lines[index] ?? '';
  const sourceOf = (start: number, end: number): string =>
    dedent(lines.slice(start, end), indentOf(at(start))).join('\n');
  /** A style's level is its place in the order in which styles first appear. */
  const styles: string[] = [];
  const levelOf = (style: string): number => styles.indexOf(style) + 1 || styles.push(style);
  let lostIndentation = false;

  const isUnderlined = (index: number): boolean => {
    const title = at(index);
    if (!ADORNMENT.test(at(index + 1)) || ADORNMENT.test(title) || EXPLICIT.test(title)) return false;
    return indentOf(title) >= 0 && indentOf(title) < 2 && !/^[-*+] /.test(title);
  };
  const isOverlined = (index: number): boolean =>
    ADORNMENT.test(at(index)) &&
    at(index + 2)[0] === at(index)[0] &&
    ADORNMENT.test(at(index + 2)) &&
    /\w/.test(at(index + 1));

  const heading = (index: number): Block | undefined => {
    const overlined = isOverlined(index);
    if (!overlined && !isUnderlined(index)) return undefined;
    const titleIndex = overlined ? index + 1 : index;
    const style = at(titleIndex + 1).slice(0, overlined ? 2 : 1);
    return blockAt('heading', index, titleIndex + 2, at(titleIndex).trim(), levelOf(style));
  };

  /** `v1.2.0======` has lost the line break before its underline. */
  const joinedHeading = (index: number): Block | undefined => {
    const [, title, style = ''] = JOINED_UNDERLINE.exec(at(index)) ?? [];
    return title ? blockAt('heading', index, index + 1, title, levelOf(style)) : undefined;
  };

  const indentedEnd = (start: number): number => {
    const margin = indentOf(at(start));
    let end = start + 1;
    for (let index = nextNonBlank(lines, end); indentOf(at(index)) > margin; index = nextNonBlank(lines, end))
      end = index + 1;
    return end;
  };

  /** A directive, a footnote, a link target or a comment. */
  const explicit = (index: number): Block | undefined => {
    if (!EXPLICIT.test(at(index))) return undefined;
    const name = DIRECTIVE.exec(at(index))?.[1];
    // A target or an empty comment has no body past a blank line, so a list that is indented below it is content.
    const isOneLine = /^\s*\.\.(?: _.*)?\s*$/.test(at(index)) && indentOf(at(index + 1)) < 0;
    const end = isOneLine ? index + 1 : indentedEnd(index);
    const change = name && sphinxChangelogBlock(name, lines, index, end);
    if (change) return change;
    if (name ? SILENT.test(name) : !FOOTNOTE.test(at(index))) return blockAt('markup', index, end);
    return blockAt(name && CODE.test(name) ? 'literal' : 'paragraph', index, end, sourceOf(index, end));
  };

  const table = (index: number): Block | undefined => {
    if (!TABLE_BORDER.test(at(index))) return undefined;
    let end = index + 1;
    while (indentOf(at(end)) >= 0) end++;
    return blockAt('literal', index, end, sourceOf(index, end));
  };

  const transition = (index: number): Block | undefined =>
    ADORNMENT.test(at(index)) ? blockAt('markup', index, index + 1) : undefined;

  /** What is indented under a paragraph that ends in `::`. */
  const literal = (index: number): Block | undefined => {
    const margin = indentOf(at(index));
    if (margin === 0) return undefined;
    let above = index - 1;
    while (above > 0 && indentOf(at(above)) < 0) above--;
    if (!at(above).trimEnd().endsWith('::') || indentOf(at(above)) >= margin) return undefined;
    const end = indentedEnd(above);
    return blockAt('literal', index, end, lines.slice(index, end).join('\n'));
  };

  const warnOfBrokenMarkup = ({ type, line, endLine, source }: Block): void => {
    if (source.includes('``') && source.split(/`{2,}/).length % 2 === 0 && !source.includes('::')) {
      warnings.push({ message: 'A ``literal`` is never closed.', line });
    }
    if (ADORNMENT.test(at(endLine)) && /\d\.\d/.test(at(endLine - 1).slice(-at(endLine).length))) {
      warnings.push({
        message: 'A version heading seems to be joined to the entry above it.',
        line: endLine,
        hidesEntries: true,
      });
    }
    if (endLine === line || indentOf(at(line)) < 0 || bulletWidth(at(line)) > 0 || /^[|:]/.test(source)) return;
    const expected = type === 'item' ? bulletWidth(at(line - 1)) : indentOf(at(line - 1));
    const found = indentOf(at(line));
    // A page that was copied from a browser has lost it throughout: once is enough to say so.
    if (found >= expected || (found === 0 && lostIndentation)) return;
    lostIndentation ||= found === 0;
    warnings.push({ message: 'A wrapped line is not indented like its entry, and was joined to it.', line: line + 1 });
  };

  return {
    ownBlock: (index) =>
      heading(index) ?? joinedHeading(index) ?? explicit(index) ?? table(index) ?? transition(index) ?? literal(index),
    interrupts: (index) =>
      isUnderlined(index) || JOINED_UNDERLINE.test(at(index)) || ADORNMENT.test(at(index)) || EXPLICIT.test(at(index)),
    finish: warnOfBrokenMarkup,
  };
}
