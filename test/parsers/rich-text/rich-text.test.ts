import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../../parsers/rich-text/nodes.ts';
import { toRichText } from '../../../parsers/rich-text/rich-text.ts';
import { allNodes, outline } from './outline.ts';

const FORMATS = ['markdown', 'rst', 'text'] as const;

function madeOf(parts: string[], maxLength: number) {
  return fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((list) => list.join(''));
}

describe('Markdown', () => {
  test.each([
    ['Fix `a` ([#1](https://x.test/1))', 'paragraph(Fix code(a) (link https://x.test/1(#1)))'],
    [String.raw`kiln\_info \- drop <code>a\_b</code>\.`, 'paragraph(kiln_info - drop code(a_b).)'],
    ['~~old~~ *new* ~> 1.0 or ~1.1', 'paragraph(delete(old) emphasis(new) ~> 1.0 or ~1.1)'],
    ['See [it][a].\n\n[a]: https://x.test', 'paragraph(See link https://x.test(it).)'],
    ['See https://x.test/a.', 'paragraph(See link https://x.test/a(https://x.test/a).)'],
    ['A\n- b\n  - c', 'paragraph(A) list(listItem(paragraph(b)list(listItem(paragraph(c)))))'],
    ['```hcl\na = 1\n\nb = 2\n```', 'pre(a = 1\n\nb = 2)'],
    ['a | b\n--|--\nc | d', 'table(tableRow(tableCell(a)tableCell(b))tableRow(tableCell(c)tableCell(d)))'],
    ['> [!WARNING]\n> Hot.', 'blockquote warning(paragraph(strong(Warning))paragraph(Hot.))'],
    ['~> **Note:** Hot.', 'blockquote warning(paragraph(strong(Note:) Hot.))'],
    ['!> Hot.\n\n-> Cold.', 'blockquote danger(paragraph(Hot.)) blockquote info(paragraph(Cold.))'],
    ['~> 1.2 is required', 'paragraph(~> 1.2 is required)'],
    ['Use <name> or <b>this</b><!-- not this -->', 'paragraph(Use <name> or strong(this))'],
    ['<details><summary>More</summary>\n\n*a*\n\n</details>', 'paragraph(Morebreak()) paragraph(emphasis(a))'],
    ['<script>alert(1)</script>', 'paragraph(<script>alert(1)</script>)'],
    ['[a](javascript:alert(1)) [b](file:///etc) [c](docs/c.md) <a href="data:x">d</a>', 'paragraph(a b c d)'],
    ['![a plan](https://x.test/a.png)', 'paragraph(link https://x.test/a.png(Image: a plan))'],
    ['<img src="https://x.test/a.png">', 'paragraph(link https://x.test/a.png(Image))'],
    ['[![ci](https://x.test/a.svg)](https://x.test)', 'paragraph(link https://x.test(Image: ci))'],
  ])('%j', (text, expected) => {
    expect(outline(toRichText({ format: 'markdown', text }))).toBe(expected);
  });
});

