/** Edits as a unified diff. */

import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from 'diff';
import type { Hunk } from '../api/fixes.ts';
import { spelledOut } from '../printable.ts';

/** With no `diff --git` line, so that git takes the paths from the folder that it is run in. */
export function patchOf(file: string, before: string, after: string): string {
  const patch = structuredPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, { context: 3 });
  return formatPatch(patch, FILE_HEADERS_ONLY);
}

export function hunksOf(file: string, before: string, after: string): Hunk[] {
  const plain = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?|\n|(?<![\r\n])$/g, '\n');
  const { hunks } = structuredPatch(file, file, plain(before), plain(after), undefined, undefined, { context: 2 });
  return hunks.map(({ oldStart, lines }) => ({ file, line: oldStart, lines: lines.map(spelledOut) }));
}
