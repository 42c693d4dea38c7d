import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Filter } from '../../../engine/api.ts';
import { indexInMemory } from '../../../engine/search/indexed-source.ts';
import { searchSources } from '../../../engine/search/search.ts';
import { timelineItems, type ItemSource } from '../../../engine/views/item.ts';
import { sourceOf } from '../../support/notes.ts';

const cloud = await sourceOf('acme.cloud', {
  'CHANGELOG.md': `# Changelog

Kept by the harbour crew.

## Unreleased
### Added
- Dry runs print a plan.

## 2.0.0
### Breaking Changes
- server - the default value of \`port\` is now 8443.
### Added
- port - new module to reserve one.
- server_info - return \`port_range\` too ([#412](https://example.com/acme/cloud/pull/412)).
- Link to the portal from each report.

## 2.0.0-beta.1
### Fixed
- volume - the value falls back to its default.

## 1.10.0
### Deprecated
- lb_* - these modules go away.

## 1.2.3
### Fixed
- volume - honour \`max_retries\` in every workspace.
- 修复了连接超时的问题
- The café example doesn’t fail with C++ names.

## 1.2.0
### Added
- Sort each report by name.
`,
  'version_2_upgrade_guide.md': '# Acme 2.0.0 upgrade guide\n\n## Quotas\n\nQuotas are now counted by region.\n',
});

const bundle = await sourceOf('acme.cloud_bundle', {
  'CHANGELOG.rst': `v5.0.0
======

Bugfixes
--------

acme.net
~~~~~~~~

- server - close each workspace lock.

acme.mail
~~~~~~~~~

- server - retry a bounce.
`,
});

async function search(text: string, sources: ItemSource[] = [cloud, bundle], filter?: Filter) {
  const result = await searchSources(await Promise.all(sources.map(indexInMemory)), text, filter, {});
  const items = (await result.page(0, result.total))!;
  return { ...result, items, texts: items.map(({ entry }) => entry.text) };
}

const startsOf = async (text: string) => (await search(text)).texts.map((each) => each.split(' ')[0]);

describe('terms', () => {
  test('ranks the subject, then the whole word, a part of an identifier, a start and an inside', async () => {
    expect(await startsOf('port')).toEqual(['port', 'server', 'server_info', 'Link', 'Sort']);
  });

  test('needs every term, and puts first those that stand as typed', async () => {
    expect(await startsOf('value falls')).toEqual(['volume']);
    expect(await startsOf('default value')).toEqual(['server', 'volume']);
    expect(await startsOf('the value')).toEqual(['volume', 'server']);
  });

  test.each([
    ['"default value"', ['server']],
    ['“default   value”', ['server']],
    ['"default val', ['server']],
    ['"default val"', []],
    ['"value default"', []],
    ['MAX_RETRIES', ['volume']],
    ['`max_retries`,', ['volume']],
    ['ax_retr', ['volume']],
    ['#412', ['server_info']],
    ['超时', ['修复了连接超时的问题']],
    ['cafe\u0301', ['The']],
    ["doesn't", ['The']],
    ['c++', ['The']],
    ['++', ['The']],
    ['acme.cloud.volume', ['volume', 'volume']],
    ['q', ['Quotas']],
    ['', []],
    ['""', []],
  ])('%s', async (text, starts) => {
    expect(await startsOf(text)).toEqual(starts);
  });

  test('finds a qualified name by its group, and highlights the short name', async () => {
    expect(await search('acme.net.server')).toMatchObject({
      texts: ['server - close each workspace lock.'],
      highlights: ['acme.net.server', 'server'],
    });
  });

  test('looks in guides and in text under no version', async () => {
    expect((await search('quotas')).items).toMatchObject([{ inGuide: true, file: 'version_2_upgrade_guide.md' }]);
    expect((await search('harbour')).items).toMatchObject([{ version: '', file: 'CHANGELOG.md' }]);
  });

  test('lists an entry once where a source has only a guide', async () => {
    const guide = await sourceOf('g', {
      'upgrade_guide.md': '# Acme 2.0.0 upgrade guide\n\n## Quotas\n\nBy region.\n',
    });
    expect((await search('region', [guide])).total).toBe(1);
  });
});

