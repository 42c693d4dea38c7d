const WIDE_CHARACTER = /[^\0-\xff]/;
const STRETCH = 8000;

/** The lines that `Entry.line` counts, from 1. */
export function splitLines(raw: string): string[] {
  const text = withLineFeeds(raw);
  if (!WIDE_CHARACTER.test(text)) return text.split('\n');
  // For one dash or emoji, V8 keeps a whole text and all that is cut from it in two bytes a character, which makes
  // every later step slower. Decoding each stretch anew confines that to the stretches that need it.
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
  const lines: string[] = [];
  for (let start = 0; start <= text.length;) {
    const lineEnd = text.indexOf('\n', start + STRETCH);
    const end = lineEnd === -1 ? text.length : lineEnd;
    for (const line of decoder.decode(encoder.encode(text.slice(start, end))).split('\n')) lines.push(line);
    start = end + 1;
  }
  return lines;
}

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

const ODD_SPACE = /[\u2007\u202f\u2028\u2029\ufeff\u200b]/g;
// oxlint-disable-next-line no-control-regex
const COLOUR_CODE = /\u001b\[[\d;]{0,30}m/g;
const OUTER_FENCE = /^```(?:ya?ml|rst|md|markdown|te?xt)?\n/;

/** Takes out what an editor, a browser, a terminal or a chat window adds. Every line keeps its number. */
export function cleanText(raw: string): string {
  let text = withLineFeeds(raw.includes('\u001b') ? raw.replace(COLOUR_CODE, '') : raw);
  // Each of these searches is many times as fast as one pattern for them all.
  text = text.replaceAll('\u00a0', ' ').replaceAll('\f', ' ');
  text = text.replace(ODD_SPACE, (space) => (space === '\ufeff' || space === '\u200b' ? '' : ' '));
  const fence = OUTER_FENCE.exec(text)?.[0];
  const close = fence ? text.indexOf('\n```') : -1;
  return fence && close === text.trimEnd().length - '\n```'.length ? text.slice(fence.length - 1, close) : text;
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
export function nextFilled(lines: readonly string[], start: number): number {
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

const LOOSE_SPACE = /[\n\t]| {2}/;

export function oneLine(text: string): string {
  return (LOOSE_SPACE.test(text) ? text.replace(/\s+/g, ' ') : text).trim();
}
