import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { terraformProviderOf } from '../../../parsers/facts/provider.ts';
import { subjectMatches } from '../../../parsers/facts/subjects.ts';
import { readFacts } from './read-facts.ts';

type Case = [source: string, subjects: string[], type?: string];

describe('subjects', () => {
  test.each<Case>([
    ['kiln - add a timer.', ['kiln']],
    ['``kiln_info``  - add a timer.', ['kiln_info']],
    ['kiln, glaze_mix, and wheel - add a timer.', ['kiln', 'glaze_mix', 'wheel']],
    ['kiln_start / kiln_stop - add a timer.', ['kiln_start', 'kiln_stop']],
    ['kiln and wheel modules - add a timer.', ['kiln', 'wheel'], 'module'],
    ['kiln* modules - are gone.', ['kiln*'], 'module'],
    ['kiln modules - are gone.', ['kiln*'], 'module'],
    ['kiln_* - are gone.', ['kiln_*']],
    ['chime callback plugin - is gone.', ['chime'], 'callback'],
    ['clay lookup - is gone.', ['clay'], 'lookup'],
    ['vars lookup - is gone.', ['vars'], 'lookup'],
    ['shell - quote paths.', ['shell']],
    ['shell module - quote paths.', ['shell'], 'module'],
    ['lookup clay_pit - is gone.', ['clay_pit'], 'lookup'],
    ['connection/kiln_link - is gone.', ['kiln_link'], 'connection'],
    ['module_utils/kiln.py - tidy up.', ['kiln'], 'module_utils'],
    ['kiln module utils - tidy up.', ['kiln'], 'module_utils'],
    ['Studio Role - add a timer.', ['studio'], 'role'],
    ['kiln_* modules, kiln inventory plugin - add a timer.', ['kiln_*', 'kiln']],
    ['all modules - add a timer.', [], 'module'],
    ['callback plugins - add a timer.', [], 'callback'],
    ['acme.pottery collection - add a timer.', []],
    ['kiln-cli fire now - add a timer.', ['kiln-cli']],
    ['**parser:** accept tabs', ['parser']],
    ['**Parser**: accept tabs', ['Parser']],
    ['fix(parser)!: accept tabs', ['parser']],
    ['fix: accept tabs', []],
    ['Note: tabs are accepted', []],
    ['Made the timer faster - it was slow.', []],
    ['The ``kiln`` and ``wheel`` modules have been removed.', ['kiln', 'wheel'], 'module'],
    ['The old kiln_facts module is deprecated. Use the kiln_info module instead.', ['kiln_facts'], 'module'],
    ['Removed module kiln_timer', ['kiln_timer'], 'module'],
    ['Renamed two options in the "kiln" module - see below.', ['kiln'], 'module'],
    ['All ``kiln`` modules have moved.', ['kiln*'], 'module'],
    ['The ``clay`` lookup plugin is gone.', ['clay'], 'lookup'],
    ['The chime callback plugin has been removed.', ['chime'], 'callback'],
    ['The following modules have been removed.', []],
    ['Fix the kiln_a, wheel and kiln_b modules.', ['kiln_a', 'wheel', 'kiln_b'], 'module'],
    ['12 - kiln - add a timer.', ['kiln']],
    ['Every module is faster.', []],
    ['kiln_timer', ['kiln_timer']],
  ])('%s', (source, subjects, type) => {
    const entry = readFacts(source);
    expect([entry.subjects, entry.subjectType]).toEqual([subjects, type]);
  });
});

describe('Terraform subjects', () => {
  test.each<Case>([
    ['resource/acme_kiln: Accept an `acme_shelf` id', ['acme_kiln'], 'resource'],
    ['data-source/acme_kiln: Add `heat`', ['acme_kiln'], 'data'],
    ['Data Source: `acme_kiln` - export `heat`', ['acme_kiln'], 'data'],
    ['**New Resource:** `acme_kiln`', ['acme_kiln'], 'resource'],
    ['firing: added `peak_heat` to `acme_kiln` and `acme_shelf.size`', ['acme_kiln', 'acme_shelf']],
    ['firing: fixed `private_acme_link` and `rule.acme_only` in `acme_kiln_iam_*`', ['acme_kiln_iam_*']],
    ['firing: deprecated `acme_oven`. Use `acme_kiln` instead.', ['acme_oven']],
    ['firing: deprecated `heat` in favor of `peak` in `acme_kiln`', ['acme_kiln']],
    ['firing: added `heat` to the `acme_kiln` resource and data source', ['acme_kiln']],
    ['firing_shelf.size: is now in metres', ['acme_firing_shelf']],
    ['provider: added `retry_count`', ['provider']],
  ])('%s', (source, subjects, type) => {
    const entry = readFacts(source, { provider: 'acme' });
    expect([entry.subjects, entry.subjectType]).toEqual([subjects, type]);
  });

  test('takes the subject of a topic from its headings, not from its examples', () => {
    const topic = { provider: 'acme', form: 'topic', title: 'heat is now required' } as const;
    const source = 'heat is now required Set it as in resource "acme_shelf" "a" {}';
    expect(readFacts(source, topic).subjects).toEqual([]);
    expect(readFacts(source, { ...topic, group: 'Datasource: acme_kiln' })).toMatchObject({
      subjects: ['acme_kiln'],
      subjectType: 'data',
    });
  });

  test('prefers a title that names a type to a parent heading that names another', () => {
    const topic = { provider: 'acme', title: 'Data Source: acme_shelf', group: 'Resource: acme_kiln' };
    expect(readFacts('Data Source: acme_shelf It moved.', topic)).toMatchObject({
      subjects: ['acme_shelf'],
      subjectType: 'data',
    });
  });

  test.each([
    ['* fixed it ([#1](https://github.com/acme/terraform-provider-acme/pull/1))', 'acme'],
    ['* resource/acme_kiln: Add heat\n* **New Resource:** `acme_shelf`\n* see terraform-provider-other', 'acme'],
    ['resource "acme_kiln" "a" {}', 'acme'],
    ['## Resource: `acme_kiln`', 'acme'],
    ['- kiln_info - add a timer', undefined],
    ['See https://x.test/on-terraform-provider-versioning', undefined],
    ['Minor Changes\n- plan - read the state of terraform-provider-acme', undefined],
  ])('finds the provider of %j', (document, provider) => {
    expect(terraformProviderOf(document)).toBe(provider && `${provider}_`);
  });
});

test('a glob matches as the same regular expression would', () => {
  const word = (letters: string) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(word('ab*'), word('ab'), (subject, name) => {
      expect(subjectMatches(subject, name)).toBe(new RegExp(`^${subject.replaceAll('*', '.*')}$`).test(name));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
