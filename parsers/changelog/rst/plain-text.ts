/** A reStructuredText block as plain text, and the link targets that it needs. */

import { indentOf, linesWith, oneLine } from '../lines.ts';
import type { Inline } from '../outline.ts';

const TARGET = /^[ \t]{0,8}\.\. _`?([^`:\n]{1,200})`?:[ \t]+\S/;
const REFERENCE = /`([^`<]{1,200})`_|<([^<>]{1,200})_>`|\b([a-z\d][\w.-]{0,60})_\b/gi;

/** Each alternative starts with its own mark, which lets the regex engine skip plain text. */
const INLINE = new RegExp(
  [
    /\\([^])/,
    /``([^`][^]{0,2000}?)``(?!`)/,
    /`([^`\s][^`]{0,2000})`_{0,2}/,
    /\*(?<![\w*]\*)\*([^\s*](?:[^*]|\*(?!\*)){0,1000}?)\*\*(?!\w)/,
    /\*(?<![^\s([{<'"/:-]\*)([^\s*)\]'",][^*]{0,1000})(?<![\s\\])\*(?![^\s)\]}>'"/:.,;!?\\-])/,
    /_(?![^\s).,;:!?])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const ROLE = /:([a-z][\w:+.-]{0,40}):$/i;

/** Sphinx roles whose text is only a number or a name. */
const ROLE_PREFIXES: readonly (readonly [RegExp, string])[] = [
  [/^(?:gh-?)?(?:issue|pr|pull|bug|feature|support|ticket|gh)$/, '#'],
  [/^cve$/, 'CVE-'],
  [/^pep$/, 'PEP '],
  [/^rfc$/, 'RFC '],
];

const DIRECTIVE = /^\.\. +([\w:-]+?) ?::(?: +|$)/;
const CODE_DIRECTIVE = /^(?:code|code-block|sourcecode)$/;
const RULE = /^(?:[-=~^+*#" ]{3,}|::|\||\.\.|\.\. _.*|__ \S+)$/;
const STARTS_WITH_MARK = /^(?:[|*-]|\.\.) /;
const LINE_MARK = /(?:[-*+•|]|\d{1,3}[.)]|#\.)[ \t]+/y;

export function rstInline(text: string): Inline {
  const targets = new Map<string, string>();
  for (const line of linesWith('.. _', text)) {
    const name = TARGET.exec(line)?.[1];
    if (name) targets.set(name.toLowerCase(), line.trim());
  }

  return {
    plainText: (source) =>
      oneLine(
        source.includes('\n') || STARTS_WITH_MARK.test(source) || source.endsWith('::')
          ? blockText(source, targets)
          : inlineText(source, targets),
      ),
    withDefinitions(source) {
      if (targets.size === 0 || !/`_|_\b/.test(source)) return source;
      const used = [...source.matchAll(REFERENCE)].flatMap(
        ([, phrase, alias, word]) => targets.get(oneLine(phrase ?? alias ?? word ?? '').toLowerCase()) ?? [],
      );
      return used.length > 0 ? `${source}\n\n${[...new Set(used)].join('\n')}` : source;
    },
  };
}

function blockText(source: string, targets: ReadonlyMap<string, string>): string {
  const parts: string[] = [];
  let paragraph: string[] = [];
  /** Lines that are indented further than this are code. */
  let codeMargin = Infinity;
  let inOptions = false;
  let isTable = false;
  const endParagraph = (): void => {
    if (paragraph.length > 0) parts.push(inlineText(paragraph.join('\n'), targets));
    paragraph = [];
  };

  for (const line of source.split('\n')) {
    const indent = indentOf(line);
    const content = line.trim();
    inOptions &&= /^:[\w-]+:(?: |$)/.test(content);
    if (inOptions) continue;
    if (indent > codeMargin) {
      parts.push(content);
      continue;
    }
    if (indent >= 0) codeMargin = content === '::' ? indent : Infinity;
    const [marks, directive] = DIRECTIVE.exec(content) ?? [];
    if (marks && directive) {
      endParagraph();
      inOptions = true;
      if (CODE_DIRECTIVE.test(directive)) codeMargin = indent;
      else paragraph.push(content.slice(marks.length));
    } else if (indent < 0 || RULE.test(content)) {
      endParagraph();
      isTable = content.startsWith('+');
    } else if (isTable) {
      paragraph.push(content.replaceAll('|', ' '));
    } else {
      const start = contentStart(content, paragraph.length > 0);
      if (start > 0 && !content.startsWith('|')) endParagraph();
      paragraph.push(content.slice(start).replace(/ ::$|(?<=:):$/, ''));
      if (content.endsWith('::')) {
        endParagraph();
        codeMargin = indent + start;
      }
    }
  }
  endParagraph();
  return parts.join(' ');
}

function contentStart(content: string, inParagraph: boolean): number {
  if (inParagraph && /^\d\d/.test(content)) return 0;
  let start = 0;
  for (LINE_MARK.lastIndex = 0; LINE_MARK.test(content);) start = LINE_MARK.lastIndex;
  return start;
}

/** One paragraph. `codeMark` stands on both sides of literals and roles in the result. */
export function inlineText(source: string, targets: ReadonlyMap<string, string>, codeMark: string = ''): string {
  let text = '';
  let position = 0;
  INLINE.lastIndex = 0;
  for (let match = INLINE.exec(source); match; match = INLINE.exec(source)) {
    const { 1: escaped, 2: literal, 3: quoted, 4: strong, 5: emphasis = strong, index } = match;
    const before = source.slice(position, index);
    const role = quoted && before.endsWith(':') ? ROLE.exec(before.slice(-50)) : null;
    text += role ? before.slice(0, -role[0].length) : before;
    position = INLINE.lastIndex;
    const mark = match[0].endsWith('_') ? '' : codeMark;
    if (literal) text += mark + literal + mark;
    else if (escaped) text += escaped.trim();
    else if (quoted) text += mark + quotedText(quoted, role?.[1]) + mark;
    else if (emphasis) text += emphasis.replace(/``|\\(?=\S)/g, (found) => (found === '``' ? codeMark : ''));
    else if (!targets.has(lastWord(source, index))) text += '_';
  }
  return text + source.slice(position);
}

function lastWord(source: string, end: number): string {
  const words = source.slice(Math.max(0, end - 60), end).split(/[^\w.-]/);
  return words.at(-1)?.toLowerCase() ?? '';
}

/** The words of a link or a role: `title <target>` shows its title, and `~a.b.name` its last part. */
function quotedText(quoted: string, role: string = ''): string {
  const text = quoted.replace(/\\([^])/g, '$1');
  // Sphinx's `releases` extension writes a version's date where a link's target would be.
  if (role === 'release') return text.replace(' <', ' (').replace('>', ')');
  const target = text.endsWith('>') && !/^(?:literal|code|samp|file)$/.test(role) ? text.lastIndexOf('<') : -1;
  if (target === 0) return text.slice(1, -1);
  if (target > 0 && /\s/.test(text[target - 1] ?? '')) return text.slice(0, target).trimEnd();
  if (!role) return text;
  if (text.startsWith('~') && !text.includes('/')) return text.slice(Math.max(1, text.lastIndexOf('.') + 1));
  const prefix = /^\d/.test(text) ? ROLE_PREFIXES.find(([roles]) => roles.test(role))?.[1] : undefined;
  return (prefix ?? '') + text;
}
