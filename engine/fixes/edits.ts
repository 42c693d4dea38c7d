/** Edits to a text. */

import { lineFinder } from '../../parsers/project/lines.ts';
import { rememberingFiles } from '../../parsers/remember.ts';
import type { TextEdit } from './remedy.ts';

export type Edit = Omit<TextEdit, 'file'>;

/** An edit that is given twice is made once. None may overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const distinct = new Map(edits.map((edit) => [`${edit.start} ${edit.end} ${edit.text}`, edit]));
  let edited = '';
  let position = 0;
  for (const edit of [...distinct.values()].sort(
    (a, b) => a.start - b.start || a.end - b.end || depthOf(b) - depthOf(a),
  )) {
    edited += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return edited + text.slice(position);
}

/** Of insertions at the end of one line, what goes on with that line comes first, and then the most indented. */
function depthOf({ text }: Edit): number {
  return /^[\r\n]+([ \t]*)/.exec(text)?.[1]?.length ?? Number.MAX_SAFE_INTEGER;
}

export function conflict(a: Edit, b: Edit): boolean {
  return a.start < b.end && b.start < a.end && (a.start !== b.start || a.end !== b.end || a.text !== b.text);
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

const positionsIn = rememberingFiles((written) => {
  const text = written.replace(/\r(?!\n)/g, '\n');
  const lineAt = lineFinder(text);
  return (offset: number): [line: number, column: number] => {
    const line = lineAt(offset);
    const start =
      line > 1 ? text.lastIndexOf('\n', offset - 1) + 1 : Math.min(offset, Number(text.startsWith('\ufeff')));
    return [line, offset - start + 1];
  };
}, 3_000_000);

/** Both count from 1. */
export function positionAt(text: string, offset: number): [line: number, column: number] {
  return positionsIn(text)(offset);
}

/** After a byte-order mark, on the first line. */
export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !'\r\n\ufeff'.includes(text.charAt(start - 1))) start--;
  return start;
}

/** Before the line break. */
export function lineEnd(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && !'\r\n'.includes(text.charAt(end))) end++;
  return end;
}

/** What stands before `offset` on its line. */
export function lineBefore(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), offset);
}

/** The line break in use at that place. */
export function lineBreakAt(text: string, offset: number): string {
  return /\r\n?|\n/.exec(text.slice(offset))?.[0] ?? /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
