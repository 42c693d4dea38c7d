import * as v from 'valibot';
import { keysOf, MARK_LABELS } from '../../parsers/wording.ts';
import type { ReviewApi } from '../api.ts';
import { importReview } from '../review/import.ts';
import { setMark } from '../review/marks.ts';
import { userPath } from '../settings.ts';
import { maybeText, text, type Calls } from './call.ts';

export const markStatus = v.picklist(keysOf(MARK_LABELS));
const target = v.object({
  source: text,
  project: maybeText,
  id: text,
  version: text,
  group: maybeText,
  text,
  markedId: maybeText,
});

export const REVIEW_CALLS: Calls<keyof ReviewApi> = {
  mark: {
    input: v.object({ target, status: v.nullable(markStatus), note: text }),
    run: ({ target, status, note }, { settings }) => setMark(settings.home, target, status, note),
  },
  importReview: {
    input: v.object({ text, project: maybeText }),
    run: ({ text, project }, { settings }, task) =>
      importReview(settings.home, text, project && userPath(project, settings), task),
  },
};
