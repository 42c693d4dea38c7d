/**
 * Most Markdown entries are one paragraph of words, code and links. Remark takes seconds over thousands of them, so a
 * report reads those itself. A test holds the result against remark's.
 */

import type { PhrasingContent } from 'mdast';
import { link, text } from '../../parsers/rich-text/nodes.ts';

const CODE = /`(?<code>[^`\s](?:[^`]*[^`\s])?)`(?!`)/;
const LINK = /\[(?<words>#?[a-z\d][a-z\d -]*)\]\((?<url>https?:\/\/[\w./:#%=?-]+)\)/;
const STRONG = /(?<=^| )\*\*(?<strong>[a-z](?:[a-z\d :-]*[a-z\d:])?)\*\*(?= )/;
const PLAIN = /(?<plain>(?:[a-z\d ,.:;/'"()#%+=?-]|(?<=[a-z\d])_(?=[a-z\d]))+)/;
const TOKEN = new RegExp([CODE, LINK, STRONG, PLAIN].map(({ source }) => source).join('|'), 'giy');

const ONE_PARAGRAPH = /^[a-z`*[].*(?:\n[a-z`([].*)*$/i;
const BARE_ADDRESS = /:\/\/|www\./i;
const MOST_CHARACTERS = 5000;

/** Undefined where the text has any other markup. */
export function simpleMarkdown(source: string): PhrasingContent[] | undefined {
  if (source.length > MOST_CHARACTERS || !ONE_PARAGRAPH.test(source) || source.includes(']:')) return undefined;
  const line = source.replace(/ *\n/g, ' ').trimEnd();
  const nodes: PhrasingContent[] = [];
  let read = 0;
  for (const match of line.matchAll(TOKEN)) {
    const { code, words = '', url, strong, plain } = match.groups ?? {};
    if (plain && BARE_ADDRESS.test(plain)) return undefined;
    if (plain) nodes.push(text(plain));
    else if (code) nodes.push({ type: 'inlineCode', value: code });
    else if (strong) nodes.push({ type: 'strong', children: [text(strong)] });
    else nodes.push(...link(url, [text(words)]));
    read += match[0].length;
  }
  return read === line.length ? nodes : undefined;
}
