import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import type { ExportFormat, Row } from '../../../engine/api.ts';
import { wordDiff } from '../../../engine/compare/word-diff.ts';
import { impactReport } from '../../../engine/reports/impact-report.ts';
import { listReport, type ReportedList } from '../../../engine/reports/list-report.ts';
import { dependencyOf, diffOf, entryRow, findingOf, impactOf, markOf } from './samples.ts';

const FORMATS = ['markdown', 'checklist', 'html', 'json'] as const;
const gap = { from: '1.0.0', to: '1.5.0', message: 'There are no notes up to 1.5.0.' };
const fixed: Row = { type: 'heading', key: 'fixed', level: 1, title: 'Fixed', kind: 'fixed', count: 1 };

async function written(format: ExportFormat, rows: Row[], list: Partial<ReportedList> = {}) {
  return (await listReport({ title: 'acme.cloud 1.0.0 to 2.0.0', notices: [], rows, ...list }, format)).text;
}

describe('a list', () => {
  test('reads well as Markdown, without the review', async () => {
    const markup = {
      format: 'rst',
      text: 'lb_pool - honour ``max_retries`` (https://example.com/a/b/pull/7).',
    } as const;
    const diff = diffOf({ requirements: [{ name: 'python', minimum: '3.9', version: '2.0.0' }], alreadyHadCount: 2 });
    expect(await written('markdown', [fixed, entryRow('a', { markup, mark: markOf('done', 'Ours') })], { diff })).toBe(
      `# acme.cloud 1.0.0 to 2.0.0

- **Coverage:** Complete, 1 release
- **Requires at least:** python 3.9 (since 2.0.0)
- **Left out:** 2 entries that 1.0.0 already had
- **Entries:** 1 fixed

## Fixed (1 entry)

- lb_pool - honour \`max_retries\` ([#7](https://example.com/a/b/pull/7)). — 2.0.0
`,
    );
  });

  test('ticks only what needs no more work', async () => {
    const marks = [
      markOf('done'),
      markOf('irrelevant'),
      markOf('action', 'Ask\nagain'),
      markOf('done', '', 'Old'),
      undefined,
    ];
    const text = await written('checklist', [fixed, ...marks.map((mark, at) => entryRow(`Entry ${at}`, { mark }))]);
    expect(text.match(/^- \[.\]/gm)).toEqual(['- [x]', '- [x]', '- [ ]', '- [ ]', '- [ ]']);
    expect(text).toContain('3 of 5 reviewed: 1 done, 1 needs action, 1 not relevant, 2 left');
    expect(text).toMatch(/\*\*Needs action:\*\* Ask\s+again/);
    expect(text).toMatch(/Reworded since it was marked.* Old/);
  });

  test('keeps a topic, with its code, inside its item', async () => {
    const markup = { format: 'markdown', text: 'Write this:\n\n```yaml\nzone: a\n```' } as const;
    expect(await written('checklist', [fixed, entryRow('a', { markup }, { title: 'Zones', form: 'topic' })])).toContain(
      '- [ ] **Zones** — 2.0.0\n\n  Write this:\n\n  ```yaml\n  zone: a\n  ```\n',
    );
  });

  test.each(FORMATS)('leads with gaps, a downgrade and notices in %s', async (format) => {
    const diff = diffOf({ from: '2.0.0', to: '1.0.0', downgrade: true, complete: false, gaps: [gap] });
    const text = await written(format, [entryRow('The first entry')], { diff, notices: ['A file is unread.'] });
    expect(text).toMatch(/is a downgrade.*no notes up to 1\.5\.0.*A file is unread.*The first entry/s);
  });

  test.each(FORMATS)('shows old wording, guesses and what dropped means in %s', async (format) => {
    const guesses = [{ kind: 'deprecated', reason: 'deprecation', phrase: 'on its way out' } as const];
    const text = await written(format, [
      entryRow('Waits five minutes', {
        status: 'reworded',
        wordDiff: wordDiff('Waits ninety minutes', 'Waits five minutes'),
      }),
      entryRow('Gone', { status: 'dropped' }, { hints: ['deprecated'], guesses }),
    ]);
    expect(text).toMatch(/Dropped does not mean resolved.*ninety.*guesse.*on its way out/is);
  });

  test('counts an entry that is under two headings once', async () => {
    const row = entryRow('Twice', { mark: markOf('done') });
    const json = JSON.parse(await written('json', [row, { ...row, key: 'again' }], { diff: diffOf() }));
    expect(json).toMatchObject({ complete: true, progress: { total: 1 }, entries: [{ text: 'Twice' }], marks: [{}] });
  });

  test('allows its own style sheet on the page, and nothing else', async () => {
    const html = await written('html', [entryRow('One')]);
    const hash = createHash('sha256').update(/<style>(.*)<\/style>/s.exec(html)![1]!);
    expect(html).toContain(`content="default-src 'none'; style-src 'sha256-${hash.digest('base64')}';`);
  });

  test('has a plain file name, whatever the title', async () => {
    const file = await listReport({ title: '../-rf "a/b" 1.0\n', notices: [], rows: [] }, 'checklist');
    expect(file).toMatchObject({ fileName: 'relnotes-rf-a-b-1.0-checklist.md', mediaType: 'text/markdown' });
  });
});

describe('an impact', () => {
  const impact = {
    ...impactOf(
      [
        dependencyOf({
          complete: false,
          gaps: [gap],
          findings: [findingOf({ guessed: true, replacement: 'acme.disk' })],
        }),
        dependencyOf({ name: 'acme.net', complete: false, notChecked: 'It has no notes.' }),
        dependencyOf({ name: 'acme.mail', complete: false, unchecked: ['Its plugins could not be listed.'] }),
      ],
      markOf('action', 'Move first'),
    ),
    unreadFiles: [{ file: 'bad.yml', line: 2, reason: 'Not valid YAML.' }],
  };

  test.each(FORMATS)('leads with what was not checked, and never vouches, in %s', async (format) => {
    const { text } = await impactReport(impact, format);
    expect(text).toMatch(
      /no notes up to.*acme\.net was not checked.*could not be listed.*bad\.yml:2.*disk module is gone/s,
    );
    for (const detail of ['guessed', 'acme.disk', 'site.yml', 'You use disk.']) expect(text).toContain(detail);
    expect(text).not.toMatch(/safe/i);
    expect(text.includes('Move first')).toBe(format !== 'markdown');
    expect(text.includes('someone')).toBe(format === 'json');
  });

  test('does not count zero findings where it could not look', async () => {
    expect((await impactReport(impact, 'markdown')).text).toContain(
      '| acme.net | 1.0.0 | 2.0.0 | Not checked | ? | ? | ? |',
    );
  });
});
