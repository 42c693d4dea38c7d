/** What the ecosystems' fixes share. */

import type { Field, Value } from '../../parsers/interface/model.ts';
import { showValue } from '../../parsers/interface/values.ts';
import type { Option, Site, Use } from '../../parsers/project/model.ts';
import type { Edit } from './edits.ts';
import type { Draft, FixRequest, RemedyOf } from './remedy.ts';

/** Edits to the place's own file, or a sentence on what to do by hand. */
export type Outcome = Edit[] | string;

export function draftOf({ file, line }: Site, summary: string, outcome: Outcome): Draft {
  return typeof outcome === 'string'
    ? { file, line, byHand: outcome }
    : { file, line, summary, edits: outcome.map((edit) => ({ ...edit, file })) };
}

export interface Target {
  use: Use;
  /** Absent where the place is the use itself. */
  option?: Option;
  /** Of the place's file. */
  text: string;
}

export function targetsOf({ sites, uses, textOf }: FixRequest): Target[] {
  return sites.flatMap((site) => {
    const text = textOf(site.file) ?? '';
    if ('options' in site) return [{ use: site as Use, text }];
    const option = site as Option;
    return uses.flatMap((use) => (use.options.includes(option) ? [{ use, option, text }] : []));
  });
}

export function oldDefaultAdvice(name: string): string {
  return `To keep the old behaviour, set ${name} to its old default.`;
}

/** `write` is the ecosystem's way to set an option. */
export function oldDefaultDraft(
  target: Target,
  { path, field, value }: RemedyOf<'default'>,
  write: (target: Target, field: Field, value: Value) => Outcome,
): Draft {
  const summary = `Set ${path.join('.')} to its old default, ${showValue(value)}.`;
  return draftOf(target.option ?? target.use, summary, write(target, field, value));
}
