/** The lines that `Entry.line` counts, from 1. */
export function splitLines(raw: string): string[] {
  return withLineFeeds(raw).split('\n');
}

export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** The lines of a text that hold `sign`. */
export function linesWith(sign: string, text: string): string[] {
  const lines: string[] = [];
  for (let at = text.indexOf(sign), end; at >= 0; at = text.indexOf(sign, end)) {
    end = text.indexOf('\n', at) + 1 || text.length + 1;
    lines.push(text.slice(text.lastIndexOf('\n', at) + 1, end - 1));
  }
  return lines;
}

/** The column of the first visible character, or -1 for a blank line. */
export function indentOf(line: string): number {
  let column = 0;
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (character === ' ') column++;
    else if (character === '\t') column += 4 - (column % 4);
    else return column;
  }
  return -1;
}

/** The index of the first line from `start` on that is not blank, or the number of lines. */
export function nextNonBlank(lines: readonly string[], start: number): number {
  let index = start;
  while (index < lines.length && indentOf(lines[index] ?? '') < 0) index++;
  return index;
}

/** Moves lines left by their common indentation, but no further than `limit`. Lines at the margin do not count. */
export function dedent(lines: readonly string[], limit: number = Infinity): string[] {
  const indents = lines.map(indentOf);
  const common = indents.reduce((least, indent) => (indent > 0 ? Math.min(least, indent) : least), limit);
  return lines.map((line, index) => ' '.repeat(Math.max(0, (indents[index] ?? 0) - common)) + line.trimStart());
}

export function oneLine(text: string): string {
  const isLoose = text.includes('\n') || text.includes('\t') || / {2}/.test(text);
  return (isLoose ? text.replace(/[^\S ]\s*| \s+/g, ' ') : text).trim();
}
