/** Where fenced code ends. A fence that was never closed would swallow every version below it, so it is found out. */

import type { Warning } from '../../model.ts';

const FENCE = /^[ \t]*(?:[-*+][ \t]+)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
/** With heading marks, or with a word before it and a date after it. */
const VERSION_HEADING = /^(?:#+ *\[?(?:[Vv]|[Vv]ersion )?|(?:Version|Release) (?=.* \(.*\d{4}.*\)$))\d+\.\d/;
/** An example of a changelog, in a code block, does not run on for longer past its first version heading. */
const LONGEST_EXAMPLE = 200;

export function isVersionHeading(line: string): boolean {
  return VERSION_HEADING.test(line);
}

/** The reader gives the index after the fenced code that opens at a line, if any does. */
export function fenceReader(lines: readonly string[], warnings: Warning[]): (index: number) => number | undefined {
  const ends = new Map<number, number>();
  let fenceLines: Map<number, number> | undefined;

  const fencesAfter = (index: number): number => {
    fenceLines ??= new Map(lines.flatMap((line, at) => (FENCE.test(line) ? at : [])).map((at, count) => [at, count]));
    return fenceLines.size - 1 - (fenceLines.get(index) ?? 0);
  };

  const findEnd = (start: number, marks: string): number => {
    let version = Infinity;
    for (let index = start + 1; index < lines.length && index - version < LONGEST_EXAMPLE; index++) {
      const line = lines[index] ?? '';
      if (index < version && isVersionHeading(line)) version = index;
      const fence = FENCE.exec(line);
      if (!fence?.[1]?.startsWith(marks)) continue;
      const isBare = fence[2]?.trim() === '';
      // Past a version heading, a fence closes this one only if the fences after it pair up.
      if (isBare && (index < version || marks.length > 3 || fencesAfter(index) % 2 === 0)) return index + 1;
      if (index > version) break;
    }
    const end = Math.min(version, lines.length);
    const hidesEntries = lines.slice(start + 1, end).some((line) => line.trim() !== '');
    warnings.push({ message: 'A code block is never closed.', line: start + 1, ...(hidesEntries && { hidesEntries }) });
    return end;
  };

  return (index) => {
    const marks = FENCE.exec(lines[index] ?? '')?.[1];
    if (!marks) return undefined;
    if (!ends.has(index)) ends.set(index, findEnd(index, marks));
    return ends.get(index);
  };
}