describe('typos', () => {
  test.each([
    ['workspce', 'workspace'],
    ['wrokspace', 'workspace'],
    ['workspaace', 'workspace'],
    ['vorkspase', 'workspace'],
    ['volmue', 'volume'],
    ['teh', 'the'],
    ['cafe', 'café'],
    ['max_retires', 'max_retries'],
    ['maxretries', 'max_retries'],
    ['acme.cloud.volmue', 'acme.cloud.volume'],
  ])('%s finds what %s does', async (typed, meant) => {
    const result = await search(typed);
    expect(result.corrections).toEqual([{ typed, used: [meant] }]);
    expect(result.highlights).toContain(meant);
    expect(result.texts).toEqual((await search(meant)).texts);
  });

  test('a typo that an author made too finds that entry first, and then what was meant', async () => {
    const right = Array.from({ length: 30 }, (_, count) => `- Renew certificate ${count}.\n`).join('');
    const source = await sourceOf('acme.keys', { 'CHANGELOG.md': `## 1.0.0\n${right}- Pin the certifcate.\n` });
    const found = await search('certifcate', [source]);
    expect(found).toMatchObject({ total: 31, corrections: [{ used: ['certifcate', 'certificate'] }] });
    expect(found.texts[0]).toBe('Pin the certifcate.');
    expect(await search('certificate', [source])).toMatchObject({ total: 30, corrections: [] });
  });

  test.each(['8444', '"workspce"', 'xylophone', '#413'])('leaves %s as it is', async (typed) => {
    expect(await search(typed)).toMatchObject({ total: 0, corrections: [] });
  });
});

describe('filters', () => {
  const versionsOf = async (text: string) => [
    ...new Set((await search(text, [cloud])).items.filter((item) => !item.inGuide).map(({ version }) => version)),
  ];

  test.each([
    ['version:1.2', ['1.2.0', '1.2.3']],
    ['version:v1.2.x', ['1.2.0', '1.2.3']],
    ['version:1.1', []],
    ['version:2.0.0', ['2.0.0', '2.0.0-beta.1']],
    ['version:2.0.0b1', ['2.0.0-beta.1']],
    ['version:>1.2 version:<2', ['1.10.0']],
    ['version:>=1.2.3,<=1.10', ['1.10.0', '1.2.3']],
    ['version: >=1.10 version:< 2', ['1.10.0']],
    ['version:1.2.1..1.10', ['1.10.0', '1.2.3']],
    ['version:1.10..1.2.1', ['1.10.0', '1.2.3']],
    ['version:..1.2.0', ['1.2.0']],
    ['version:2..', ['2.0.0', '2.0.0-beta.1', 'Unreleased']],
    ['version:1.2.0,1.10', ['1.10.0', '1.2.0']],
    ['version:Unreleased', ['Unreleased']],
  ])('%s', async (text, versions) => {
    expect((await versionsOf(text)).sort()).toEqual(versions);
  });

  test.each([
    ['kind:breaking', ['server']],
    ['kind: Breaking', ['server']],
    ['kind:risky', ['server', 'lb_*']],
    ['kind:dep,bre', ['server', 'lb_*']],
    ['kind:bug workspace', ['volume', 'server']],
    ['workspace source:acme.cloud', ['volume']],
    ['workspace source:bundle', ['server']],
    ['workspce source:bundle', ['server']],
    ['quotas source:bundle', []],
    ['subject:lb_pool', ['lb_*']],
    ['subject:server_*', ['server_info']],
    ['subject:acme.cloud.server_info', ['server_info']],
    ['group:mail', ['server']],
    ['workspace kind:', ['volume', 'server']],
    ['workspace version:>=', ['volume', 'server']],
  ])('%s', async (text, starts) => {
    expect(await startsOf(text)).toEqual(starts);
  });

  test.each([
    ['kind:scary', /"scary" is not a kind.*breaking, removed/],
    ['version:latest', /"latest" is not a version or a range/],
    ['version:>1..2', /is not a version or a range/],
    ['source:nothing', /has "nothing" in its name/],
    ['kinds:breaking', /no filter "kinds:".*kind:/],
    ['x'.repeat(2001), /at most 2000 characters/],
  ])('refuses %.20s', async (text, message) => {
    await expect(search(text)).rejects.toMatchObject({
      name: 'RelnotesError',
      message: expect.stringMatching(message),
    });
  });

  test('counts kinds before the list filter, and hits after it', async () => {
    expect(await search('port', [cloud], { kinds: ['breaking'] })).toMatchObject({
      total: 1,
      kinds: { breaking: 1, added: 4 },
    });
  });
});

