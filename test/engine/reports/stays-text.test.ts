/** Whatever a changelog, a project or a note holds, the parsed report has only the structure that we gave it. */

import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { parse, type DefaultTreeAdapterTypes } from 'parse5';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import type { ExportFormat, Row } from '../../../engine/api.ts';
import { impactReport } from '../../../engine/reports/impact-report.ts';
import { listReport } from '../../../engine/reports/list-report.ts';
import { markdownLine } from '../../../engine/reports/markdown-inline.ts';
import { textOf } from '../../../parsers/rich-text/nodes.ts';
import { dependencyOf, diffOf, entryRow, findingOf, impactOf, markOf } from './samples.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.RELNOTES_RUNS ?? 150) };

const MARKUP = String.raw`${'` `` ```'} * ** _ __ ~ ~~ ~~~ \ | [ ] ( ) ! < > # - --- === + 1. : $ " ' & &#64; &lt; [x] [^1]`;
const LIVE = `@team #12 GH-3 :smile: www.example.com https://example.com/a a@example.com <b> <!-- </style> </code>
  <script>alert(1)</script> ![p](https://example.com/p.png) [a](javascript:alert(1)) <file:///etc/hosts> [a]:/b
  [w](https://example.com/"x) word a_b`;
const SPACING = [
  ' ',
  ' ',
  '\n',
  '\n\n',
  '\n# ',
  '\n- ',
  '\n> ',
  '\n    ',
  '\n```\n',
  '\n\n|a|b|\n|-|-|\n|',
  '\t',
  '\u00a0',
];
const CONTROLS = ['\r', '\0', '\x1b[31m', '\x1b]8;;x\x07', '\x9b', '\u202e', '\u2028'];

const textFrom = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }).map((parts) => parts.join(''));
const visible = `${MARKUP} ${LIVE}`.split(/\s+/);
const hostile = textFrom([...visible, ...SPACING, ...CONTROLS]);
const inputs = fc.tuple(hostile, hostile, fc.constantFrom('markdown', 'rst', 'text'));

