/** How a call is written: the schema of its input, and its body. */

import * as v from 'valibot';
import { REVIEW_STATES } from '../../parsers/marks.ts';
import type { CallName, EngineEvent, Input, Output } from '../api.ts';
import type { Library } from '../library/library.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import type { Lister } from '../views/lister.ts';

export interface CallTask extends Task {
  emit?: (event: EngineEvent) => void;
}

/** What lasts from one call to the next. */
export interface Services {
  settings: Settings;
  library: Library;
  lister: Lister;
}

export type Calls<Names extends CallName> = {
  [Name in Names]: {
    input: v.GenericSchema<unknown, Input<Name>>;
    run(input: Input<Name>, services: Services, task: CallTask): Promise<Output<Name>>;
  };
};

export const text = v.string();
export const maybeText = v.optional(text);
export const oneSource = v.object({ source: text });
export const nothing = v.record(text, v.never());
export const reviewState = v.optional(v.picklist(REVIEW_STATES));
export const EXPORT_FORMATS = ['markdown', 'checklist', 'json', 'html'] as const;
