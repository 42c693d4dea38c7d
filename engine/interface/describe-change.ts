/** A change in an interface as one sentence of Markdown, and the kind that it is listed under. */

import type { InterfaceChange, SubjectRef } from '../../parsers/interface/model.ts';
import type { Kind } from '../../parsers/model.ts';
import type { PackageChange } from './compare-packages.ts';

const TYPE_WORDS: ReadonlyMap<string, string> = new Map([
  ['modules', 'module'],
  ['data', 'data source'],
  ['ephemeral', 'ephemeral resource'],
]);

export function kindOf({ action, breaking }: InterfaceChange): Kind {
  if (action === 'removed' || action === 'deprecated' || action === 'added') return action;
  return breaking ? 'breaking' : 'changed';
}

export function typeWords(type: string): string {
  return TYPE_WORDS.get(type) ?? type;
}

/** `redis cache`. The commonest types go without saying. */
export function subjectTitle({ type, name }: SubjectRef): string {
  if (name === '') return type === 'module' ? 'root module' : type;
  return ['modules', 'module', 'resource'].includes(type) ? name : `${name} ${typeWords(type)}`;
}

/** `quote` sets off each name and value, all of which are the package's own text. */
export function changeWords(change: PackageChange, quote: (text: string) => string): string {
  const { subject, path, side, action, old, new: next } = change;
  const isAlias = old !== undefined && (action === 'removed' || action === 'deprecated');
  const what = isAlias ? 'alias' : side === 'output' ? 'output' : subject.type === 'module' ? 'variable' : 'option';
  const name = quote(path.join('.'));
  const owner = isAlias && next !== undefined ? ` of ${quote(next)}` : '';
  const it = path.length === 0 ? `the ${typeWords(subject.type)}` : `the ${what} ${name}${owner}`;
  const value = (text: string | undefined): string => (text === undefined ? 'none' : quote(text));
  switch (action) {
    case 'added':
      return `${it} is new.`;
    case 'removed':
      return change.isOldName ? 'the old name no longer leads anywhere.' : `${it} is removed.`;
    case 'deprecated':
      return `${it} is deprecated.`;
    case 'moved':
      return `${it} has moved to ${value(next)}${change.breaking ? ', which must be installed too' : ''}.`;
    case 'renamed':
      return `${it} is now ${value(next)}. The old name still works.`;
    case 'required':
      return `${it} is now required${old === undefined ? '' : `. Its default was ${quote(old)}`}.`;
    case 'default':
      return `the default of ${name} changed from ${value(old)} to ${value(next)}.`;
    case 'shape':
      return `${it} changed from ${value(old)} to ${value(next)}.`;
    case 'choice-removed':
      return `${it} no longer takes ${value(old)}.`;
  }
}

/** A code span whose fence is longer than any run of backticks in the text. */
export function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, pad] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + pad + text + pad + fence;
}
