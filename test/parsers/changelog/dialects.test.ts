import { describe, expect, test } from 'vitest';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { textOf } from '../../../parsers/rich-text/nodes.ts';
import { toRichText } from '../../../parsers/rich-text/rich-text.ts';
import { entriesIn, read, versionsIn } from './reading.ts';

const lines = (text: string) => text.replaceAll('⏎', '\n');

test("reads Sphinx's changelog directives, with the riskiest tag as the kind", () => {
  const text = `Changelog
=========

1.2
---

.. changelog::
    :version: 1.2.1
    :include_notes_from: unreleased

.. changelog::
    :version: 1.2.0
    :released: Thu May 2 2024

    .. change::
        :tags: lid, bug
        :tickets: 12, 14

        The \`\`lid\`\` now
        closes.

    .. change::
        :tags: feature, removed

      The whistle makes way for a bell.

    .. change::
        :tags:

        Tidy up.
`;
  expect(read(text)).toEqual([
    '1.2.1',
    '1.2.0 2024-05-02',
    'fixed: [bug] [lid] The lid now closes. (#12, #14)',
    'removed: [removed] [feature] The whistle makes way for a bell.',
    'changed: Tidy up.',
  ]);
  expect(parseChangelog(text).versions[0]).toMatchObject({ unreleased: true });
});

test('dates a Debian changelog by its trailers, and names it for the package', () => {
  const text = `kettle (1:1.3-1) UNRELEASED; urgency=low

  * Add a bell.

 -- A Packager <packager@example.org>  Fri, 03 May 2024 09:00:00 +0200

kettle (1.2-1) unstable; urgency=medium

  * Close the lid
    firmly.
 -- A Packager <packager@example.org>  Thu, 02 May 2024 23:30:00 -0500
`;
  expect(read(text)).toEqual(['1.3-1', 'changed: Add a bell.', '1.2-1 2024-05-02', 'changed: Close the lid firmly.']);
  expect(parseChangelog(text, { file: 'debian/changelog' })).toMatchObject({
    name: 'kettle',
    packageName: 'kettle',
    versions: [{ unreleased: true }, {}],
  });
});

test('reads a note for reno, whose `upgrade` is breaking', () => {
  const text = lines('---⏎prelude: >⏎  Hot.⏎upgrade:⏎  - |⏎    Move the ``lid``.⏎issues:⏎  - Drips.⏎fixes:⏎  - Seal.');
  expect(read(text, { file: 'releasenotes/notes/lid-1a2b.yaml', version: '2.0.0' })).toEqual([
    '2.0.0',
    'note: Hot.',
    'breaking: Move the lid.',
    'known-issue: Drips.',
    'fixed: Seal.',
  ]);
});

describe('a date below the opening prose', () => {
  const prose = 'One.⏎⏎Two.⏎⏎Three.⏎⏎Four.⏎⏎Five.⏎⏎';
  test.each([
    ['Release date: 2024-05-02', '2024-05-02'],
    ['**Release Date:** May 2, 2024', '2024-05-02'],
    ['Six.⏎_Released on 2 May 2024_', '2024-05-02'],
    ['Released on 2024-05-02 by mistake was the old lid.', null],
  ])('%s', (line, date) => {
    expect(parseChangelog(lines(`## 1.0.0⏎⏎${prose}${line}⏎⏎- Boil.`)).versions[0]?.date).toBe(date);
  });
});

describe('versions', () => {
  test.each([
    ['## 1.1⏎- B.⏎## 1.01⏎- A.', '1.1 1.01'],
    ['## 1.2.{1,2}⏎- B.⏎## 1.2.0⏎- A.', '1.2.1 1.2.2 1.2.0'],
    ['## 7.0.5,7.0.6⏎- A.', '7.0.5 7.0.6'],
    ['## v2.0.1 and v1.9.4 (2024-05-02)⏎- A.', '2.0.1 1.9.4'],
    ['## 2.1.0 / 1.29.0⏎- A.', '2.1.0'],
    ['## 2.1.0 / 2024.05.02⏎- A.', '2.1.0'],
    ['CHANGES WITH 252:⏎⏎  * B.⏎⏎CHANGES WITH 251:⏎⏎  * A.', '252 251'],
    ['*** Changes in Kettle 13⏎⏎* B.⏎⏎*** Changes in Kettle 9.1⏎⏎* A.', '13 9.1'],
    ['Changes between "kettle" versions 58 and 59⏎⏎* A.', '59'],
    ['v1.5.4 (Feb 2023)⏎Boils.⏎⏎Version 1.5.3 - April 2001⏎⏎Hums.', '1.5.4 1.5.3'],
    ['Release 3.2⏎===⏎- C.⏎⏎Release 3.1: Skipped⏎⏎Release 3.0 (release-date: 2013-11-25)⏎⏎- A.', '3.2 3.1 3.0'],
    ['## 2.0.0⏎### Changes in 2019⏎- A.', '2.0.0'],
  ])('%s', (text, versions) => {
    expect(versionsIn(lines(text)).join(' ')).toBe(versions);
  });

  test('each version of a list has the entries, and the first has the ids that it would have alone', () => {
    const listed = entriesIn('## 7.0.5, 7.0.6\n- Boil.');
    expect(read('## 7.0.5, 7.0.6\n- Boil.')).toEqual(['7.0.5', 'changed: Boil.', '7.0.6', 'changed: Boil.']);
    expect(listed[0]?.id).toBe(entriesIn('## 7.0.5\n- Boil.')[0]?.id);
    expect(listed[1]?.id).not.toBe(listed[0]?.id);
  });
});

test.each([
  ['#12: lock() hangs⏎#13: Add a flag', ['changed: #12: lock() hangs', 'changed: #13: Add a flag']],
  [
    'Bug fixes:⏎  #12 #14  The lid⏎      drips⏎     #13  It hums',
    ['fixed: #12 #14 The lid drips', 'fixed: #13 It hums'],
  ],
  ['fix: close the lid⏎feat!: drop the bell', ['fixed: fix: close the lid', 'breaking: feat!: drop the bell']],
  ['The lid closes, see⏎#13 for more.', ['note: The lid closes, see #13 for more.']],
  ['BUG FIXES⏎⏎o Close the lid.⏎o Seal it.', ['fixed: Close the lid.', 'fixed: Seal it.']],
  ['Server 2.0 - Breaking Changes⏎⏎* New port.', ['breaking: New port.']],
  ['- Added lexers:⏎⏎  * Tea', ['added: Added lexers: Tea']],
])('finds the entries of %s', (text, entries) => {
  expect(read(lines(`## 1.0.0⏎⏎${text}`)).slice(1)).toEqual(entries);
});

test.each(['caf&eacute;', '&#233; &#xE9; &frac12; &AMP;', '&notit; &unknown; a&b', '`&eacute;`'])(
  '%s has the same words as plain and as rich text',
  (source) => {
    const rich = textOf(toRichText({ format: 'markdown', text: source }));
    expect(entriesIn(`## 1.0.0\n- ${source}`)[0]?.text).toBe(rich);
  },
);

test('decodes entities, but none for a control character', () => {
  expect(entriesIn('## 1.0.0\n- caf&eacute; &#27;[2J')[0]?.text).toBe('café &#27;[2J');
});
