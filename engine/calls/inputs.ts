/** The input of each call, checked on arrival. */

import * as v from 'valibot';
import { RelnotesError } from '../../parsers/errors.ts';
import { KINDS } from '../../parsers/kinds.ts';
import { keysOf, MARK_LABELS, STATUS_LABELS } from '../../parsers/wording.ts';
import type { CallName, Input } from '../api.ts';

const text = v.string();
const maybeText = v.optional(text);
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const byName = v.optional(v.record(text, text));
const status = v.picklist(keysOf(MARK_LABELS));
const nothing = v.record(text, v.never());
const oneSource = v.object({ source: text });

const filter = v.optional(
  v.object({
    kinds: v.optional(v.array(v.picklist(KINDS))),
    hints: v.optional(v.boolean()),
    subject: maybeText,
    groups: v.optional(v.array(text)),
    project: maybeText,
    review: v.optional(v.union([status, v.literal('left')])),
    statuses: v.optional(v.array(v.picklist(keysOf(STATUS_LABELS)))),
  }),
);
const groupBy = v.optional(v.picklist(['kind', 'version', 'subject', 'group', 'deadline']));
const part = v.optional(v.picklist(['changes', 'already-had', 'guides']));
const document = v.object({ source: text, file: maybeText });
const query = v.variant('view', [
  v.object({ view: v.literal('timeline'), source: text, filter }),
  v.object({ view: v.literal('diff'), source: text, from: text, to: maybeText, groupBy, part, filter }),
  v.object({ view: v.literal('guide'), source: text, file: text, groupBy, filter }),
  v.object({ view: v.literal('compare'), old: document, new: document, filter }),
  v.object({ view: v.literal('search'), text, source: maybeText, filter }),
]);
const impact = v.object({ project: text, from: byName, to: byName, notes: byName });
const target = v.object({
  source: text,
  project: maybeText,
  id: text,
  version: text,
  group: maybeText,
  text,
  markedId: maybeText,
});

const INPUTS: { [Name in CallName]: v.GenericSchema<unknown, Input<Name>> } = {
  library: nothing,
  add: v.union([v.object({ addresses: v.array(text) }), v.object({ text, name: maybeText })]),
  addSamples: nothing,
  discover: v.object({ project: maybeText }),
  browse: v.object({ path: text }),
  refresh: v.object({ sources: v.array(text) }),
  fillGap: v.object({ source: text, address: text }),
  remove: oneSource,
  markSeen: oneSource,
  source: oneSource,
  list: v.object({ query, around: maybeText, limit: v.optional(count) }),
  rows: v.object({ query, offset: count, limit: count }),
  subjects: v.object({ query }),
  sourceLines: v.object({ source: text, file: text, line: v.number(), endLine: v.number() }),
  impact,
  projectFile: v.object({ project: text, file: text }),
  forgetProject: v.object({ project: text }),
  mark: v.object({ target, status: v.nullable(status), note: text }),
  export: v.object({ of: v.union([query, impact]), format: v.picklist(['markdown', 'checklist', 'json', 'html']) }),
  importReview: v.object({ text, project: maybeText }),
  watch: v.object({ project: maybeText }),
};

export function isCallName(name: string): name is CallName {
  return Object.hasOwn(INPUTS, name);
}

export function checkInput<Name extends CallName>(name: Name, input: unknown): Input<Name> {
  const checked = v.safeParse(INPUTS[name], input);
  if (checked.success) return checked.output;
  const [issue] = checked.issues;
  throw new RelnotesError('usage', `Bad input to ${name} at ${v.getDotPath(issue) ?? 'the top'}. ${issue.message}.`);
}
