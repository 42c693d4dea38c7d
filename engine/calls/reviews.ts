import * as v from 'valibot';
import type { ReviewApi } from '../api.ts';
import { rangeOfChange } from '../interface/change-id.ts';
import { changeMark, moveMark } from '../review/change-mark.ts';
import { copyMarks, importReview } from '../review/import.ts';
import { markOffers } from '../review/moved-sources.ts';
import { orphanedMarks } from '../review/orphans.ts';
import { entriesOf, entryTarget, sourceMarks, withMark } from '../review/source-marks.ts';
import { flagFields, markStatus, targetFields } from '../review/stored-mark.ts';
import { userPath } from '../settings.ts';
import { maybeText, oneSource, text, type Calls } from './call.ts';

const target = v.object({
  ...targetFields,
  sourceId: maybeText,
  markedId: maybeText,
  isMarkShared: v.optional(v.boolean()),
});

export const REVIEW_CALLS: Calls<keyof ReviewApi> = {
  mark: {
    input: v.object({ target, status: v.nullish(markStatus), note: maybeText, flag: v.optional(v.object(flagFields)) }),
    run: ({ target, ...change }, { library }) => changeMark(library, target, change),
  },
  findEntry: {
    input: v.object({ source: text, id: text }),
    async run(input, { library, lister, settings }, task) {
      const range = rangeOfChange(input.id);
      if (range) {
        const list = await lister.open({ view: 'diff', source: input.source, ...range, part: 'interface' }, task);
        return list.wholeReview?.().find(({ target: { id } }) => id === input.id) ?? null;
      }
      const source = await library.open(input.source, task);
      const entry = entriesOf(source).get(input.id);
      if (!entry)
        return (await orphanedMarks(source, library, task)).find(({ target }) => target.id === input.id) ?? null;
      return withMark(entryTarget(source, entry, entry.files[0]), sourceMarks(settings.home, source).markOf(entry));
    },
  },
  orphanedMarks: {
    input: oneSource,
    run: async ({ source }, { library }, task) => orphanedMarks(await library.open(source, task), library, task),
  },
  moveMark: {
    input: v.object({ from: target, to: target }),
    run: ({ from, to }, { library }) => moveMark(library, from, to),
  },
  markOffers: {
    input: oneSource,
    run: async ({ source }, { library, settings }, task) => markOffers(settings.home, await library.open(source, task)),
  },
  copyMarks: {
    input: v.object({ from: text, to: text }),
    run: ({ from, to }, { library }, task) => copyMarks(library, from, to, task),
  },
  importReview: {
    input: v.object({ text, project: maybeText, source: maybeText }),
    run: ({ text, project, source }, { library, settings }, task) =>
      importReview(library, text, { project: project && userPath(project, settings), source }, task),
  },
};