const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202e\u2028]/u;
const OWN_FOLD = /\n<details open><summary>Affected: 2 findings<\/summary>\n(.*)\n<\/details>\n$/s;
const SAFE_ADDRESS = /^(?:https?:\/\/|mailto:|#part-)/;

/** Both kinds of report, with `a` and `b` in every field that comes from outside. */
async function reportsOf([a, b, markupFormat]: [string, string, 'markdown' | 'rst' | 'text'], format: ExportFormat) {
  const markup = { format: markupFormat, text: a };
  const mark = markOf('action', b, a);
  const gaps = [{ from: a, to: b, message: a, fill: b }];
  const rows: Row[] = [
    { type: 'heading', key: 'h', level: 1, title: `Heading ${a}`, count: 2 },
    entryRow(a, { markup, mark, version: b }, { id: '1', group: a }),
    entryRow(b, { markup, version: '', wordDiff: [{ type: 'removed', text: a }] }, { id: '2', title: b }),
    entryRow('Last entry'),
  ];
  const diff = diffOf({ gaps, requirements: [{ name: a, minimum: b, version: a }] });
  const evidence = [a, b].map((text) => ({ type: 'entry' as const, version: b, text, markup }));
  const uses = [{ file: a, line: 1, code: b }];
  const findings = [
    findingOf({ text: a, why: b, replacement: a, evidence, uses }),
    findingOf({ id: 'g', text: 'Last entry' }),
  ];
  const impact = impactOf([dependencyOf({ name: a, from: b, fromBasis: a, gaps, findings })], mark);
  return [
    { ...(await listReport({ title: `Title ${a}`, diff, notices: [b], rows }, format)), headings: 2, items: 3 },
    { ...(await impactReport(impact, format)), headings: format === 'markdown' ? 2 : 3, items: 2 },
  ];
}

const readMarkdown = (text: string) => unified().use(remarkParse).use(remarkGfm).parse(text);

function nodesOf(node: Nodes, intoLinks = true): Nodes[] {
  const children = 'children' in node && (intoLinks || node.type !== 'link') ? node.children : [];
  return [node, ...children.flatMap((child) => nodesOf(child, intoLinks))];
}

function elementsOf(node: DefaultTreeAdapterTypes.Node): DefaultTreeAdapterTypes.Element[] {
  return [...('tagName' in node ? [node] : []), ...('childNodes' in node ? node.childNodes.flatMap(elementsOf) : [])];
}

test.each(['markdown', 'checklist'] as const)('in %s', async (format) => {
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      for (const { text, headings, items } of await reportsOf(input, format)) {
        // The one fold that the report writes itself.
        const root = readMarkdown(text.replace(OWN_FOLD, '\n$1\n'));
        const nodes = nodesOf(root);
        const lastList = root.children.at(-1)!;
        const prose = nodesOf(root, false).flatMap((node) => (node.type === 'text' ? node.value : []));

        expect(text).not.toMatch(UNPRINTABLE);
        expect(nodes.filter(({ type }) => /html|image|definition|reference|thematic/i.test(type))).toEqual([]);
        expect(nodes.filter((node) => node.type === 'link' && !SAFE_ADDRESS.test(node.url))).toEqual([]);
        expect(nodes.filter(({ type }) => type === 'heading')).toHaveLength(headings);
        expect(prose.join(' ')).not.toMatch(/@\w|#\d|GH-\d|(?<!\w):smile:/);
        expect(lastList).toHaveProperty('children.length', items);
        expect(textOf(lastList)).toContain('Last entry');
        const boxes = nodes.filter((node) => node.type === 'listItem' && node.checked !== null);
        expect(boxes).toHaveLength(format === 'checklist' ? items : 0);
      }
    }),
    RUNS,
  );
});

test('in HTML', async () => {
  const once = ['html', 'head', 'title', 'style', 'body', 'header', 'main', 'footer', 'h1'];
  const many = 'meta h2 h3 article div span p b small a ul ol li dl dt dd progress code pre strong em s ins del br';
  const allowed = new Set(`${many} blockquote table thead tbody tr th td`.split(' '));
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      for (const { text, items } of await reportsOf(input, 'html')) {
        const elements = elementsOf(parse(text));
        const tags = elements.map(({ tagName }) => tagName);
        const attributes = elements.flatMap(({ tagName, attrs }) => (tagName === 'meta' ? [] : attrs));

        expect(text).not.toMatch(UNPRINTABLE);
        expect(tags.filter((tag) => !allowed.has(tag)).sort()).toEqual(once.toSorted());
        expect(tags.filter((tag) => tag === 'article')).toHaveLength(items);
        for (const { name, value } of attributes) {
          expect(name).toMatch(/^(?:lang|class|id|href|rel|start|max|value|aria-label)$/);
          expect(name !== 'href' || SAFE_ADDRESS.test(value)).toBe(true);
        }
      }
    }),
    RUNS,
  );
});

test('in JSON, which also loses nothing', async () => {
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      for (const { text } of await reportsOf(input, 'json')) {
        expect(text).not.toMatch(UNPRINTABLE);
        expect(JSON.parse(text).marks[0]).toMatchObject({ earlierText: input[0], note: input[1] });
      }
    }),
    RUNS,
  );
});

test('a line of Markdown reads back as the same characters', () => {
  const node = fc.record({ type: fc.constantFrom('text', 'inlineCode'), value: textFrom([...visible, ' ']) });
  fc.assert(
    fc.property(fc.array(node, { maxLength: 3 }), (nodes) => {
      const written = nodes.map(({ value }) => value).join('');
      expect(textOf(readMarkdown(markdownLine(nodes))).trim()).toBe(written.trim());
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 5 },
  );
});
