import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shortLabel } from '../../../parsers/facts/links.ts';
import { readFacts } from './read-facts.ts';

describe('hints', () => {
  test.each([
    ['kiln - the `heat` option is deprecated.', 'deprecated', 'deprecation', 'is deprecated'],
    ['firing: deprecated `heat` on `acme_kiln`', 'deprecated', 'deprecation', 'deprecated heat on acme_kiln'],
    ['The old timer will be removed in 4.0.', 'deprecated', 'deprecation', 'will be removed'],
    [
      '`fire()` now raises PendingDeprecationWarning.',
      'deprecated',
      'deprecation',
      'now raises PendingDeprecationWarning',
    ],
    ['Raise the minimum TLS version.', 'breaking', 'requirement', 'Raise the minimum TLS version'],
    ['kiln - removed the `heat` option.', 'removed', 'removal', 'removed the heat option'],
    ['The deprecated timer has been removed.', 'removed', 'removal', 'has been removed'],
    ['Rename `heat` to `peak`.', 'breaking', 'rename', 'Rename heat to peak'],
    ['kiln - `heat` now defaults to 900.', 'breaking', 'default', 'now defaults to 900'],
    ['Change the default glaze from red to blue.', 'breaking', 'default', 'Change the default glaze from red'],
    ['kiln - Changed `vent=yes` to be the default.', 'breaking', 'default', 'Changed vent=yes to be the default'],
    ['Drop support for Python 3.8.', 'breaking', 'requirement', 'Drop support for Python 3.8'],
    ['Sort the output. This is a breaking change.', 'breaking', 'breaking', 'This is a breaking change'],
    ['kiln - `heat` is now required.', 'breaking', 'breaking', 'is now required'],
    ['Escape the label (CVE-2031-12345).', 'security', 'security', 'CVE-2031-12345'],
    ['kiln - stop leaking the password in logs.', 'security', 'security', 'leaking the password'],
  ])('%s', (source, kind, reason, phrase) => {
    expect(readFacts(source)).toMatchObject({ hints: [kind], guesses: [{ kind, reason, phrase }] });
  });

  test.each([
    'kiln - removed an unneeded check.',
    'kiln - remove unused function parameters.',
    'kiln - fix a crash when the shelf was removed.',
    'kiln - add an option to remove a shelf.',
    'kiln - stop using a deprecated function.',
    'kiln - call `fire()`, because `bake()` is deprecated.',
    'kiln - fix renaming a shelf to an empty name.',
    'kiln - add `heat`, which defaults to 900.',
    'kiln - new option `vent`, requires KilnOS 9.1 or later.',
    'This is not a breaking change.',
    'Add the `security_group` option.',
    'docs: remove the old options table',
  ])('gives none for: %s', (source) => {
    expect(readFacts(source).hints).toEqual([]);
  });

  test('does not repeat what the author declared, but keeps how an entry breaks', () => {
    expect(readFacts('`heat` is deprecated.', { kind: 'deprecated' }).guesses).toBeUndefined();
    expect(readFacts('`heat` now defaults to 9.', { kind: 'breaking' })).toMatchObject({
      hints: [],
      guesses: [{ reason: 'default' }],
    });
  });

  test('every phrase is words of the entry', () => {
    const words =
      'kiln - . , : ( ) removed option is now deprecated default to requires Python 3.9 drop support for and';
    const sentence = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 14 }).map((list) => list.join(' '));
    fc.assert(
      fc.property(sentence, (source) => {
        const { text, guesses = [] } = readFacts(source);
        expect(guesses.filter(({ phrase }) => !phrase || !text.includes(phrase))).toEqual([]);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('requirements', () => {
  test.each([
    ['The collection now requires ansible-core 2.17 or later.', 'ansible-core 2.17'],
    ['Bump minimum required Ansible version to 2.15.0', 'ansible-core 2.15.0'],
    ['Set requires_ansible to ">=2.16.0".', 'ansible-core 2.16.0'],
    ['Support for Terraform 0.11 is deprecated, and Terraform 0.12 or higher is required.', 'terraform 0.12'],
    ['Require Terraform v1.3+', 'terraform 1.3'],
    ['The minimum `glaze` version is now 3.3.', 'glaze 3.3'],
    ['Raise the minimum supported version of glaze from 1.0 to 1.4.2.', 'glaze 1.4.2'],
    ['Bump `glaze` minimum version from 0.1.0 to 0.1.2.', 'glaze 0.1.2'],
    ['The minimum supported version is now Python 3.9.', 'python 3.9'],
    ['Require glaze>=2.3, clay>=1.1 and slip 4.0+.', 'glaze 2.3, clay 1.1, slip 4.0'],
    ['Update MSRV to 1.63.', 'rust 1.63'],
    ['Drop support for Python 3.9 and 3.10.', 'python 3.11'],
    ['Drop Python 2.7 support.', 'python 3'],
    [
      'No longer supports Ansible 2.9, ansible-base 2.10, and ansible-core versions 2.11 and 2.12.',
      'ansible-core 2.13',
    ],
    ['Support for ansible-core < 2.17 has been dropped.', 'ansible-core 2.17'],
    ['Dropped support for `glaze<1.31.0` and `clay<1.28.0`.', 'glaze 1.31.0, clay 1.28.0'],
    ['Terraform 0.11 is no longer supported.', 'terraform 0.12'],
    ['Python 3.9+ is now required on managed nodes.', 'python on targets 3.9'],
    ['Drop support for Ubuntu 18.04.', ''],
    ['The next major release will drop support for Python 3.8.', ''],
    ['Add a vent (requires KilnOS 9.1).', ''],
    ['The minimum pool size is now 2.', ''],
    ['Unit tests now require Python 3.8.', ''],
  ])('%s', (source, expected) => {
    const { requirements = [] } = readFacts(source);
    expect(requirements.map(({ name, minimum }) => `${name} ${minimum}`).join(', ')).toBe(expected);
  });
});

describe('announced removals', () => {
  test.each([
    ['Deprecated since 2.0.0, it will be removed in acme.pottery 4.0.0.', { version: '4.0.0' }],
    ['It will be removed from Ansible 15 if nobody helps by 2031-01-01.', { version: '15' }],
    ['It will be removed in a release after 2031-06-01.', { date: '2031-06-01' }],
    ['It is scheduled for removal in June 2031.', { date: '2031-06-01' }],
    ['It will be removed after 1 Oct. 2031.', { date: '2031-10-01' }],
    ['The old name will stop working in v3.', { version: '3' }],
    ['It will be removed in a future release. Use 2.0 names.', undefined],
    ['It will be removed after 30 days.', undefined],
    ['It was removed in 3.0.0.', undefined],
  ])('%s', (source, removal) => {
    expect(readFacts(source).removal).toEqual(removal);
  });
});

describe('links', () => {
  test('lists issues, pull requests and advisories, each once', () => {
    const pull = 'https://github.com/acme/kiln/pull/12';
    const request = 'https://git.example.org/a/b/c/-/merge_requests/7';
    expect(readFacts(`Fix CVE-2031-1234 ([${pull}](${pull}), ${request}, https://example.org/docs).`).links).toEqual([
      { label: '#12', url: pull },
      { label: '#7', url: request },
      { label: 'CVE-2031-1234', url: 'https://www.cve.org/CVERecord?id=CVE-2031-1234' },
    ]);
  });

  test('reads an escaped address', () => {
    expect(readFacts(String.raw`[a](https\://github\.com/a\-b/c/pull/1)`).links).toEqual([
      { label: '#1', url: 'https://github.com/a-b/c/pull/1' },
    ]);
  });

  test.each([
    ['https://github.com/acme/kiln/issues/12#issuecomment-3', '#12'],
    ['https://nvd.nist.gov/vuln/detail/CVE-2031-1234', 'CVE-2031-1234'],
    ['https://github.com/acme/kiln/issues/12b', undefined],
    ['https://example.org/manual', undefined],
  ])('shortens %s', (url, label) => {
    expect(shortLabel(url)).toBe(label);
  });
});

test.each([
  'a',
  'a, ',
  'a_b module ',
  'remove ',
  'default ',
  'minimum a ',
  'drop support for a 1, ',
  'http://a/',
  'acme_a ',
])('comes to the end of 600 KB of %j', (unit) => {
  const source = unit.repeat(600_000 / unit.length);
  expect(readFacts(source).links).toBeUndefined();
  expect(readFacts(source, { provider: 'acme' }).links).toBeUndefined();
});
