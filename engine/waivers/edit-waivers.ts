/** Changes the text of a waiver file. Other waivers keep their text, and each keeps the comments above it. */

import { dump } from 'js-yaml';
import type { ParsedWaiver } from './parse-waivers.ts';
import { sortKey, type Waiver } from './waiver.ts';

export interface WaiverEdit {
  remove: ParsedWaiver[];
  add?: Waiver;
}

const HEADER = ['---', '# What `relnotes impact` lets pass in this project. `relnotes accept` writes this file.', ''];
const QUOTED = /(?<=^\s*|[:-] )(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*')/g;

/** `waivers` are those of `text`. A waiver that replaces others takes over their comments. */
export function editWaivers(text: string, waivers: ParsedWaiver[], edits: WaiverEdit[]): string {
  const lines = text.trim() === '' ? HEADER : text.trimEnd().split('\n');
  const starts = waivers.map(({ line }) => {
    let start = line - 1;
    while (lines[start - 1]?.startsWith('#')) start--;
    // What opens the file is about the file.
    return lines.slice(0, start).every((each) => each === '---') ? line - 1 : start;
  });
  const blocks = new Map<Waiver, string[]>(
    waivers.map((waiver, index) => [waiver, lines.slice(starts[index], starts[index + 1]).filter(isNoMarker)]),
  );
  for (const { remove, add } of edits) {
    const comments = remove.flatMap((waiver) => blocks.get(waiver) ?? []).flatMap(commentIn);
    for (const waiver of remove) {
      const rest = add ? [] : afterLastField(blocks.get(waiver) ?? []);
      if (rest.length > 0) blocks.set(waiver, rest);
      else blocks.delete(waiver);
    }
    if (add) blocks.set(add, [...comments, dump([withoutBlanks(add)], { lineWidth: -1 })]);
  }
  const sorted = [...blocks].sort(([a], [b]) => Number(sortKey(a) > sortKey(b)) - Number(sortKey(a) < sortKey(b)));
  const header = lines.slice(0, starts[0]).filter((line) => isNoMarker(line) && line !== '[]');
  const parts = [header, ...sorted.map(([, block]) => block)].map((part) => part.join('\n').trimEnd());
  return `${parts.filter((part) => part !== '').join('\n\n')}\n`;
}

function isNoMarker(line: string): boolean {
  return line !== '...';
}

function commentIn(line: string): string[] {
  const start = line.replace(QUOTED, (quoted) => 'x'.repeat(quoted.length)).search(/(?<=^|\s)#/);
  return start === -1 ? [] : [line.slice(start)];
}

/** Comments that stand by themselves, between two waivers or at the end of the file. */
function afterLastField(block: string[]): string[] {
  return block.slice(block.findLastIndex((line) => /^[ -]/.test(line)) + 1).filter((line) => line !== '');
}

function withoutBlanks(waiver: Waiver): object {
  return Object.fromEntries(Object.entries(waiver).filter(([, value]) => value !== undefined));
}