describe('RST', () => {
  test.each([
    ['Fix ``a\\b`` and `c`,\n  **not ``d``**.', 'paragraph(Fix code(a\\b) and code(c), strong(not code(d)).)'],
    ['A \\*star\\* and kiln_* and a_', 'paragraph(A *star* and kiln_* and a_)'],
    ['kiln_* and glaze* modules', 'paragraph(kiln_* and glaze* modules)'],
    ['kiln_* modules fire *twice* now', 'paragraph(kiln_* modules fire emphasis(twice) now)'],
    ['`the\nguide <https://x.test/a>`__', 'paragraph(link https://x.test/a(the guide))'],
    ['`The guide`_\n\n.. _the guide: https://x.test', 'paragraph(link https://x.test(The guide))'],
    ['guide_\n\n.. _guide: https://x.test', 'paragraph(link https://x.test(guide))'],
    ['(https://x.test/a_b_).', 'paragraph((link https://x.test/a_b_(https://x.test/a_b_)).)'],
    ['`a <javascript:alert(1)>`_', 'paragraph(a)'],
    [':ref:`this <that>` :py:func:`~a.b` :issue:`12`', 'paragraph(this code(a.b) #12)'],
    [':pep:`8`', 'paragraph(link https://peps.python.org/pep-0008/(PEP 8))'],
    ['Now::\n\n   a *b*\n\n     c\n\nDone.', 'paragraph(Now:) pre(a *b*\n\n  c) paragraph(Done.)'],
    ['.. code-block:: yaml\n   :linenos:\n\n   # a\n\n   - b: ``c``', 'pre(# a\n\n- b: ``c``)'],
    ['>>> fire()\n900', 'pre(>>> fire()\n900)'],
    ['.. warning:: Very\n   hot.', 'blockquote warning(paragraph(strong(Warning))paragraph(Very hot.))'],
    ['.. versionadded:: 2.1', 'blockquote info(paragraph(strong(Added in 2.1)))'],
    ['.. image:: https://x.test/a.png\n   :alt: a plan', 'paragraph(link https://x.test/a.png(Image: a plan))'],
    ['.. raw:: html\n\n   <script>', 'pre(<script>)'],
    ['A:\n- b\n  - c', 'paragraph(A:) list(listItem(paragraph(b)list(listItem(paragraph(c)))))'],
    ['3. a\n4. b', 'list 3(listItem(paragraph(a))listItem(paragraph(b)))'],
    ['- a\n\n  .. code::\n\n     b', 'list(listItem(paragraph(a)pre(b)))'],
    ['A. Potter *wrote* it', 'paragraph(A. Potter emphasis(wrote) it)'],
    ['Heat\n----\n\nRises.', 'heading(Heat) paragraph(Rises.)'],
    ['| a\n| b', 'paragraph(abreak()b)'],
    [
      '+---+-------+\n| a | b     |\n+===+=======+\n| c | ``d`` |\n|   | e     |\n+---+-------+',
      'table(tableRow(tableCell(a)tableCell(b))tableRow(tableCell(c)tableCell(code(d) e)))',
    ],
    [
      '== ==\na  b\n== ==\nc  long\n== ==',
      'table(tableRow(tableCell(a)tableCell(b))tableRow(tableCell(c)tableCell(long)))',
    ],
    ['.. list-table::\n\n   * - a\n     - b', 'table(tableRow(tableCell(a)tableCell(b)))'],
    ['+--+--+\n| a b |\n+--+--+', 'pre(+--+--+\n| a b |\n+--+--+)'],
  ])('%j', (text, expected) => {
    expect(outline(toRichText({ format: 'rst', text }))).toBe(expected);
  });

  test('keeps every word, in order, however broken the markup is', () => {
    const parts = ['Q', 'Q', 'Q ', ' ', '\n', '\n\n', '\n  ', '\n\n    ', '- ', '* ', '1. ', '*', '**', '`', '``', '_'];
    fc.assert(
      fc.property(madeOf([...parts, '|', '::', ' : ', '\\', '----', '-- ', '\uFFFC', '[', ']_'], 25), (source) => {
        let count = 0;
        const text = source.replaceAll('Q', () => `W${count++}x`);
        expect(textOf(toRichText({ format: 'rst', text })).match(/W\d+/g)).toEqual(text.match(/W\d+/g));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

test('pasted text has lists and links, and no other markup', () => {
  expect(outline(toRichText({ format: 'text', text: 'Fix *a* (https://x.test/1).\n  • b\n  • c' }))).toBe(
    'paragraph(Fix *a* (link https://x.test/1(https://x.test/1)).) list(listItem(paragraph(b))listItem(paragraph(c)))',
  );
});

describe.each(FORMATS)('hostile %s', (format) => {
  test('never gives HTML, an image or an unsafe link', () => {
    const parts = '[a]|[a]: |(|)|![a]|<|>|<a href="|">|</a>|<img src="|<b>|`a <|>`_|.. image:: |\n|\n\n|> |- '.split(
      '|',
    );
    fc.assert(
      fc.property(madeOf([...parts, 'javascript:x', 'file:///x', 'https://x.test'], 12), (text) => {
        const unsafe = allNodes(toRichText({ format, text })).filter((node) =>
          node.type === 'link' ? !node.url.startsWith('https://') : /html|image|Reference|definition/.test(node.type),
        );
        expect(unsafe).toEqual([]);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  test.each([
    ['600 KB of brackets and backticks', '[`'.repeat(300_000)],
    ['20,000 nested list markers', '- '.repeat(20_000)],
    ['nested quotes', '> '.repeat(5000)],
    ['a staircase', Array.from({ length: 200 }, (_, depth) => `${' '.repeat(depth)}a\n\n`).join('')],
    ['unclosed emphasis', '*a **b '.repeat(5000)],
    ['nested notes', '.. note:: '.repeat(5000)],
    ['nested tags', '<b>'.repeat(200) + 'a' + '</b>'.repeat(200)],
  ])('keeps the text after %s', (_, start) => {
    expect(textOf(toRichText({ format, text: `${start} end` }))).toMatch(/end$/);
  });
});
