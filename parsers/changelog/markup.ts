import type { Entry, Format, Markup } from '../model.ts';
import { readDocument, type Document } from './document.ts';
import { cleanText } from './lines.ts';
import type { Block } from './outline.ts';

interface Index {
  document: Document;
  /** In YAML, several entries may start on one line. */
  blocksByLine: Map<number, Block[]>;
}

/** Gives the markup of the entries that `parseChangelog` found in this text. A topic's leaves out its title. */
export function markupReader(text: string): (entry: Entry, format: Format) => Markup {
  let index: Index | undefined;
  return (entry, format) => {
    index ??= indexOf(text, format);
    const source = sourceOf(entry, index);
    if (source === undefined) return { format: 'text', text: entry.text };
    return { format: format === 'yaml' ? 'rst' : format, text: index.document.inline.withDefinitions(source) };
  };
}

function indexOf(text: string, format: Format): Index {
  const document = readDocument(cleanText(text), format);
  const blocksByLine = new Map<number, Block[]>();
  for (const block of document.blocks.concat(document.footer)) {
    const others = blocksByLine.get(block.line);
    if (others) others.push(block);
    else blocksByLine.set(block.line, [block]);
  }
  return { document, blocksByLine };
}

/** Undefined where the entry is only a part of its block, as the words after a version in its heading are. */
function sourceOf(entry: Entry, { document, blocksByLine }: Index): string | undefined {
  const blocks = blocksByLine.get(entry.line) ?? [];
  if (entry.form === 'topic')
    return document.lines.slice(blocks[0]?.endLine, entry.endLine).join('\n').replace(/^\n+/, '');
  return blocks.find(({ source }) => document.inline.plainText(source) === entry.text)?.source;
}
