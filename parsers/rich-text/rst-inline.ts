/** The inline RST that `restructured` lacks or misreads: literals, escapes, roles, references and addresses. */

import type { PhrasingContent } from 'mdast';
import { link, text, unescaped } from './nodes.ts';
import { WEB_ADDRESS } from './plain.ts';

/** Link addresses by their name, in lower case. */
export type Targets = ReadonlyMap<string, string>;

/** Stands in the text for something that was set aside. */
export const SLOT = '\uFFFC';

const INLINE = new RegExp(
  [
    /\\(?<escaped>.)/,
    /``(?<literal>\S.{0,2000}?)``(?!`)/,
    /(?::(?<role>[a-z][\w:+.-]{0,40}):)?`(?<quoted>(?:\\.|[^`\\]){1,1000})`(?<reference>__?(?!\w))?/,
    // Markdown's links turn up in RST files too.
    new RegExp(`\\[(?<label>[^[\\]]{1,200})\\]\\((?<destination>${WEB_ADDRESS.source})\\)`),
    new RegExp(`(?<address>${WEB_ADDRESS.source})`),
    /(?<![\w.-])(?<name>[a-zA-Z0-9][\w.-]{0,60})_(?![\w*])/,
    // Plain text that the library would take for markup, or be slow on.
    new RegExp(`[\`|${SLOT}]+|_+(?![a-zA-Z0-9])|[\\w.:+-]{60,}`),
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

const PROSE_ROLES =
  /^(?:std:)?(?:ref|doc|term|user|abbr|dfn|guilabel|menuselection|download|sub|sup|title|emphasis|strong)$/;
const ISSUE_ROLES = /^(?:issue|pr|pull|gh|bug|ticket)$/;

/** Returns a paragraph with a slot in place of each such construct, and hands each to `setAside`, in order. */
export function maskInline(source: string, targets: Targets, setAside: (nodes: PhrasingContent[]) => void): string {
  let masked = '';
  let end = 0;
  for (const match of source.matchAll(INLINE)) {
    setAside(nodesOf(match, targets));
    masked += source.slice(end, match.index) + SLOT;
    end = match.index + match[0].length;
  }
  return masked + source.slice(end);
}

function nodesOf(match: RegExpExecArray, targets: Targets): PhrasingContent[] {
  const { escaped, literal, role, quoted, reference, label, destination, address, name } = match.groups ?? {};
  if (escaped) return escaped === ' ' ? [] : [text(escaped)];
  if (literal) return [{ type: 'inlineCode', value: literal }];
  if (quoted) return reference ? referenceNodes(quoted, targets) : roleNodes(role, quoted);
  if (label) return link(destination, [text(label.replaceAll('`', ''))]);
  if (address) return link(address, []);
  const target = name && targets.get(name.toLowerCase());
  return target ? link(target, [text(name)]) : [text(match[0])];
}

function referenceNodes(quoted: string, targets: Targets): PhrasingContent[] {
  const { title, target = `${title}_` } = splitTarget(quoted);
  const url = targets.get(target.slice(0, -1).toLowerCase()) ?? target.replaceAll(' ', '');
  return link(url, [text(unescaped(title))]);
}

function roleNodes(role: string | undefined, quoted: string): PhrasingContent[] {
  // Authors who write single backticks nearly always mean code.
  if (!role || role === 'code' || role === 'literal') return [{ type: 'inlineCode', value: unescaped(quoted) }];
  const { title, target } = splitTarget(quoted);
  const words = unescaped(title).replace(/^[~!]/, '');
  const number = /^\d+/.exec(target ?? words)?.[0];
  if (number && (role === 'pep' || role === 'rfc')) {
    const url =
      role === 'pep'
        ? `https://peps.python.org/pep-${number.padStart(4, '0')}/`
        : `https://www.rfc-editor.org/rfc/rfc${number}`;
    return link(url, [text(target ? words : `${role.toUpperCase()} ${words}`)]);
  }
  if (ISSUE_ROLES.test(role)) return [text(number && !target ? `#${words}` : words)];
  return [PROSE_ROLES.test(role) ? text(words) : { type: 'inlineCode', value: words }];
}

/** `title <target>`, where either part may stand alone. */
function splitTarget(quoted: string): { title: string; target?: string } {
  const start = quoted.lastIndexOf('<');
  if (start === -1 || !quoted.endsWith('>')) return { title: quoted };
  const target = quoted.slice(start + 1, -1);
  return { title: quoted.slice(0, start).trim() || target, target };
}
