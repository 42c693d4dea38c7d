import { describe, expect, test } from 'vitest';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { read, versionsIn } from './reading.ts';

const firstVersion = (text: string) => parseChangelog(text).versions[0];

describe('version headings', () => {
  test.each([
    ['V1.23.3', '1.23.3'],
    ['2.4.2. / 2011-07-06', '2.4.2'],
    ['1.15.0.pre.alpha', '1.15.0.pre.alpha'],
    ['0.6c9', '0.6c9'],
    ['v2.5.0b2', '2.5.0b2'],
    ['v33.0.0+snapshot', '33.0.0+snapshot'],
    ['2024.10.1', '2024.10.1'],
    ['2024.10.1 (2024-10-03)', '2024.10.1'],
    ['2024.1.5 - Python 3.8 support', '2024.1.5'],
    ['20240302', '20240302'],
    ['[pot-lid-v3.0.11](https://example.org/compare/3.0.10...3.0.11)', '3.0.11'],
    ['`@acme/pot@1.2.3`', '1.2.3'],
    ['v12\\.4\\.0', '12.4.0'],
    ['**6.1.0**', '6.1.0'],
    ['Release 1.2 beta3 (released Oct 3, 2013)', '1.2 beta3'],
    ['Version 12', '12'],
    ['Release notes for v2.1.2', '2.1.2'],
    ["What's new in kettle 2.9.1", '2.9.1'],
    ['2024-03-02, Version 20.1.0 (Current)', '20.1.0'],
    ['Changes between 1.1 and 3.0 [7 Sep 2021]', '3.0'],
    ['🎉 Kettle 7.1.0 "Whistle"', '7.1.0'],
    ['Overview of Changes from Kettle 2.4.1 to 2.4.2', '2.4.2'],
    ['2024-03-02', '2024-03-02'],
    ['Pre-release 1.2.3', '1.2.3'],
    ['Version1.2.3', '1.2.3'],
    ['Supported Release 4.1.0', '4.1.0'],
    ['Bug fix release 4.1.1', '4.1.1'],
    ['NEWS for the Kettle 3.8 release', '3.8'],
    ['Kettle for Windows 1.2.3 (2024-03-02)', '1.2.3'],
    ['1.2.2012 (2024-03-02)', '1.2.2012'],
    ['4.21.2000', '4.21.2000'],
    ['Kettle - 22.04.10', '22.04.10'],
  ])('%s is %s', (heading, version) => {
    expect(versionsIn(`# Changelog\n\n## ${heading}\n\n- Boil.\n`)).toEqual([version]);
  });

  test.each([
    ['a heading about the last release', '# Changelog since v2.1.0'],
    ['a heading about another product', '# Breaking Change from upgrading Generator to v7.24.0'],
    ['a topic at the level of versions', '## Python 3.12 support'],
    ['a dated topic', '## Support for Python 2.7 (2020-01-01)'],
    ['a topic under a version', '### Terraform 0.12'],
    ['a sub-heading that repeats its version', '### Changes in 3.0'],
    ['a sub-heading that says "unreleased"', '### Free unreleased locks'],
    ['a heading for all that came before', '## Pre-2.0.0'],
    ['a series', '## 2.x'],
    ['a heading in a code fence', '```md\n## 2.1.0\n```'],
    ['a heading in the code fence of an entry', '- Print:\n\n  ```\n## 2.1.0\n  ```'],
    ['a heading in a comment', '<!--\n## 2.1.0\n-->'],
    ['a bare paragraph', '4.0.0b1'],
    ['a wrapped line', '- Deprecated in\n2.9 and removed later.'],
    ['a table of contents', '- <a href="#v2-1-0">v2\\.1\\.0</a>\n- [2.0.0](#200)'],
  ])('%s is no version', (_, text) => {
    expect(versionsIn(`## 3.0.0\n\n- Boil.\n\n${text}\n\n- Pour.\n\n## 1.0.0\n`)).toEqual(['3.0.0', '1.0.0']);
  });

  test.each([
    ['a manual', '# Kettle\n\n## 1.1 Filling\n\nText.\n\n## 1.2 Boiling\n\nText.\n'],
    ['a readme', '# Kettle\n\n## Development\n\n- Run the tests.\n'],
    ['code', 'terraform {\n  required_version = ">= 0.10.4"\n}\n2017-10-26 07:59:11 +02:00\nversion = "~> 1.6"\n'],
    ['nothing', ''],
  ])('%s is not a changelog', (_, text) => {
    expect(versionsIn(text)).toEqual([]);
  });

  test('a title that names the series is no version', () => {
    const text = '=================\nKettle 2.5 Notes\n=================\n\nv2.5.1\n======\n\n- Boil.\n';
    expect(versionsIn(text)).toEqual(['2.5.1']);
  });

  test('a name that heads most versions is the package, at any level', () => {
    const text = 'Current release\n---\n\n### Kettle 2.1.1\n- a\n\n## Kettle 2.1\n- b\n\n### Kettle 2.0.1\n- c\n';
    expect(versionsIn(text)).toEqual(['2.1.1', '2.1', '2.0.1']);
  });

  test('versions stand at any level, marked or underlined', () => {
    expect(versionsIn('# 3.0.0\n- a\n### 2.1.0\n- b\n\n2.0.0\n=====\n- c\n\n##\u00a01.1.0\n- d\n##1.0.0\n')).toEqual([
      '3.0.0',
      '2.1.0',
      '2.0.0',
      '1.1.0',
      '1.0.0',
    ]);
    expect(versionsIn('Version 1.0.0\n===\n\n- ``a``\n')).toEqual(['1.0.0']);
  });

  test('keeps repeated and unordered versions in file order, and warns of the repeat', () => {
    const { versions, warnings } = parseChangelog('## 1.0\n- a\n## 2.0\n- b\n## 1.0\n- c\n');
    expect(versions.map(({ version }) => version)).toEqual(['1.0', '2.0', '1.0']);
    expect(warnings).toEqual([{ message: 'Version 1.0 appears more than once.', line: 5 }]);
  });

  test("reads the roles of Sphinx's releases extension", () => {
    const text = 'Changes\n=======\n\n- :release:`1.1.0 <2024-03-02>`\n- :bug:`12` Stop drips.\n- :feature:`9` Boil.\n';
    expect(read(text)).toEqual(['1.1.0 2024-03-02', 'fixed: #12 Stop drips.', 'added: #9 Boil.']);
  });

  test('keeps what a heading says besides its version', () => {
    expect(read('## 2.3.2 Use the right port\n## 2.3.1\n')).toEqual(['2.3.2', 'note: Use the right port', '2.3.1']);
  });

  test.each([
    ['Perl', '1.02  2024-03-02\n  - Boil.\n\n1.01  2023-01-01\n  - Pour.\n'],
    [
      'GNU',
      '* Noteworthy changes in release 1.02 (2024-03-02)\n\n  - Boil.\n\n* Changes in 1.01 (2023-01-01)\n  - Pour.',
    ],
    ['two-line', 'Changes leading to 1.02\nMarch 2, 2024\n===\n- Boil.\n\nKettle 1.01\n2023-01-01\n===\n- Pour.\n'],
    ['RDoc', '=== 1.02 / 2024-03-02\n* Boil.\n=== 1.01 / 2023-01-01\n* Pour.\n'],
    ['bold', '**1.02** (2 March 2024)\n- Boil.\n\n**1.01** (1 Jan 23)\n- Pour.\n'],
    ['list', '* 1.02 (2024-03-02)\n  * Boil.\n* 1.01 (2023-01-01)\n  * Pour.\n'],
    ['HTML', '<h2>1.02 (2024-03-02)</h2>\n\n- Boil.\n\n<h2>1.01 (2023-01-01)</h2>\n\n- Pour.\n'],
  ])('reads %s headings', (_, text) => {
    expect(read(text)).toEqual(['1.02 2024-03-02', 'changed: Boil.', '1.01 2023-01-01', 'changed: Pour.']);
  });
});

