import { describe, expect, test } from 'vitest';
import { markupOf } from '../../../parsers/changelog/markup.ts';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { entriesIn, entriesOf, read, versionsIn } from './reading.ts';

const textsIn = (text: string) => entriesIn(text).map((entry) => entry.text);

describe('small inputs that are easy to misread', () => {
  test.each([
    [
      '# 2.1.0\n- Add export.\n## 2.0.1\n- Fix import.',
      ['2.1.0', 'changed: Add export.', '2.0.1', 'changed: Fix import.'],
    ],
    ['## [1.2.0](https://example.org/compare/1.1.0...1.2.0)\n- Newer.', ['1.2.0', 'changed: Newer.']],
    [
      '## [v3.1.0](https://example.org/t) - 2024-03-02\n## [3.1.0](https://example.org/d) (2024-03-02)\n### Features\n- Add search.',
      ['3.1.0 2024-03-02', 'added: Add search.'],
    ],
    [
      '### 0.4.1 - 2022-02-10\n### Fixed\n- Close the socket.\n## 0.4.0\n### Added\n- Add reload.',
      ['0.4.1 2022-02-10', 'fixed: Close the socket.', '0.4.0', 'added: Add reload.'],
    ],
    [
      '## [0.1.0] - 2020-01-01\n- First cut.\n\n[0.1.0]: https://example.org/t',
      ['0.1.0 2020-01-01', 'changed: First cut.'],
    ],
    [
      '## 1.0.0\n* add sync [draft] ([abc1234](https://example.org/c))',
      ['1.0.0', 'changed: add sync [draft] (abc1234)'],
    ],
    [
      '## 1.1.0\n- Printing\n  - keep margins\n  - keep colour',
      ['1.1.0', 'changed: Printing keep margins keep colour'],
    ],
    ['1.0\n===\n\n- See :ref:`upgrading` first.', ['1.0', 'changed: See upgrading first.']],
  ])('%j', (text, summary) => {
    expect(read(text)).toEqual(summary);
  });
});

describe('plain text', () => {
  test.each([
    ['Set `a_b` to **c**, *d* or ~~e~~', 'Set a_b to c, d or e'],
    ['pot\\_lid \\- Use <code>a\\_b</code>\\.', 'pot_lid - Use a_b.'],
    ['snake_case_name and 2 * 3 * 4 and rax*', 'snake_case_name and 2 * 3 * 4 and rax*'],
    ['`` a`b `` and `[x](y)`', 'a`b and [x](y)'],
    ['Return Vec<u8> for <name> &amp; <https://example.org>', 'Return Vec<u8> for <name> & https://example.org'],
    ['[![badge](a.png)](b) [wiki](https://example.org/a_(b) "Title")', 'badge wiki'],
    [
      'See [#4], [the docs][d] and [#5]\n\n[#4]: https://example.org/4\n[D]: https://example.org',
      'See #4, the docs and [#5]',
    ],
    ['Run:\n\n  ```sh\n  # boil *.pot\n  ```\n  > Mind the steam.', 'Run: # boil *.pot Mind the steam.'],
    ['Call list[0](with two words)', 'Call list[0](with two words)'],
    ['Wrapped\nto the margin <!-- hidden -->', 'Wrapped to the margin'],
  ])('Markdown %j', (source, text) => {
    expect(textsIn(`## 1.0\n- ${source}`)).toEqual([text]);
  });

  test.each([
    ['Set ``a_b`` to **c** or *d*', 'Set a_b to c or d'],
    ['pot\\_lid, rax* and *args', 'pot_lid, rax* and *args'],
    ['`Docs <https://example.org>`_ and `#4 <https://example.org/4>`__', 'Docs and #4'],
    [':issue:`12`, :class:`~pot.Lid`, :ref:`the guide <guide>`', '#12, Lid, the guide'],
    ['See Docs_ and type_.\n\n.. _docs: https://example.org', 'See Docs and type_.'],
    ['Run::\n\n    boil *.pot *\n\n  .. note:: Mind the steam.', 'Run: boil *.pot * Mind the steam.'],
    ['Use:\n\n  .. code-block:: yaml\n     :linenos:\n\n     - lid: `on`', 'Use: - lid: `on`'],
  ])('RST %j', (source, text) => {
    expect(textsIn(`1.0\n~~~\n\n- ${source}`)).toEqual([text]);
  });
});

