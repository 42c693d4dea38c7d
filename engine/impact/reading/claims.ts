/** What an entry says has happened, and to what, sentence by sentence. */

import { isLoss, type OptionPattern, type OptionRef } from '../change.ts';
import { actionIn, losesSubject, namesOnlySubject, type Action } from './actions.ts';
import { namesIn, recommends, type Name, type Role, type SubjectReader } from './names.ts';
import type { Statement } from './statements.ts';

export interface Claim {
  text: string;
  action: Action;
  /** The modules, plugins or resources that the sentence itself names. */
  subjects: string[];
  /** `resource`, `data`, or an Ansible plugin type, where the sentence says. */
  subjectType?: string;
  /** It is the subject itself that is removed, renamed or deprecated. */
  whole: boolean;
  options: Name[];
  quantifier?: OptionPattern['quantifier'];
  /** Whether it speaks of what is passed in or of what comes back, where it says. */
  side?: 'input' | 'output';
  /** It stands under a label that these rules do not understand, or only implies that a default has changed. */
  vague?: boolean;
  /** The blocks or options that those are in. */
  containers: string[];
  /** It is these values that the change is about, not the options as such. */
  values: string[];
  /** It holds only where these are set, and those are not. */
  conditions: Name[];
  absent: string[];
  except?: string[];
  replacements: Name[];
}

interface Sentence {
  text: string;
  names: Name[];
  skeleton: string;
  action: Action | undefined;
}