describe('unreleased notes', () => {
  test('may head an older changelog that has deeper headings', () => {
    expect(versionsIn('# 2.0.0\n- a\n## Unreleased\n- b\n## 1.0.0\n- c\n')).toEqual(['2.0.0', 'Unreleased', '1.0.0']);
  });

  test.each([
    'Latest',
    'Master',
    'Upcoming',
    'main / (unreleased)',
    'Unreleased Changes',
    '[Unreleased] - ReleaseDate',
    'kettle (development version)',
    'Not released',
    'Next Release (2.x)',
    'Next (YYYY-MM-DD)',
    'Changes since the last release',
  ])('%s is Unreleased', (heading) => {
    const text = `## ${heading}\n- Pending.\n## 1.0.0\n`;
    expect(firstVersion(text)).toMatchObject({ version: 'Unreleased', date: null, unreleased: true });
  });

  test.each([
    '## 7.46.0 (Unreleased)',
    '## 7.46.0 "Whistle" - TBD',
    '## 7.46.0\n\nUnreleased',
    '7.46.0 (TBD)',
    '## 7.46.0 (2024-xx-xx)',
  ])('%j keeps its number', (heading) => {
    expect(parseChangelog(`${heading}\n\n- Pending.\n`).versions).toMatchObject([
      { version: '7.46.0', date: null, unreleased: true },
    ]);
  });
});

