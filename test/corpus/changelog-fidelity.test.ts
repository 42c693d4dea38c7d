import { readFileSync } from 'node:fs';
import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import restructured from 'restructured';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { splitLines } from '../../parsers/changelog/lines.ts';
import { parseChangelog } from '../../parsers/changelog/parse.ts';
import { entriesOf } from '../parsers/changelog/reading.ts';
import { corpusPath } from '../support/corpus.ts';
import { changelogFiles } from './corpus-entries.ts';

const files = changelogFiles().map((file) => {
  const text = readFileSync(corpusPath(file), 'utf8');
  return { file, text, ...parseChangelog(text, { file }) };
});

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** Rules, underlines, anchors, link definitions, and directives that print none of the author's words. */
const PURE_MARKUP =
  /^[^\p{L}\d]*$|^\s*(?:<a (?:id|name)=[^>]*>\s*<\/a>|<\/?details>|\[[^\]]+\]: *\S+|\.\. _.*|__ http.*|\.\. (?:contents|include|\w*module)::.*|:(?:local|depth):.*|[-*] (?:\[.*\]\(#.*\)|<a href="#.*))\s*$/u;
const COMMENT = /<!--[^]*?-->|^\.\.(?: (?![\w-]+::).*)?(?:\n+ .*)*$/gm;

test('every line under a version is in the model, or is pure markup', () => {
  const lost = files.flatMap(({ file, text, format, versions, preamble = [] }) => {
    if (format === 'yaml' || versions.length === 0) return [];
    const lines = splitLines(text.replace(COMMENT, (comment) => comment.replace(/./g, '')));
    const entries = [...entriesOf(...versions), ...preamble];
    const covered = new Set(
      entries.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, index) => line + index)),
    );
    const inFileOrder = versions.toSorted((a, b) => a.line - b.line);
    return inFileOrder.flatMap((version, index) => {
      const titles = [
        ...version.sections.map(({ title }) => title),
        ...entriesOf(version).flatMap(({ group = '', subjectType = '' }) => [group, subjectType]),
      ];
      const headings = lettersOf([...new Set(titles)].join(''));
      const isKept = (line: string, number: number) =>
        covered.has(number) ||
        PURE_MARKUP.test(line) ||
        headings.includes(lettersOf(line.replace(/:[a-z_\\]+:|\]\(.*?\)/g, ''))) ||
        (number <= version.line + 3 && line.includes(version.version));
      return lines
        .slice(version.line, (inFileOrder[index + 1]?.line ?? Infinity) - 1)
        .flatMap((line, offset) =>
          isKept(line, version.line + offset + 1) ? [] : `${file}:${version.line + offset + 1} ${line}`,
        );
    });
  });
  expect(lost).toEqual([]);
});

test('every word of an entry, outside addresses and markup, is in its text', () => {
  const NOT_WORDS =
    /https?:\S+|\]\((?:[^()]|\([^()]*\))*\)|\]\[[^\]]*\]|<[^<>]*>|^\s*\[[^\]]+\]:.*|^\s*(?:[-*] )?(?:```|~~~|\.\. |__ |:[\w-]+:(?!`)).*|:[\w:+-]+:`~?(?:[\w.]+\.)?|&\w+;/gm;
  const lost = files.flatMap(({ file, text, format, versions }) => {
    if (format === 'yaml') return [];
    const lines = splitLines(text);
    return entriesOf(...versions)
      .filter(({ line }) => !versions.some((version) => version.line === line))
      .flatMap(({ line, endLine, text: plain }) => {
        const words =
          lines
            .slice(line - 1, endLine)
            .join('\n')
            .replace(NOT_WORDS, ' ')
            .match(/[a-z]{4,}/g) ?? [];
        return words.filter((word) => !plain.includes(word)).map((word) => `${file}:${line} ${word}`);
      });
  });
  expect(lost).toEqual([]);
});

/** The share of a library's top-level list items that are entries here, with the same text but for spaces. */
function agreement(format: string, itemsOf: (text: string) => string[]) {
  const squeeze = (text: string) => text.replace(/\s/g, '');
  const sample = files.filter(
    (one) => one.format === format && one.text.length < 130_000 && !one.guideFor && !one.file.startsWith('pasted'),
  );
  const results = sample.flatMap(({ text, versions, preamble = [] }) => {
    const ours = new Set([...entriesOf(...versions), ...preamble].map((entry) => squeeze(entry.text)));
    return itemsOf(text).map((item) => ours.has(squeeze(item)));
  });
  expect(results.length).toBeGreaterThan(5000);
  return results.filter(Boolean).length / results.length;
}

test("Markdown entries are remark's list items, with its text", () => {
  const remark = unified().use(remarkParse).use(remarkGfm);
  const textOf = (node: Nodes): string => {
    if (node.type === 'html') return /^<(?:\/?(?:code|em|b|a|br)\b|!--)/.test(node.value) ? '' : node.value;
    if (node.type === 'image') return node.alt ?? '';
    return 'children' in node ? node.children.map(textOf).join('') : 'value' in node ? node.value : '';
  };
  const itemsOf = (text: string) => {
    const { children } = remark.parse(text);
    const body = children.slice(children.findIndex((node) => node.type === 'heading' && /\d\.\d/.test(textOf(node))));
    return body.flatMap((node) => (node.type === 'list' ? node.children.map(textOf) : []));
  };
  // The rest, under 2%, are items that serve as labels (puma, express), or that have unindented code below them.
  expect(agreement('markdown', itemsOf)).toBeGreaterThan(0.98);
});

test("RST entries are restructured's list items, with its text", () => {
  interface RstNode {
    type: string;
    value?: string;
    children?: RstNode[];
  }
  const textOf = (node: RstNode): string => node.value ?? (node.children ?? []).map(textOf).join('');
  const listItems = (node: RstNode): RstNode[] =>
    node.type === 'list_item' ? [node] : (node.children ?? []).flatMap(listItems);
  // The library does not read escapes, roles or the addresses of links.
  const isPlain = (node: RstNode): boolean =>
    !/reference|interpreted|directive/.test(node.type) &&
    !node.value?.includes('\\') &&
    (node.children ?? []).every(isPlain);
  const parser = restructured.default ?? restructured;
  expect(agreement('rst', (text) => listItems(parser.parse(text)).filter(isPlain).map(textOf))).toBeGreaterThan(0.999);
});
