import { entryBody } from '../../parsers/rich-text/entry-body.ts';
import { plural } from '../../parsers/wording.ts';
import type { Orphan } from '../api.ts';
import type { Report, ReportEntry } from './report.ts';

/** The last part of a report that carries marks. */
export function orphanParts(orphans: readonly Orphan[]): Report['parts'] {
  if (orphans.length === 0) return [];
  return [
    { type: 'heading', level: 1, title: 'Orphaned marks', aside: [plural(orphans.length, 'mark')] },
    { type: 'remark', text: 'The marked entries or findings are gone. These marks do not count towards the progress.' },
    ...orphans.map(({ target: { source, version, group, text }, mark }): ReportEntry => ({
      type: 'entry',
      body: entryBody(undefined, text),
      tags: [source, version, group ?? ''].filter(Boolean),
      facts: [],
      mark,
    })),
  ];
}