describe('broken markup', () => {
  test.each([
    ['a fence that is never closed', '## 2.0\n- a\n```\ncode\n## 1.0\n- b\n', 3],
    ['the same, with other fences below', '## 2.0\n- a\n```\ncode\n## 1.0\n- b\n```\nmore\n```\n', 3],
    ['a comment that is never closed', '## 2.0\n- a\n\n<!-- oops\n\n## 1.0\n- b\n', 4],
    ['uneven indentation', '2.0\n~~~\n\n-   a\n  wrapped\n     and more\n\n1.0\n~~~\n\n- b\n', 5],
    ['a literal that is never closed', '2.0\n~~~\n\n- ``a\n\n1.0\n~~~\n\n- ``b``\n', 4],
  ])('%s gives a warning and leaves later versions alone', (_, text, line) => {
    const { versions, warnings } = parseChangelog(text);
    expect(versions.map(({ version }) => version)).toEqual(['2.0', '1.0']);
    expect(entriesOf(versions[1]!)[0]?.text).toMatch(/^b/);
    expect(warnings.map((warning) => warning.line)).toEqual([line]);
  });

  test('Markdown links in an RST file do not change its format', () => {
    const text = '1.0\n===\n\nFixes\n~~~~~\n\n- `a` [#1](x) [#2](x) [#3](x)\n\n0.9\n===\n';
    expect([parseChangelog(text).format, versionsIn(text)]).toEqual(['rst', ['1.0', '0.9']]);
  });
});

describe('a page copied from a browser', () => {
  const page = [
    'Skip to content\nHistory\n12 lines · 1.66 KB\n\nv2.0.0\n\nNew Plugins\n\nLookup\n\n  • lid - Finds a lid.\n\nFilter\n',
    '  • tea - Strains.\n\nFix\n\n• Stop drips, which were deprecated in\n2.9 and removed later.\n  • Even small ones.\n',
    '1.0.0\n\nNOTE: This is a breaking change.\n\n• First.\nReference in a new issue View git blame',
  ].join('\n');

  test('is read without heading marks or indentation', () => {
    expect(read(page)).toEqual([
      '2.0.0',
      'added: lid - Finds a lid.',
      'added: tea - Strains.',
      'fixed: Stop drips, which were deprecated in 2.9 and removed later. Even small ones.',
      '1.0.0',
      'breaking: NOTE: This is a breaking change.',
      'changed: First.',
    ]);
  });

  test("keeps the site's menus out of the versions", () => {
    const preamble = parseChangelog(page).preamble?.map(({ text }) => text);
    expect(preamble).toEqual(expect.arrayContaining(['Skip to content', 'Reference in a new issue View git blame']));
  });

  test('needs no bullets', () => {
    expect(read('1.1.0 - 2024-03-02\nAdded\nA lid.\nA spout\nFixed\nDrips.\n1.0.0\nRemoved\nThe whistle.')).toEqual([
      '1.1.0 2024-03-02',
      'added: A lid.',
      'added: A spout',
      'fixed: Drips.',
      '1.0.0',
      'removed: The whistle.',
    ]);
  });
});

describe('entries', () => {
  test('keep their ids when the file grows or is wrapped again, and twins differ', () => {
    const ids = (text: string) => entriesIn(text).map(({ id }) => id);
    const before = ids('## 1.0\n- Boil the water.\n- Pour.\n- Pour.');
    expect(new Set(before).size).toBe(3);
    expect(ids('## 2.0\n- Pour.\n## 1.0\n* Boil the\n  water.\n* Pour.\n* Pour.').slice(1)).toEqual(before);
  });

  test('keep their ids from one release of Relnotes to the next, since reviews are stored under them', () => {
    expect(entriesIn('## 1.0\n- Pour.')[0]?.id).toBe('kn7uj0l9npt1');
  });

  test('give their lines, and markup that is whole in itself', () => {
    const text = '## 1.0 The first cut\n\n* Boil [it]:\n  * well\n\n```\nkettle on\n```\n\n[it]: https://example.org\n';
    const entries = entriesIn(text);
    expect(entries.map(({ line, endLine }) => [line, endLine])).toEqual([
      [1, 1],
      [3, 8],
    ]);
    expect(entries.map((entry) => markupOf(entry, 'markdown').text)).toEqual([
      'The first cut',
      'Boil [it]:\n* well\n\n```\nkettle on\n```\n\n[it]: https://example.org',
    ]);
  });

  test('the notes of one release need no version heading', () => {
    expect(read("## What's Changed\n* fix: drips\n\n## 1.0 users\n* Read on.", { version: '2.0.0' })).toEqual([
      '2.0.0',
      'fixed: fix: drips',
      'changed: Read on.',
    ]);
  });

  test('the introduction names the ancestor', () => {
    expect(
      parseChangelog('This changelog describes changes after version 11\\.0\\.0\\.\n\n## v12\\.0\\.0').ancestor,
    ).toBe('11.0.0');
    expect(parseChangelog('This changelog describes changes since Ansible 12.0.0.\n\nv13.0.0\n===').ancestor).toBe(
      '12.0.0',
    );
  });
});

test('twins in a version get a count each, however many there are', () => {
  const lines = Array.from({ length: 300 }, (_, index) => `- Change ${index % 100}.`);
  const ids = entriesIn(['## 1.0.0', ...lines].join('\n')).map(({ id }) => id);
  const firsts = ids.slice(0, 100);
  expect(firsts.filter((id) => id.includes('-'))).toEqual([]);
  expect(ids.slice(100)).toEqual([2, 3].flatMap((count) => firsts.map((id) => `${id}-${count}`)));
});
