/** What one sentence of a note means for one backend, provisioner or function call. */

import type { Option, Use } from '../../../../parsers/project/model.ts';
import { compareVersions } from '../../../../parsers/version-order.ts';
import type { Evidence } from '../../../api.ts';
import { isLoss, type Change } from '../../../impact/change.ts';
import type { Note } from '../../../impact/notes/notes.ts';
import { OPTION_WORD } from '../../../impact/reading/names.ts';
import type { Sentence } from './sentences.ts';

export interface Reading {
  note: Note;
  evidence: Evidence;
  sentences: Sentence[];
}

export type Hit = Pick<Change, 'action' | 'found' | 'gone'> & { doubt?: string };

/** A sentence about one subject. */
export interface Claim extends Sentence {
  /** It speaks of arguments that its note does not name. `options` are then those that an earlier note ties to it. */
  isIndirect: boolean;
  /** Where none does: all that were deprecated before. */
  candidates: string[];
}

const SOME_OPTIONS = new RegExp(String.raw`\b${OPTION_WORD}(?<=s)\b`);

/** `key` is a subject, as `backend:s3`. `all` are the notes up to the target. */
export function claimsAbout(key: string, { note, sentences }: Reading, all: Reading[]): Claim[] {
  const own = sentences.filter(({ subjects }) => subjects.includes(key));
  return own.flatMap((sentence): Claim[] => {
    const { text, nearby } = sentence;
    const beside = sentences.filter((each) => each.nearby === nearby);
    // What has moved, and is called deprecated, still works.
    const isKept = sentence.action === 'renamed' && beside.some((each) => each.action === 'deprecated');
    const action = isKept ? 'deprecated' : sentence.action;
    const claim = { ...sentence, action, isIndirect: false, candidates: [] };
    // Beside a loss, the other names are what to use instead.
    if (!isLoss(action))
      return action !== 'default' && beside.some((each) => isLoss(each.action)) ? [] : [{ ...claim, replacements: [] }];

    const advised = beside.flatMap((each) => (isLoss(each.action) ? [] : each.replacements));
    const replacements = [...new Set(sentence.replacements.length > 0 ? sentence.replacements : advised)].filter(
      (name) => /^[\w.]+$/.test(name) && !sentence.options.includes(name),
    );
    const isListed = own.some((each) => each.action === action && each.options.length > 0);
    if (isListed || !SOME_OPTIONS.test(text)) return [{ ...claim, replacements }];

    // "Removed the deprecated attributes for …" leaves it to the deprecation to name them.
    const deprecations = (action === 'removed' && /\bdeprecated\b/.test(text) ? all : [])
      .filter((each) => compareVersions(each.note.version, note.version) < 0)
      .flatMap((each) => each.sentences)
      .filter((each) => each.action === 'deprecated' && each.subjects.includes(key));
    const meant = deprecations.filter((each) => replacements.some((name) => each.nearby.includes(name)));
    const candidates = meant.length > 0 ? [] : deprecations.flatMap((each) => each.options);
    return [{ ...claim, replacements, isIndirect: true, options: meant.flatMap((each) => each.options), candidates }];
  });
}

export function hitsOf(claim: Claim, use: Use): Hit[] {
  const { action, whole, options, values, text, isIndirect, candidates, nearby } = claim;
  if (whole) return [{ action: action === 'deprecated' ? action : 'removed', gone: action === 'removed' }];
  if (action === undefined || action === 'added' || use.type === 'function') return [];
  const hit = (option: Option, doubt?: string): Hit => ({
    action: action === 'changed' ? 'other' : action,
    found: { path: option.path, sites: [option], because: `sets ${option.path}` },
    doubt,
  });
  const [first] = options;
  // Only the whole path counts: `role_arn` goes, and `assume_role.role_arn` takes its place.
  const named = use.options.filter(({ path }) => options.includes(path));

  if (action === 'default' || action === 'required') {
    if (first === undefined || !/^\w+$/.test(first) || named.some(({ path }) => path === first)) return [];
    const found = { path: first, sites: [use], because: `does not set ${first}` };
    return [{ action, found, doubt: 'It may be set on the command line, or in the environment.' }];
  }
  if (!isLoss(action)) return named.map((option) => hit(option, 'Only the note can tell what that means here.'));

  // "The `winrm` connection type" names a value.
  const byValue = use.options.filter(
    ({ path, values: given }) =>
      given?.some((value) => [...values, ...options].includes(value)) &&
      (options.includes(path) || text.includes(` ${path} `)),
  );
  if (byValue.length > 0 || values.length > 0) return byValue.map((option) => hit(option));

  if (use.open && first !== undefined && named.length === 0 && action === 'removed') {
    const found = { path: first, sites: [use], because: `may set ${first}` };
    return [{ action, found, doubt: 'Its settings come from the command line, or from an expression.' }];
  }
  const words = new Set(text.toLowerCase().match(/[a-z\d]{4,}/g));
  const fits = ({ path }: Option): boolean =>
    isIndirect &&
    ![...options, ...nearby].includes(path) &&
    (candidates.includes(path) || (/^\w+_\w+$/.test(path) && path.split('_').some((part) => words.has(part))));
  const doubt = 'The note does not name the arguments, and this may be one of them.';
  return [...named.map((option) => hit(option)), ...use.options.filter(fits).map((option) => hit(option, doubt))];
}
