/** Edits as a unified diff. */

import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from 'diff';
import type { Hunk } from '../api/fixes.ts';
import { spelledOut } from '../printable.ts';
import { applyEdits, positionAt, type Edit } from './edits.ts';

const MARGIN_LINES = 10;

/** With no `diff --git` line, so that git takes the paths from the folder that it is run in. */
export function patchOf(file: string, before: string, after: string): string {
  const patch = structuredPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, { context: 3 });
  return formatPatch(patch, FILE_HEADERS_ONLY);
}

/** Only the text around the edits is compared, as one file may have thousands of fixes. */
export function hunksOf(file: string, whole: string, edits: Edit[]): Hunk[] {
  let start = Math.min(...edits.map((edit) => edit.start));
  let end = Math.max(...edits.map((edit) => edit.end));
  for (let count = 0; count < MARGIN_LINES; count++) {
    start = start < 2 ? 0 : whole.lastIndexOf('\n', start - 2) + 1;
    end = whole.indexOf('\n', end) + 1 || whole.length;
  }
  const before = whole.slice(start, end);
  const after = applyEdits(
    before,
    edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
  );
  const plain = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?|\n|(?<![\r\n])$/g, '\n');
  const { hunks } = structuredPatch(file, file, plain(before), plain(after), undefined, undefined, { context: 2 });
  const [first] = positionAt(whole, start);
  return hunks.map(({ oldStart, lines }) => ({ file, line: first - 1 + oldStart, lines: lines.map(spelledOut) }));
}