describe('dates', () => {
  test.each([
    ['(July 30th, 2024)', '2024-07-30'],
    ['/ 2013/4/7', '2013-04-07'],
    ['- 2016-12-7', '2016-12-07'],
    ['(27 Apr 2026)', '2026-04-27'],
    ['(Janary 8, 2018)', '2018-01-08'],
    ['(2026-Jul-30)', '2026-07-30'],
    ['- 02.03.2024', '2024-03-02'],
    ['- 25/03/2024', '2024-03-25'],
    ['Sat Mar  2 10:15:00 UTC 2024', '2024-03-02'],
    ['(2024-03-02.2)', '2024-03-02'],
    ['- 2024 03 02', '2024-03-02'],
    ['(2024. 03. 02.)', '2024-03-02'],
    ['(Mar, 2 2024)', '2024-03-02'],
    ['(2024, March 2)', '2024-03-02'],
    ['(20240302)', '2024-03-02'],
    ['- 02.03.24', '2024-03-02'],
    ['(03.25.2024)', '2024-03-25'],
    ['(March 2, 2024; replaces the build of 2024-02-27)', '2024-03-02'],
    ['\n\nDate released: 2024-03-02', '2024-03-02'],
    ['\n\nKettle 1.0.0 was released on March 2, 2024.', '2024-03-02'],
    ['(2024-02-30)', null],
    ['[notes](https://example.org/2024/03/02/notes)', null],
    ['https://example.org/2024-03-02', null],
    ['\n\nReleased 2018-04-26', '2018-04-26'],
    ['\n\n_2018-04-26_', '2018-04-26'],
    ['\n* Release Dec 27, 2023', '2023-12-27'],
    ['\n\n### Release Summary\n\n| Release Date: 2019-02-21\n| More', '2019-02-21'],
    ['\n(codename Whistle, released Mar 10, 2012)', '2012-03-10'],
    ['\n- 2024-03-02 Stop drips', null],
    ['\n\n_2008-12-15_ A quiet release', '2008-12-15'],
    ['\n\nSupport ends on 2025-01-01.', null],
  ])('%j is %s', (words, date) => {
    expect(firstVersion(`## 1.0.0 ${words}\n\n- Boil.\n`)).toMatchObject({ version: '1.0.0', date });
  });

  test('takes the order of day and month from the rest of the file', () => {
    expect(read('## 1.1 (01/02/2024)\n## 1.0 (12/25/2023)')).toEqual(['1.1 2024-01-02', '1.0 2023-12-25']);
    expect(read('## 1.1 (01/02/2024)\n## 1.0 (25/12/2023)')).toEqual(['1.1 2024-02-01', '1.0 2023-12-25']);
  });

  test('does not guess at a date that can be read in two ways', () => {
    expect(parseChangelog('## 1.1 (01/02/2024)\n- Boil.')).toMatchObject({
      versions: [{ date: null }],
      warnings: [{ line: 1, message: expect.stringContaining('01/02/2024') }],
    });
  });

  test('marks a yanked version, with or without a date', () => {
    expect(firstVersion('## [1.0.1] - 2021-06-07 [YANKED]\n- Repair startup.')).toMatchObject({
      date: '2021-06-07',
      yanked: true,
    });
    expect(firstVersion('## kettle 8.1.0 (YANKED)\n- Boil.')).toMatchObject({ date: null, yanked: true });
  });
});
