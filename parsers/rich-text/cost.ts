/**
 * Both libraries are slow on some short inputs, and neither can be interrupted. These estimates of their work tell
 * such input apart beforehand. A unit is about what one character of ordinary prose costs.
 */

export const BUDGET = 200_000;
const DEEPEST = 12;

const CONTAINER_MARKS = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]))*/;
const ITEM_START = /\n(?=[ \t]*(?:\n|[-+*] ))/;

/** For each bracket or emphasis mark, remark may look back over the others of its paragraph; for each line, likewise. */
export function markdownCost(source: string): number {
  const lines = source.split('\n');
  let cost = source.length + count(source, /[\\&]/g) * 5 + lines.length ** 2 / 5;
  for (const passage of source.split(ITEM_START)) {
    const marks = count(passage, /(?<!\\)(?:[[\]*~`<|@]|\b_|_\b)/g);
    cost += marks * 10 + (marks * marks) / 4;
  }
  for (const depth of depthsOf(lines)) {
    if (depth > DEEPEST) return Infinity;
    cost += 20 * (depth + 1);
  }
  return cost;
}

/** `restructured` reads a line again for each asterisk in it, and all of it again for each level of indentation. */
export function rstCost(source: string): number {
  const lines = source.split('\n');
  let cost = 1000;
  for (const [index, depth] of depthsOf(lines).entries()) {
    const line = lines[index] ?? '';
    if (depth > DEEPEST) return Infinity;
    cost += (line.length + 60) * (1 + count(line, /\*+/g) / 4) * 2 ** depth;
  }
  return cost;
}

/** For each line, the levels of indentation that are open, and the lists and quotes that it opens itself. */
function depthsOf(lines: string[]): number[] {
  const indents: number[] = [];
  return lines.map((line) => {
    const indent = line.search(/\S/);
    if (indent === -1) return 0;
    while ((indents.at(-1) ?? -1) >= indent) indents.pop();
    if (indent > 0) indents.push(indent);
    return indents.length + count(CONTAINER_MARKS.exec(line)?.[0] ?? '', />|[^\s>]+/g);
  });
}

function count(source: string, pattern: RegExp): number {
  return source.match(pattern)?.length ?? 0;
}