/** `ufw - `, `compute: `, `resource/aws_lb: `. The entry's own subjects say the same. */
const PREFIX = /^(?:[\w*`./,&() -]{1,400}? [-–=] |(?:[\w*`/.-]+(?:, [\w*`/.-]+){0,20}|Data Source): )/;
const ADVICE =
  /^(?:please|use|instead|to |if you|you |see |for (?:more|example)|note that|previously|in (?:earlier|previous)|make sure|be careful|otherwise|before)/i;
const OPENS_WITH_NAME =
  /^(?:(?:the|changes to(?: the)?|changing|field|argument|property|attribute|value of) ){0,3}[¤§]/i;
const BARE_NAME = /^`[^`]*`(?:$|:| [-–=]|,| and| or| \(| (?:resource|data source)\b)/;
const EMPTY_STRING = /\b(?:as|to|allows?|accepts?) (?:an? )?empty strings?\b(?! if| when)/;
const TOGETHER = /at the same time|mutual(?:ly)? exclusiv|\bconflict|together/i;
const ALL_BUT = /^all\b[^¤§]* (?:other than|except(?: for)?) [¤§]/i;
const ONE_OF = /\bone of\b|` or `/i;
const READ_ONLY = /\b(?:now|to be|made \S+) (?:an? )?(?:output|read)[- ]only\b/i;

export const NO_OPTIONS: OptionPattern = { options: [], containers: [], values: [], conditions: [], absent: [] };

/** `declared` is what the entry's section says has happened, for an opening sentence that does not say. */
export function claimsOf(statements: Statement[], readSubject: SubjectReader, declared: Action | undefined): Claim[] {
  function read(text: string): Sentence {
    const { names, skeleton } = namesIn(text, readSubject);
    return { text, names, skeleton, action: actionIn(skeleton) };
  }

  const claims: Claim[] = [];
  // Once a heading, paragraph or item has named its options, the rest of it explains. Only a further loss is news.
  let settled: Statement['opens'];
  let block: Statement['opens'];
  for (const [index, statement] of statements.entries()) {
    block = statement.opens ?? block;
    if (statement.opens && settled !== 'heading') settled = undefined;
    const sentence = read(
      index === 0 && statement.leads.length === 0 ? withoutPrefix(statement.text, readSubject) : statement.text,
    );
    const lead = BARE_NAME.test(statement.text) ? lossIn(statement.leads.map(read)) : undefined;
    const action =
      lead?.action ?? (index === 0 ? openingAction(sentence, statements, declared) : laterAction(sentence, declared));
    const last = claims.at(-1);
    if (action === undefined || (settled && !isLoss(action))) {
      if (last?.replacements.length === 0 && recommends(sentence.text)) last.replacements = recommended(sentence);
      continue;
    }
    const isBorrowed = lead !== undefined || (sentence.action === undefined && isLoss(action));
    const isWhole = isBorrowed ? namesOnlySubject(sentence.skeleton) : losesSubject(sentence.skeleton, !last);
    const claim = claimOf(
      isBorrowed ? withoutRemark(sentence) : sentence,
      action,
      isLoss(action) && isWhole && settled !== 'heading',
    );
    const namesNothing = !claim.whole && claim.options.length + claim.values.length + claim.subjects.length === 0;
    if (last && settled && (namesNothing || onlyExplains(claim, last))) {
      if (last.replacements.length === 0) last.replacements = claim.replacements;
      continue;
    }
    const text = lead ? `${lead.text} ${statement.text}` : statement.text;
    const isImplied = action === 'default' && !/^added ¤|default/i.test(sentence.skeleton.replace(/\(.*?\)/g, ''));
    claims.push({ ...claim, text, side: sideOf(text), vague: isImplied || (statement.nested && !lead) });
    if (claim.options.length > 0) settled ??= block;
  }
  return claims;
}

export function patternOf(claim: Claim): OptionPattern {
  const { containers, values, absent, except, quantifier, vague, side } = claim;
  const blocksOnly = claim.action === 'shape';
  const refs = (names: Name[]): OptionRef[] => names.map(({ path = '', value }) => ({ path, value }));
  const [options, conditions] = [refs(claim.options), refs(claim.conditions)];
  const readOnly = READ_ONLY.test(claim.text);
  return { options, containers, values, conditions, absent, except, quantifier, vague, readOnly, blocksOnly, side };
}

/** After "`a = []` is no longer valid", a sentence about `a` is still about that value. */
function onlyExplains({ options }: Claim, last: Claim): boolean {
  const narrowed = last.options.filter(({ value }) => value !== undefined);
  return (
    options.length > 0 &&
    options.every(({ path, value }) => value === undefined && narrowed.some((each) => each.path === path))
  );
}

/** In "`fence_colour`: removed", the prefix is an option and stays. */
function withoutPrefix(text: string, readSubject: SubjectReader): string {
  const [, marked] = /^`(\w+_\w+)`(?::| -) /.exec(text) ?? [];
  const [prefix = ''] = PREFIX.exec(text) ?? [];
  const endsInCode = prefix.split('`').length % 2 === 0;
  return endsInCode || (marked && !readSubject(marked, '')) ? text : text.slice(prefix.length);
}

/** A list of bare names means what its introduction says: "These arguments were removed:". */
function lossIn(leads: Sentence[]): Sentence | undefined {
  const lead = leads.find(({ action, text }) => action !== undefined || recommends(text));
  return lead && isLoss(lead.action) && !ADVICE.test(lead.text) ? lead : undefined;
}

function openingAction(
  { action, skeleton, names }: Sentence,
  statements: Statement[],
  declared: Action | undefined,
): Action | undefined {
  // A new option breaks things by its default: "Added `protect`. Servers cannot be deleted unless it is false."
  if (
    /^added ¤/i.test(skeleton) &&
    statements.some(({ text }) => /\bby default|\bunless\b|\bwithout setting/.test(text))
  )
    return 'default';
  // A list of removals may only repeat what was once announced: "Deprecated `a` in favour of `b`".
  if (declared === 'removed' && /^deprecated? /i.test(skeleton) && !/\bwill\b/.test(skeleton)) return declared;
  if (statements[0]?.opens !== 'heading') return action ?? declared;
  return action ?? (isLoss(declared) ? declared : names.some(({ path }) => path) ? 'changed' : undefined);
}

/** Past the opening, most sentences explain or advise. */
function laterAction({ action, text, skeleton }: Sentence, declared: Action | undefined): Action | undefined {
  if (action === 'renamed') return action;
  if (ADVICE.test(text) || (recommends(text) && !isLoss(action))) return undefined;
  if (action !== undefined && action !== 'changed' && action !== 'added') return action;
  return OPENS_WITH_NAME.test(skeleton) ? (action ?? (declared && 'changed')) : undefined;
}

/** In "`a` - set `b` on the group", `b` is only a remark. */
function withoutRemark(sentence: Sentence): Sentence {
  const count = /^[^-–:]*(?= [-–] |: )/.exec(sentence.skeleton)?.[0].match(/[¤§]/g)?.length ?? Infinity;
  return { ...sentence, names: sentence.names.filter(({ role }, index) => index < count || role === 'replacement') };
}

function claimOf({ text, names, skeleton }: Sentence, action: Action, whole: boolean): Claim {
  const withRole = (role: Role): Name[] => names.filter((name) => name.role === role);
  const optionsAs = (role: Role): Name[] => withRole(role).filter(({ path }) => path !== undefined);
  const pathsAs = (role: Role): string[] => withRole(role).flatMap(({ path }) => path ?? []);

  const values = withRole('value').map((name) => name.text.replace(/^["']|["']$/g, ''));
  const [targets, containers, conditions] = [optionsAs('target'), optionsAs('container'), optionsAs('condition')];
  const options = [targets, containers, conditions].find((some) => some.length > 0) ?? [];
  // "Removed the hashing of `key`" does not remove `key`.
  const isIndirect = !whole && isLoss(action) && targets.length + values.length === 0 && options.length > 0;
  // "The `a` subfields are now required" is about those who have `a`.
  const isOfChildren = !isLoss(action) && options.length === 1 && /(?<!,|and|or) ¤ (?:sub-?)?fields\b/.test(skeleton);
  // Whether a value is "other than `1`", or "a `path` with slashes", is more than these rules can tell.
  const isBeyondRules =
    /\b(?:except|other than) ¤|\b(?:using|passing|specifying) (?:an? |the )?¤ (?:with|as) (?!no )/.test(skeleton);
  return {
    text,
    action: isIndirect || isOfChildren ? 'changed' : action,
    subjects: names
      .filter(({ role }) => (whole ? role === 'target' : role !== 'replacement' && role !== 'aside'))
      .flatMap(({ subject }) => subject ?? []),
    subjectType: typeIn(skeleton),
    whole,
    options: whole || isBeyondRules ? [] : options,
    quantifier: TOGETHER.test(skeleton) ? 'all' : action === 'required' && ONE_OF.test(text) ? 'any' : undefined,
    containers: options === targets && !/\balias/i.test(skeleton) ? pathsAs('container') : [],
    values: EMPTY_STRING.test(skeleton) ? [''] : isLoss(action) && !isBeyondRules ? values : [],
    conditions: options === conditions ? [] : conditions,
    absent: [...pathsAs('absent'), ...(/(?<!removed,? .*)\bwith(?:out| no) (\w+)/.exec(skeleton)?.slice(1) ?? [])],
    except: isLoss(action) && ALL_BUT.test(skeleton) ? names.map(({ text }) => text) : undefined,
    replacements: usable(withRole('replacement')),
  };
}

/** Undefined where a sentence names several. */
function typeIn(skeleton: string): string | undefined {
  const words = skeleton.replace(/\b(?:use|in favou?r of)\b.*/i, '').toLowerCase();
  const types = new Set(
    words.match(
      /\b(?:data(?=[- ]?source)|resource(?=s?\b(?! module))|module(?=s?\b(?! and plugins))|(?:lookup|inventory|callback|connection|filter|become|cache)(?= plugin))/g,
    ),
  );
  return types.size === 1 ? [...types][0] : undefined;
}

function sideOf(text: string): Claim['side'] {
  const words = text.replace(/`[^`]*`/g, '');
  const isOutput = /\b(?:outputs?(?![- ]only)|return(?:s|ed)?|results?)\b/i.test(words);
  const isInput = /\b(?:variables?|inputs?|options?|param(?:eter)?s?|arguments?|alias(?:es)?)\b/i.test(words);
  return isInput === isOutput ? undefined : isInput ? 'input' : 'output';
}

/** The names in "Use `a` instead" or "`a` should be used instead". */
function recommended({ names }: Sentence): Name[] {
  const cued = names.filter(({ role }) => role === 'replacement');
  return usable(cued.length > 0 ? cued : names.filter(({ role }) => role === 'target'));
}

/** A command, such as `terraform destroy`, replaces nothing. Nor does a line of example code. */
function usable(names: Name[]): Name[] {
  const plain = names.filter(({ path, subject, value = '' }) => (path ?? subject) && !/[\s{]/.test(value));
  return [...new Map(plain.map((name) => [name.text, name])).values()];
}
