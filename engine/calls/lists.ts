import * as v from 'valibot';
import { KINDS } from '../../parsers/kinds.ts';
import { GROUPING_LABELS, keysOf, STATUS_LABELS } from '../../parsers/wording.ts';
import type { ListApi } from '../api.ts';
import { readEntries } from '../history/read-entries.ts';
import { sourceLines, sourceOverview } from '../views/overview.ts';
import { wholeList } from '../views/whole-list.ts';
import { EXPORT_FORMATS, maybeText, oneSource, reviewState, text, type Calls } from './call.ts';

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const kinds = v.optional(v.array(v.picklist(KINDS)));
const filter = v.optional(
  v.object({
    kinds,
    hints: v.optional(v.boolean()),
    subject: maybeText,
    groups: v.optional(v.array(text)),
    project: maybeText,
    review: reviewState,
    statuses: v.optional(v.array(v.picklist(keysOf(STATUS_LABELS)))),
    unannounced: v.optional(v.boolean()),
  }),
);
const groupBy = v.optional(v.picklist(keysOf(GROUPING_LABELS)));
const part = v.optional(v.picklist(['changes', 'already-had', 'guides', 'interface']));
const failOn = v.optional(v.array(v.picklist([...KINDS, 'unannounced'])));
const document = v.object({ source: text, file: maybeText });
export const listQuery = v.variant('view', [
  v.object({
    view: v.literal('timeline'),
    source: text,
    version: maybeText,
    guides: v.optional(v.boolean()),
    interface: v.optional(v.boolean()),
    groupBy,
    filter,
  }),
  v.object({ view: v.literal('diff'), source: text, from: text, to: maybeText, groupBy, part, failOn, filter }),
  v.object({ view: v.literal('guide'), source: text, file: text, groupBy, filter }),
  v.object({ view: v.literal('compare'), old: document, new: document, filter }),
  v.object({ view: v.literal('search'), text, source: maybeText, sources: v.optional(v.array(text)), filter }),
]);

export const LIST_CALLS: Calls<keyof ListApi> = {
  source: {
    input: oneSource,
    async run(input, { library }, task) {
      const source = await library.open(input.source, task);
      await readEntries(source.history, task);
      return sourceOverview(source, library.summary(source));
    },
  },
  list: {
    input: v.object({ query: listQuery, around: maybeText, limit: v.optional(count) }),
    run: (input, { lister }, task) => lister.list(input, task),
  },
  rows: {
    input: v.object({ query: listQuery, offset: count, limit: count }),
    run: (input, { lister }, task) => lister.rows(input, task),
  },
  wholeList: {
    input: v.object({
      query: listQuery,
      as: v.picklist(['rows', 'data', ...EXPORT_FORMATS]),
      limit: v.optional(count),
    }),
    run: async (input, { lister, library }, task) =>
      wholeList(await lister.open(input.query, task), input, library, task),
  },
  subjects: {
    input: v.object({ query: listQuery }),
    run: (input, { lister }, task) => lister.subjects(input, task),
  },
  sourceLines: {
    input: v.object({ source: text, file: text, line: v.number(), endLine: v.number() }),
    run: async ({ source, file, line, endLine }, { library }, task) =>
      sourceLines(await library.open(source, task), file, line, endLine),
  },
};