test('pages add up to the whole list', async () => {
  const { page, total, items } = await search('t');
  expect(total).toBeGreaterThan(6);
  const pages = await Promise.all(items.flatMap((_, at) => (at % 3 === 0 ? [page(at, 3)] : [])));
  expect(pages.flat()).toEqual(items);
});

test('searches the sources as they are now, whatever was searched before', async () => {
  const [before, after] = await Promise.all(
    ['Lock the workspace.', 'Unlock it.'].map((text) => sourceOf('kiln', { 'CHANGELOG.md': `## 1.0.0\n- ${text}\n` })),
  );
  const namesOf = async (sources) => (await search('workspace', sources)).items.map(({ source }) => source.name);
  expect(await namesOf([bundle, before])).toEqual(['acme.cloud_bundle', 'kiln']);
  expect(await namesOf([before])).toEqual(['kiln']);
  expect(await namesOf([bundle, after])).toEqual(['acme.cloud_bundle']);
  expect(await namesOf([bundle, after, cloud])).toEqual(['acme.cloud_bundle', 'acme.cloud']);
  expect(await namesOf([after])).toEqual([]);
  expect(await namesOf([])).toEqual([]);
});

test('searches of different sources can be under way at once', async () => {
  const sources = await Promise.all(
    [700, 1100].map((count) => sourceOf('long', { 'CHANGELOG.md': `## 1.0.0\n${'- Mend a sail.\n'.repeat(count)}` })),
  );
  const results = await Promise.all([...sources, ...sources].map((source) => search('sail', [source])));
  expect(results.map(({ total }) => total)).toEqual([700, 1100, 700, 1100]);
});

test('the index finds just what a scan finds', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'abcé1._-/超'), minLength: 3, maxLength: 7 });
  const lines = fc.array(fc.array(word, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.array(lines, { minLength: 1, maxLength: 3 }), fc.nat(), fc.nat(3), async (files, pick, cut) => {
      const texts = files.map((entries) => `## 1.0.0\n${entries.map((words) => `- So ${words.join(' ')}\n`).join('')}`);
      const sources = await Promise.all(texts.map((text) => sourceOf('any', { 'CHANGELOG.md': text })));
      const all = sources.flatMap(timelineItems).map(({ entry }) => entry.text);
      const words = all.flatMap((each) => each.toLowerCase().split(' '));
      const typed = words[pick % words.length]!.slice(cut).replace(/\.+$/, '');
      fc.pre(typed.length >= 3);
      expect((await search(typed, sources)).texts.sort()).toEqual(all.filter((each) => each.includes(typed)).sort());
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('any text gives a result or a message', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('"', ' ', 'kind:', 'version:', 'subject:', '..'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const outcome = await search(pieces.join('')).then(
        () => 'result',
        (error) => error.name,
      );
      expect(['result', 'RelnotesError']).toContain(outcome);
    }),
    { seed: 1, numRuns: 300 },
  );
});
