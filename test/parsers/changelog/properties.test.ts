import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { decodeText } from '../../../parsers/decode-text.ts';
import { LIMITS } from '../../../parsers/limits.ts';
import { inputFor } from '../../fuzz/inputs.ts';
import { TARGETS } from '../../fuzz/targets.ts';
import { entriesIn, entriesOf, summaryOf } from './reading.ts';

const SECTIONS = [
  ['minor_changes', 'Minor Changes', 'changed'],
  ['breaking_changes', 'Breaking Changes / Porting Guide', 'breaking'],
  ['removed_features', 'Removed Features (previously deprecated)', 'removed'],
  ['bugfixes', 'Bugfixes', 'fixed'],
] as const;

const word = fc.record({
  text: fc.constantFrom('pot', 'lid_size', 'boils', '2.9', 'a*b', '<cup>', '(tea)', 'x[0]', 'é', 'C:\\tea', 'R&D'),
  isCode: fc.boolean(),
});
const entry = fc.array(word, { minLength: 1, maxLength: 8 });
const release = fc.record({
  day: fc.integer({ min: 10, max: 28 }),
  sections: fc.subarray([...SECTIONS], { minLength: 1 }),
  entries: fc.array(entry, { minLength: 1, maxLength: 3 }),
});
const history = fc
  .array(release, { minLength: 1, maxLength: 4 })
  .map((releases) =>
    releases.map((one, index) => ({ ...one, version: `1.${12 - index}.0`, date: `2024-03-${one.day}` })),
  );

type ValueOf<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
type Words = ValueOf<typeof entry>;
type History = ValueOf<typeof history>;

const plain = (words: Words) => words.map(({ text }) => text);
const markdown = (words: Words) =>
  words.map(({ text, isCode }) =>
    isCode ? `\`${text}\`` : text.replace(/\W|_/g, (mark) => (mark < '\x7f' ? `\\${mark}` : mark)),
  );
const rst = (words: Words) =>
  words.map(({ text, isCode }) => (isCode ? `\`\`${text}\`\`` : text.replace(/[\\*]/g, '\\$&')));
const wrapped = (words: string[], indent: string) =>
  words.map((text, index) => (index % 3 === 2 ? `\n${indent}` : ' ') + text).join('');
const underlined = (title: string, mark: string) => `${title}\n${mark.repeat(title.length)}\n`;

function write(
  releases: History,
  heading: (one: History[number]) => string,
  label: (section: (typeof SECTIONS)[number]) => string,
  item: (words: Words) => string,
) {
  return releases
    .flatMap((one) => [heading(one), ...one.sections.flatMap((section) => [label(section), ...one.entries.map(item)])])
    .join('\n');
}

const WRITERS: Record<string, (releases: History) => string> = {
  markdown: (releases) =>
    write(
      releases,
      ({ version, date }) => `\n## [${version}] - ${date}`,
      ([, title]) => `\n### ${title}\n`,
      (words) => `* The${wrapped(markdown(words), '  ')}`,
    ),
  rst: (releases) =>
    write(
      releases,
      ({ version, date }) => `\n${underlined(`v${version} (${date})`, '=')}`,
      ([, title]) => `\n${underlined(title, '-')}`,
      (words) => `- The${wrapped(rst(words), '  ')}`,
    ),
  text: (releases) =>
    write(
      releases,
      ({ version, date }) => `\nv${version} - ${date}`,
      ([, title]) => `\n${title}\n`,
      (words) => `  • The${wrapped(plain(words), '    ')}`,
    ),
  yaml: (releases) =>
    `\nreleases:\n${write(
      releases,
      ({ version, date }) => `  ${version}:\n    release_date: ${date}\n    changes:`,
      ([key]) => `      ${key}:`,
      (words) => `      - The${wrapped(rst(words), '        ')}`,
    )}`,
};

