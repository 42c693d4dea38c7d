/** A Markdown block as plain text, and the link definitions that it needs. */

import { matchAt } from '../../patterns.ts';
import { linesWith, oneLine } from '../lines.ts';
import { inlineText, type InlineOptions } from './inline.ts';
import type { Inline } from '../outline.ts';

const DEFINITION = /^[ \t]{0,8}\[(?!\^)([^[\]\n]{1,200})\]:[ \t]*\S+(?:[ \t]+["'(].*)?[ \t]*$/gm;
const BRACKETED = /\[[^[\]]{1,200}\]/g;
const FENCE = /^[\s>]*(?:[-*+] +)?(`{3,}(?=[^`]*$)|~{3,})/;
/** Quote marks, bullets and heading marks. */
const LINE_MARK = /[ \t]*(?:>(?!=)|(?:[-*+•]|\d{1,3}[.)]|#{1,6})(?:[ \t]|$))/y;
const STARTS_WITH_MARK = /^(?:[>#|~]|[-*+] |\d+[.)] |```)/;
/** A line that does not start as those of a wrapped sentence do. */
const NOT_RUNNING_TEXT = /(?:^|\n)(?![a-zA-Z(]|`[^`]|\*\*\w|\[[^[\]]{0,200}\]\()/;
const RULE = /^[\s|:=_*-]*$/;

export function markdownInline(text: string): Inline {
  const definitions = new Map<string, string>();
  for (const line of linesWith(']:', text)) {
    const label = matchAt(DEFINITION, line, 0)?.[1];
    if (label && !definitions.has(keyOf(label))) definitions.set(keyOf(label), line.trim());
  }
  const isDefined = (label: string): boolean => definitions.size > 0 && definitions.has(keyOf(label));
  const options: InlineOptions = { isDefined, codeMark: '' };

  return {
    plainText: (source) => oneLine(mayHoldBlocks(source) ? blockText(source, options) : inlineText(source, options)),
    withDefinitions(source) {
      if (definitions.size === 0 || !source.includes('[')) return source;
      const used = (source.match(BRACKETED) ?? [])
        .map((label) => definitions.get(keyOf(label.slice(1, -1))))
        .filter(Boolean);
      return used.length > 0 ? `${source}\n\n${[...new Set(used)].join('\n')}` : source;
    },
  };
}

function mayHoldBlocks(source: string): boolean {
  return source.includes('\n') ? NOT_RUNNING_TEXT.test(source) : STARTS_WITH_MARK.test(source);
}

function keyOf(label: string): string {
  return oneLine(label).toLowerCase();
}

function blockText(source: string, options: InlineOptions): string {
  const parts: string[] = [];
  let paragraph: string[] = [];
  let fence: string | undefined;
  const endParagraph = (): void => {
    if (paragraph.length > 0) parts.push(inlineText(paragraph.join('\n'), options));
    paragraph = [];
  };

  const said = source.includes(']:') ? source.replace(DEFINITION, dropIfDefined(options.isDefined)) : source;
  for (const line of said.split('\n')) {
    const marks = FENCE.exec(line)?.[1];
    if (fence) {
      if (marks?.startsWith(fence)) fence = undefined;
      else parts.push(line);
    } else if (marks || RULE.test(line)) {
      endParagraph();
      fence = marks;
    } else {
      const start = contentStart(line);
      if (/[^\s>]/.test(line.slice(0, start))) endParagraph();
      const content = line.slice(start).trim();
      paragraph.push(content.startsWith('|') ? content.replace(/(?<!\\)\|/g, ' ') : content);
    }
  }
  endParagraph();
  return parts.join(' ');
}

function dropIfDefined(isDefined: (label: string) => boolean): (line: string, label: string) => string {
  return (line, label) => (isDefined(label) && /[/#]/.test(line.slice(label.length + 3)) ? '' : line);
}

function contentStart(line: string): number {
  let start = 0;
  for (LINE_MARK.lastIndex = 0; LINE_MARK.test(line);) start = LINE_MARK.lastIndex;
  return start;
}
