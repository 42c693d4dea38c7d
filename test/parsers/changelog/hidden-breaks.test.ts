/** Ways in which a declared break could be missed, or be given to the wrong version. */

import { expect, test } from 'vitest';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { entriesIn, read } from './reading.ts';

const lines = (text: string) => text.replaceAll('⏎', '\n');
const kindsIn = (text: string) => entriesIn(lines(`## 2.0.0⏎⏎${text}`)).map(({ kind }) => kind);

test.each([
  'UPGRADE NOTES:',
  'UPGRADE NOTE:',
  'S3 BACKEND UPGRADE NOTES:',
  'BACKWARDS INCOMPATIBILITIES / NOTES:',
  'UPGRADING:',
  '**Migration notes**',
  '### Upgrade Notes',
  '### Upgrading from 1.x',
  '### Migration guide',
  '### Notes on upgrading',
  '### Action needed',
])('%s is breaking', (label) => {
  expect(kindsIn(`${label}⏎⏎* The port moves.⏎⏎BUG FIXES:⏎⏎* Seal.`).at(0)).toBe('breaking');
});

test.each(['### Dependency upgrades', '### Upgraded', '### Migrations', '### Upgrading the linter'])(
  '%s is not',
  (label) => {
    expect(kindsIn(`${label}⏎⏎* Bump tea.`)).not.toContain('breaking');
  },
);

test.each([
  [':warning: This release contains a potential breaking change if you use zstd.', 'breaking'],
  ['This version introduces several breaking changes.', 'breaking'],
  ['This release contains no breaking changes.', 'note'],
  ['The next release contains a breaking change.', 'note'],
])('%s is %s', (sentence, kind) => {
  expect(kindsIn(`${sentence}⏎⏎- Boil.`)).toEqual([kind, 'changed']);
});

test('a paragraph that leads into a risky list is as risky', () => {
  const text = '### Breaking changes⏎The probe path moves. It matters if:⏎* you run two pods.';
  expect(kindsIn(text)).toEqual(['breaking', 'breaking']);
});

test.each(['pg@3.0.0', 'pg 3.0.0'])('%s above deeper headings is a version', (heading) => {
  const text = `## ${heading}⏎- **Breaking:** new port.⏎### 2.0.0⏎- Two.⏎### 1.0.0⏎- First.`;
  expect(read(lines(text))).toEqual([
    '3.0.0',
    'breaking: Breaking: new port.',
    '2.0.0',
    'changed: Two.',
    '1.0.0',
    'changed: First.',
  ]);
});

test.each([
  '- Three.## 2.0.0⏎### Removed⏎- Bell.',
  '- Three. ## [2.0.0](https://example.org/2)⏎### Removed⏎- Bell.',
  '- Three.##2.0.0### Removed⏎- Bell.',
  '- Three.⏎## 2.0.0### Removed⏎- Bell.',
  '- Three.⏎## 2.0.0REMOVED:⏎⏎- Bell.',
  '- Three.⏎##2.0.0⏎### Removed⏎- Bell.',
  '- Three.⏎#[2.0.0]⏎### Removed⏎- Bell.',
  '- Three.⏎## Release2.0.0⏎### Removed⏎- Bell.',
])('a heading that lost a line break or a space is a version: %s', (text) => {
  expect(read(lines(`## 3.0.0⏎${text}`))).toEqual(['3.0.0', 'changed: Three.', '2.0.0', 'removed: Bell.']);
});

test.each(['- Write `x## 2.0.0`', '- Run it:⏎  ```⏎  boil ## 2.0.0⏎  ```', '- Accept ## 2.0.0 as a heading'])(
  'a heading that an entry only quotes is none: %s',
  (text) => {
    expect(parseChangelog(lines(`## 3.0.0⏎${text}`))).toMatchObject({ versions: [{}], warnings: [] });
  },
);

test('in RST, such a heading is a version or gives a warning', () => {
  const start = 'v3.0.0⏎======⏎⏎Fixes⏎~~~~~⏎⏎- Three.';
  expect(parseChangelog(lines(`${start}⏎⏎v2.0.0======⏎⏎- Two.`)).versions).toHaveLength(2);
  expect(parseChangelog(lines(`${start}v2.0.0⏎======⏎⏎- Two.`)).warnings).toMatchObject([
    { line: 7, hidesEntries: true },
  ]);
});

test.each(['## 2.0.0⏎- a⏎```⏎### Breaking⏎- Port gone.⏎## 1.1.0', 'releases:⏎  2.0.0:⏎    changes: {⏎ ]]'])(
  'a warning says that entries may be hidden: %s',
  (text) => {
    expect(parseChangelog(lines(text)).warnings).toContainEqual(expect.objectContaining({ hidesEntries: true }));
  },
);

test("a file's own kind holds for each entry that declares no other risk", () => {
  const text =
    'About this page.⏎## 2.0⏎### New port⏎- It is 90.⏎- **Security:** seal.⏎## 1.1⏎There are no breaking changes.';
  const changelog = parseChangelog(lines(text), { defaultKind: 'breaking' });
  expect(changelog.preamble).toMatchObject([{ kind: 'note' }]);
  expect(entriesIn(lines(text), { defaultKind: 'breaking' }).map(({ kind }) => kind)).toEqual([
    'breaking',
    'security',
    'note',
  ]);
});