const SAVED: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CRLF mixed with LF': (text) => text.replaceAll('\n\n', '\r\n\n'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => decodeText(Buffer.from(`\ufeff${text}`, 'utf16le'), 'file'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'colour codes': (text) => text.replace(/^.+$/gm, '\u001b[32m$&\u001b[0m'),
  'a code fence around it': (text) => `\`\`\`${text}\n\`\`\`\n`,
  'spaces at line ends': (text) => text.replaceAll('\n', ' \n'),
};

describe.each(Object.entries(WRITERS))('a generated changelog in %s', (format, writeAll) => {
  test('reads back as it was meant', () => {
    const property = fc.property(history, (releases) => {
      const meant = releases.flatMap(({ version, date, sections, entries }) => [
        `${version} ${date}`,
        ...sections.flatMap(([, , kind]) => entries.map((words) => `${kind}: The ${plain(words).join(' ')}`)),
      ]);
      const changelog = parseChangelog(writeAll(releases));
      expect([changelog.format, ...summaryOf(changelog)]).toEqual([format, ...meant]);
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });

  test.each(Object.entries(SAVED))('is the same with %s, under any name', (_, save) => {
    const property = fc.property(
      history,
      fc.constantFrom('CHANGES.MD', 'news.rst', 'a.yaml', 'NEWS'),
      (releases, file) => {
        const text = writeAll(releases);
        const [saved, clean] = [
          parseChangelog(save(text), { file, name: 'kettle' }),
          parseChangelog(text, { name: 'kettle' }),
        ];
        expect(JSON.stringify(saved, null, 1)).toBe(JSON.stringify(clean, null, 1));
      },
    );
    fc.assert(property, { seed: 4, numRuns: 20 });
  });

  test('can be damaged in any way without a throw', () => {
    const target = TARGETS.get(format)!;
    for (let seed = 1; seed <= 300; seed++)
      expect(() => target.run(inputFor(seed, target).slice(0, 5000))).not.toThrow();
  });
});

test('any text gives entries that lie within it', () => {
  const line = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('## 1.0', '- a', '===', '```', '  b', ''));
  const property = fc.property(fc.array(line), (lines) => {
    const text = lines.join('\n');
    const last = text.split(/\r\n?|\n/).length;
    expect(entriesIn(text).filter((one) => one.line < 1 || one.endLine < one.line || one.endLine > last)).toEqual([]);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

describe.each([
  ['Markdown', '## 2.0\n\n', '\n\n## 1.0\n- b'],
  ['RST', '2.0\n~~~\n\n', '\n\n1.0\n~~~\n\n- b'],
  ['pasted text', '2.0\n\n• ', '\n\n1.0\n\n• b'],
])('hostile %s', (_, before, after) => {
  test.each([
    ['20,000 nested list markers', `${'- '.repeat(20_000)}a`],
    ['20,000 nested quotes', `${'> '.repeat(20_000)}a`],
    ['a 600 KB line of brackets and backticks', '[`[(``'.repeat(100_000)],
    ['600 KB of links that never end', `${'[a](b()c'.repeat(50_000)}${'d'.repeat(200_000)}`],
    ['600 KB of emphasis marks', '*a _b **c '.repeat(60_000)],
  ])('with %s is one entry, and the next version is read', (_, hostile) => {
    const { versions } = parseChangelog(before + hostile + after);
    expect(versions.map((version) => [version.version, entriesOf(version).length])).toEqual([
      ['2.0', 1],
      ['1.0', 1],
    ]);
  });
});

test('refuses text past the limits on lines, entries and the length of one', () => {
  expect(() => parseChangelog(`## 1.0\n- ${'[a '.repeat(LIMITS.entryCharacters)}`)).toThrow('characters in one entry');
  expect(() => parseChangelog('\n'.repeat(LIMITS.changelogLines + 1))).toThrow('limit of 2,000,000 lines');
  expect(() => parseChangelog(`## 1.0\n${'- a\n'.repeat(LIMITS.changelogBlocks)}`)).toThrow('limit of 400,000 entries');
});
