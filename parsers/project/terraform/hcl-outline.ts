/**
 * The text that tree-sitter is given. Its HCL grammar spends most of its time on indentation, comments and the
 * characters of plain values, which say nothing of a file's shape. Without them it takes about half as long.
 */

import type { Point } from 'web-tree-sitter';

export interface Outline {
  /** Has the same lines as the file. */
  text: string;
  /** Where a point of the outline is in the file. */
  offsetOf(point: Point): number;
  /** Whether the line is one attribute, whose value the outline leaves out. */
  isShortened(row: number): boolean;
}

/** Neither may hold what would end a block comment, or start an interpolation in a heredoc. */
const PLAIN_ATTRIBUTE = /^[\w-]+[ \t]*=[ \t]*(?:"[^"\\$%*]*"|[\w.]+)$/;
const PLAIN_COMMENT = /^#[^$%*]*$/;

export function outlineOf(file: string): Outline {
  const starts: number[] = [];
  const shortenedEnds = new Map<number, number>();
  let end = -1;
  const lines = file.split('\n').map((line, row) => {
    const content = line.trimStart();
    end += line.length + 1;
    starts.push(end - content.length);
    if (!PLAIN_ATTRIBUTE.test(content)) return PLAIN_COMMENT.test(content) ? '' : content;
    shortenedEnds.set(row, end);
    return 'a=0';
  });
  return {
    text: lines.join('\n'),
    offsetOf: ({ row, column }) =>
      (column > 0 ? shortenedEnds.get(row) : undefined) ?? (starts[row] ?? file.length) + column,
    isShortened: (row) => shortenedEnds.has(row),
  };
}

/** Terraform 0.11 allowed quoted argument names, and commas after arguments. Every point stays where it is. */
export function withoutOldSyntax(outline: Outline): Outline {
  const text = outline.text
    .replace(/^"[^"\n]*"(?=[ \t]*=)/gm, (key) => '_'.repeat(key.length))
    .replace(/^([\w-]+[ \t]*=.*),(?=[ \t]*$)/gm, '$1 ');
  return { ...outline, text };
}
