/** Marking and reading marks through the engine, as the app does. Each call is a new start of the program. */

import type { CallName, EntryRow, ImpactRequest, ListQuery, MarkChange } from '../../engine/api.ts';
import { createEngine } from '../../engine/engine.ts';
import { testSettings, writeFiles, type Files } from './folders.ts';

export function reviewer(files: Files = {}, settings = testSettings()) {
  writeFiles(settings.cwd, files);
  const call = <Name extends CallName>(name: Name, input: object) => createEngine(settings).call(name, input);
  const queryOf = (of: string | ListQuery) => (typeof of === 'string' ? { view: 'timeline', source: of } : of);

  async function rows(of: string | ListQuery) {
    return (await call('list', { query: queryOf(of) })).rows.filter((row): row is EntryRow => row.type === 'entry');
  }
  async function row(of: string | ListQuery, words: string) {
    return (await rows(of)).find(({ entry }) => entry.text.includes(words))!;
  }
  return {
    settings,
    call,
    rows,
    row,
    write: (more: Files) => writeFiles(settings.cwd, more),
    mark: async (of: string | ListQuery, words: string, change: MarkChange) =>
      call('mark', { target: (await row(of, words)).target, ...change }),
    notes: async (of: string | ListQuery) => (await rows(of)).map(({ mark }) => mark?.note),
    orphans: (source: string) => call('orphanedMarks', { source }),
    exported: async (of: string | ListQuery | ImpactRequest, format = 'json') =>
      (await call('export', { of: typeof of === 'string' ? queryOf(of) : of, format })).text,
    /** With `found`: the findings that are tied to the project's code. */
    async impact(request: ImpactRequest) {
      const report = await call('impact', request);
      const all = Object.values(report.reviews).flatMap((byId) => Object.values(byId));
      return { ...report, all, found: all.filter(({ target }) => target.finding?.level !== 'general') };
    },
  };
}

/** A Markdown changelog, from each version's entries. */
export function changelog(versions: Record<string, string[]>) {
  return Object.entries(versions)
    .map(([version, entries]) => `## ${version}\n\n${entries.map((entry) => `- ${entry}\n`).join('')}`)
    .join('\n');
}
