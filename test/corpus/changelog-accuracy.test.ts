import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { markupOf } from '../../parsers/changelog/markup.ts';
import { parseChangelog, type ParseOptions } from '../../parsers/changelog/parse.ts';
import { countKinds } from '../../parsers/kinds.ts';
import type { Changelog, Kind } from '../../parsers/model.ts';
import { entriesOf, summaryOf } from '../parsers/changelog/reading.ts';
import { corpusPath } from '../support/corpus.ts';

const textOf = (file: string) => readFileSync(corpusPath(file), 'utf8');
const parse = (file: string, options?: ParseOptions) => parseChangelog(textOf(file), { file, ...options });
const versionOf = ({ versions }: Changelog, name: string) => versions.find(({ version }) => version === name)!;
const folderOf = (collection: string) => `collections/ansible_collections/${collection.replace('.', '/')}`;

describe('collections', () => {
  const expected: Record<string, Record<string, object>> = JSON.parse(textOf('collections/expected.json'));
  const rstOf = (name: string) =>
    parse(
      [`${folderOf(name)}/CHANGELOG.rst`, `${folderOf(name)}/changelogs/CHANGELOG.rst`].find((file) =>
        existsSync(corpusPath(file)),
      )!,
    );

  // The expected counts are of antsibull's own eight sections. They leave out a hand-written "Bug Fixes".
  const COUNTED =
    /^(?:(?:major|minor|breaking) changes|(?:deprecated|removed) features|security fixes|bugfixes|known issues)/i;

  test('all 2,511 versions have the right counts, from the RST alone', () => {
    const found = Object.entries(expected).map(([name, versions]) => {
      const changelog = rstOf(name);
      const counts = Object.keys(versions).map((version) => {
        const sections = versionOf(changelog, version).sections.filter(({ title }) => COUNTED.test(title));
        return [version, countKinds(sections.flatMap(({ kind, entries }) => entries.map(() => ({ kind }))))];
      });
      return [name, Object.fromEntries(counts)];
    });
    expect(Object.fromEntries(found)).toEqual(expected);
    expect(Object.values(expected).flatMap(Object.keys)).toHaveLength(2511);
  });

  /** Their RST is kept by hand: a few entries differ from the YAML in spaces, commas or section. */
  const EDITED_APART = ['cisco.meraki', 'community.mongodb', 'dellemc.openmanage', 'infoblox.nios_modules'];

  /** Where two readings have the same words, they must have the same kind and the very same text. */
  function compare(one: Changelog, other: Changelog) {
    const wordsOf = (version: string, text: string) => `${version} ${text.replace(/[^a-z\d.'"`]/gi, '')}`;
    const linesOf = ({ versions }: Changelog) =>
      versions.flatMap((version) =>
        entriesOf(version).map(({ kind, text }) => ({
          words: wordsOf(version.version, text),
          line: `${version.version} ${kind}: ${text}`,
        })),
      );
    const theirs = linesOf(other);
    const [words, lines] = [new Set(theirs.map((entry) => entry.words)), new Set(theirs.map(({ line }) => line))];
    const shared = linesOf(one).filter((entry) => words.has(entry.words));
    return { shared: shared.length, different: shared.filter(({ line }) => !lines.has(line)).map(({ line }) => line) };
  }

  test.each([
    ['changelogs/changelog.yaml', 18_000],
    ['CHANGELOG.md', 3000],
  ])('RST and %s agree on versions, kinds and text', (file, least) => {
    const results = Object.keys(expected)
      .filter((name) => !EDITED_APART.includes(name) && existsSync(corpusPath(folderOf(name), file)))
      // Some collections keep a second, different changelog in Markdown.
      .filter((name) => !file.endsWith('.md') || textOf(`${folderOf(name)}/${file}`).includes('<a id="v'))
      .map((name) => {
        const configFile = `${folderOf(name)}/changelogs/config.yaml`;
        const config = existsSync(corpusPath(configFile)) ? textOf(configFile) : undefined;
        return compare(rstOf(name), parse(`${folderOf(name)}/${file}`, { name, config }));
      });
    expect(results.flatMap(({ different }) => different)).toEqual([]);
    expect(results.reduce((sum, { shared }) => sum + shared, 0)).toBeGreaterThan(least);
  });

  test('a combined changelog reads the same from RST and Markdown, with the collection as the group', () => {
    const [rst, markdown] = ['rst', 'md'].map((type) => parse(`ansible-package/13/CHANGELOG-v13.${type}`));
    const shapeOf = (changelog: Changelog) => summaryOf(changelog).map((line) => line.split(': ')[0]);
    expect(shapeOf(markdown!)).toEqual(shapeOf(rst!));
    expect(compare(rst!, markdown!).different).toEqual([]);
    expect(rst).toMatchObject({ ancestor: '12.0.0' });
    const plugins = entriesOf(...rst!.versions).filter(({ form }) => form === 'plugin');
    expect(plugins.filter(({ text, group }) => !text.startsWith(`${group}.`))).toEqual([]);
  });
});

describe('changelogs in many dialects', () => {
  interface Expected {
    releases: { version: string; date: string | null }[];
    probes: { version: string; contains: string; kind: Kind }[];
  }
  const expected: Record<string, Expected> = JSON.parse(textOf('wild/expected.json'));

  /** The labels miss these: a heading that is joined to the entry above it, and "3.7.1 and 3.8.1 and 4.0.1". */
  const UNLABELLED: Record<string, string[]> = {
    'hashicorp__terraform-provider-local__CHANGELOG.md': ['2.5.3-alpha1'],
    'pypa__setuptools__NEWS.rst': ['3.8.1', '4.0.1'],
  };

  test.each(Object.entries(expected))('%s has every version, date and sample kind', (file, { releases, probes }) => {
    const { versions } = parse(`wild/${file}`);
    const unlabelled = UNLABELLED[file] ?? [];
    const added = unlabelled.map((name) => versions.findLast(({ version }) => version === name));
    expect(added.map((one) => one?.version)).toEqual(unlabelled);
    const labelled = versions.filter((one) => !added.includes(one));
    expect(labelled.map(({ version, date }) => ({ version, date }))).toEqual(releases);
    const kinds = probes.map(
      ({ version, contains }) =>
        entriesOf(...versions.filter((one) => one.version === version)).find(({ text }) => text.includes(contains))
          ?.kind,
    );
    expect(kinds).toEqual(probes.map(({ kind }) => kind));
  });
});

describe('pasted pages', () => {
  test('a rendered page has the versions, entries and kinds of its source', () => {
    const source = parse('cloud.terraform/CHANGELOG.rst');
    const shapeOf = (changelog: Changelog) => summaryOf(changelog).map((line) => line.slice(0, 30));
    expect(source.versions).toHaveLength(4);
    expect(entriesOf(...source.versions).filter(({ form }) => form !== 'prose')).toHaveLength(42);
    expect(shapeOf(parse('pasted/cloud-terraform-web-page.txt'))).toEqual(shapeOf(source));
  });

  test('RST that lost its indentation has its wrapped lines joined', () => {
    const { versions } = parse('pasted/ansible-2.5-web-page.txt');
    const entries = entriesOf(...versions);
    expect(versions).toMatchObject([{ version: '2.5.0b2', date: '2018-02-15' }]);
    expect(countKinds(entries)).toMatchObject({ deprecated: 13, removed: 8, fixed: 21 });
    expect(entries.filter(({ text }) => text.includes('in Ansible 2.9 and removed'))).toHaveLength(1);
    expect(entries.at(-1)?.text).toMatch(/\d\)$/);
  });

  test('one-word labels are understood', () => {
    const changelog = parse('pasted/tenant-filesystem-web-page.txt');
    const kindsOf = (version: string) =>
      entriesOf(versionOf(changelog, version)).flatMap(({ kind, hints }) => [kind, ...hints]);
    expect(changelog.versions).toHaveLength(19);
    expect(['2.5.3', '2.5.0', '1.2.0', '1.0.0'].map((version) => kindsOf(version)[0])).toEqual([
      'changed',
      'added',
      'fixed',
      'breaking',
    ]);
    expect(kindsOf('2.4.0')).toContain('deprecated');
  });

  test('a page of code has no version', () => {
    expect(parse('pasted/require-tf-blame-page.txt').versions).toEqual([]);
  });
});

describe('guides', () => {
  const file = 'ansible-package/13/porting_guide_13.rst';

  test('a porting guide has its list entries under versions and collections', () => {
    const guide = parse(file);
    expect(guide.guideFor).toBe('13.0.0');
    expect(entriesOf(...guide.versions).filter(({ form }) => !form)).toHaveLength(422);
    const breaking = entriesOf(versionOf(guide, '13.7.0')).filter(({ kind }) => kind === 'breaking');
    expect(breaking.map(({ group }) => group)).toEqual(Array(32).fill('hitachivantara.vspone_block'));
  });

  test('a topic keeps its code blocks', () => {
    const topic = entriesOf(versionOf(parse(file), '13.0.0')).find(({ title }) => title === 'INJECT_FACTS_AS_VARS')!;
    expect(topic).toMatchObject({ form: 'topic', kind: 'deprecated' });
    expect(markupOf(topic, 'rst').text.match(/code-block::/g)).toHaveLength(3);
  });

  test('each upgrade guide of a provider is one version of topics', () => {
    const folder = 'terraform-provider-google/website/docs/guides';
    const guides = readdirSync(corpusPath(folder))
      .toSorted()
      .map((name) => parseChangelog(textOf(`${folder}/${name}`)));
    const majors = [2, 3, 4, 5, 6, 7, 8].map((major) => `${major}.0.0`);
    expect(guides.map(({ guideFor }) => guideFor)).toEqual(majors);
    expect(guides.flatMap(({ versions }) => versions.map(({ version }) => version))).toEqual(majors);
  });
});
