/**
 * Most Markdown entries are one paragraph of words, code and links. remark needs up to a millisecond for each,
 * which a screen of search results cannot afford, so those are read here. Tests hold the result equal to remark's.
 */

import type { PhrasingContent } from 'mdast';
import { link, text, unescaped } from './nodes.ts';

const PLAIN =
  /[^\\`*_[\]<&~!\n]|\\[!-/:-@[-`{-~]|(?<=[a-zA-Z\d])_(?=[a-zA-Z\d])|\[[a-zA-Z\d][a-zA-Z\d #-]*\](?![(:[])|!(?!\[)|&(?= )|(?<=\S)\n(?=[a-zA-Z(])/;
const WORDS = `(?:${PLAIN.source})+`;

const TOKEN = new RegExp(
  [
    `(?<words>${WORDS})`,
    '`(?<code>[^`\\s][^`\\n]*)`(?!`)',
    `<code>(?<tagged>${WORDS})</code>`,
    String.raw`\[(?<label>(?!\^)${WORDS})\]\((?<url>https?\\?://(?:\\?[._/#?=%:+-]|[a-zA-Z\d])+)\)`,
    String.raw`(?<=^| )\*\*(?<bold>(?=[a-zA-Z\d])${WORDS})(?:(?<=[a-zA-Z\d])\*\*(?=:)|(?<=\S)\*\*(?= |$))`,
  ].join('|'),
  'y',
);
const PARAGRAPH = /^(?:[a-zA-Z`[(]|\*\*|<code>)/;
const BARE_ADDRESS = /https?:\/\/|www\.|[^\s(]@/i;
const LONGEST = 2000;

/** Gives nothing where the source holds any other markup. */
export function readMarkdownLine(source: string): PhrasingContent[] | undefined {
  if (source.length > LONGEST || !PARAGRAPH.test(source) || /[\t\0]|\s$/.test(source)) return undefined;
  const nodes: PhrasingContent[] = [];
  TOKEN.lastIndex = 0;
  while (TOKEN.lastIndex < source.length) {
    const token = TOKEN.exec(source)?.groups;
    if (!token) return undefined;
    const { words, code, tagged, label, url = '', bold } = token;
    const value = code ?? unescaped(words ?? tagged ?? label ?? bold ?? '');
    if (!code && !label && BARE_ADDRESS.test(value)) return undefined;
    if (words) nodes.push(text(value));
    else if (label) nodes.push(...link(unescaped(url), [text(value)]));
    else nodes.push(bold ? { type: 'strong', children: [text(value)] } : { type: 'inlineCode', value });
  }
  return nodes;
}
