/** Text with no markup: a page copied from a browser, or a plain `NEWS` file. Its headings are bare lines. */

import { isLabelLine } from './labels.ts';
import { indentOf, oneLine } from './lines.ts';
import { blockAt, bulletWidth, type Block, type Grammar, type Inline } from './outline.ts';

const RULE = /^[ \t]*[-=_*~]{3,}[ \t]*$/;
/** Text is wrapped by hand at between these many columns. A browser gives each paragraph one line. */
const WRAPPED = { least: 55, most: 100 };

export function textGrammar(lines: readonly string[]): Grammar {
  const rule = (index: number): Block | undefined =>
    RULE.test(lines[index] ?? '') ? blockAt('markup', index, index + 1) : undefined;
  return {
    ownBlock: rule,
    interrupts: (index) => rule(index) !== undefined || isLabelLine(lines[index] ?? ''),
    continuesParagraph(index) {
      const above = lines[index - 1] ?? '';
      const isFull = above.length >= WRAPPED.least && above.length <= WRAPPED.most;
      return (
        (isFull && !/[.!?)]\s*$/.test(above)) || (indentOf(lines[index] ?? '') > indentOf(above) && !isLabelLine(above))
      );
    },
  };
}

export function textInline(): Inline {
  return {
    plainText: (source) =>
      oneLine(
        source
          .split('\n')
          .map((line, index) => (index > 0 ? line.slice(bulletWidth(line)) : line))
          .join(' '),
      ),
    withDefinitions: (source) => source,
  };
}

/** How the menus begin that code hosts put below a file. */
const SITE_FOOTER =
  /^(?:Reference in (?:a )?new issue\b|Powered by (?:Gitea|Forgejo)\b|Footer$|© \d{4} GitHub, Inc\.|You can.t perform that action at this time)/i;
const FOOTER_LINES = 40;

/** The index of the first line of a site's footer, or the number of lines. */
export function footerStart(lines: readonly string[]): number {
  const from = Math.max(0, lines.length - FOOTER_LINES);
  const found = lines.slice(from).findIndex((line) => SITE_FOOTER.test(line.trim()));
  const isFooter = found >= 0 && !lines.slice(from + found).some((line) => /^(?:#+ |[-=]{3})/.test(line));
  return isFooter ? from + found : lines.length;
}
