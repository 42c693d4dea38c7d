/** What the notes of Terraform and OpenTofu say of backends, provisioners and functions, sentence by sentence. */

import type { Markup } from '../../../../parsers/model.ts';
import { isLoss } from '../../../impact/change.ts';
import { actionIn, type Action } from '../../../impact/reading/actions.ts';
import { namesIn, OPTION_WORD, type Name } from '../../../impact/reading/names.ts';
import { statementsOf } from '../../../impact/reading/statements.ts';

export interface Sentence {
  text: string;
  /** As `backend:s3`. Where it names none, those of the sentences and headings before it. */
  subjects: string[];
  action?: Action;
  /** It is the subjects themselves that go. */
  whole: boolean;
  options: string[];
  values: string[];
  replacements: string[];
  /** All the names in its paragraph or item. */
  nearby: string[];
}

const TYPE = '(?<noun>backend|provisioner|function)';
const NOUN = `(?:(?:remote )?state (?:storage )?)?${TYPE}`;
const listOf = (name: string): string => `${name}(?:(?:, |,? and |,? or )${name}){0,30}`;
const CODE_LIST = listOf('`[\\w-]+(?:\\(\\))?`');
const ANY_LIST = listOf('`?(?!and |or )[\\w-]+`?');
const NOT_A_NAME =
  'following|new|old|legacy|same|other|current|default|configured|selected|state|remote state|built-in';

/** Each has the groups `noun` and `names`. What it matches is replaced by the subjects, and then `rest`. */
const NAMINGS = [
  String.raw`\x60?\b(?<noun>backend|provisioner)s?/(?<names>[\w-]+)\x60?`,
  `following ${NOUN}s(?<rest>[^:]{0,200}): (?<names>${ANY_LIST})$`,
  `(?<names>${CODE_LIST}) (?:built-in )?${NOUN}s?\\b`,
  String.raw`\b${TYPE}s(?: \(|, which include )(?<names>${ANY_LIST})(?:\)|(?= are| have)|,)`,
  String.raw`\b${TYPE}(?:s| name| type)? (?<names>${CODE_LIST})(?! ${OPTION_WORD})`,
  String.raw`(?<=^|\bthe )(?<names>(?!(?:the|an?|${NOT_A_NAME}) )[\w-]+) (?:state storage )?(?<noun>backend|provisioner)\b`,
  String.raw`(?<names>\x60\w+\(\)\x60)`,
].map((pattern) => new RegExp(pattern, 'gi'));

const MARK = /`(backend|provisioner|function)__([\w-]+)`/g;
/** Other ways to say what the rules for sentences know. */
const PLAINER: [RegExp, string][] = [
  [/, (?:(?:both|all) of )?which (?:was|were|ha(?:s|ve) been) [^,]{1,100},/, ''],
  [/\b(been|by) removing\b/, '$1 removed'],
  [/^This (?:\w+ )?(?=deprecates|removes)/, ''],
  [/\bmoved (?:in)?to [^`]{0,40}(?=`)/, 'moved to '],
];
const SUBJECTS = '(?:(?!(?:of|for|in|on|from|to|with)\\b)[\\w()-]+ ){0,5}§(?:,? (?:and )?§){0,30}';
const GOES = new RegExp(
  `^(?:\\w+: )?(?:${SUBJECTS}:?,? (?:(?:is|are|was|were|has|have|will|now|also|been|be|marked|as) ){1,5}(?:removed|deprecated|no longer (?:available|supported))|(?:remov|deprecat|dropp?)(?:e?s|ed?)? (?:support for )?${SUBJECTS}(?:$|[,(]| (?:in|and|which|as)\\b| \\())`,
  'i',
);

/** `context` is the headings above it, outermost first. `inUse` are the keys of the project's subjects. */
export function sentencesOf(markup: Markup, context: string[], inUse: string[]): Sentence[] {
  let subjects: string[] = [];
  function follow(marked: string): void {
    const own = Array.from(marked.matchAll(MARK), ([, type, name]) => `${type}:${name}`);
    if (own.length > 0) subjects = own;
  }
  for (const heading of context) follow(withMarks(heading, inUse));

  let nearby: string[] = [];
  let opening = '';
  return statementsOf({ ...markup, text: withoutTables(markup.text) }).flatMap(({ text, opens }) => {
    if (opens) nearby = [];
    if (/\bfollowing [\w ]{0,20}(?:backend|provisioner|function)s\b/i.test(text)) opening = text.replace(/:$/, '');
    const isListed = opening !== '' && opens === 'item' && /^`?[\w-]+`?$/.test(text);
    return (isListed ? `${opening}: ${text}` : text).split(/,? and (?=(?:deprecates|removes) )/).map((clause) => {
      const marked = withMarks(
        PLAINER.reduce((plain, [from, to]) => plain.replace(from, to), clause),
        inUse,
      );
      follow(marked);
      const { names, skeleton } = namesIn(marked, (name) =>
        /^[a-z]+__/.test(name) ? { subject: name, rest: '' } : undefined,
      );
      const whole = GOES.test(skeleton);
      const action = actionIn(skeleton);
      // A name in capitals is an environment variable.
      const own = names.filter(({ subject, text: name }) => !subject && !/^[A-Z_\d]+$/.test(name));
      const textsAs = (role: Name['role']): string[] =>
        own.filter((each) => each.role === role).map((each) => each.path ?? each.text);
      nearby.push(...own.map((each) => each.text));
      return {
        text: clause.replaceAll('`', ''),
        subjects,
        action,
        whole: whole && isLoss(action),
        options: textsAs('target'),
        values: isLoss(action) ? textsAs('value') : [],
        replacements: textsAs('replacement'),
        nearby,
      };
    });
  });
}

/** Writes each subject as one name, which says its type. */
function withMarks(text: string, inUse: string[]): string {
  return NAMINGS.reduce(
    (marked, pattern) =>
      marked.replace(pattern, (...match: unknown[]) => {
        const { noun = 'function', names = '', rest = '' } = match.at(-1) as Record<string, string | undefined>;
        if (names.includes('__')) return String(match[0]);
        const type = noun.toLowerCase();
        const marks = (names.toLowerCase().match(/(?!(?:and|or) )\b\w[\w-]*/g) ?? []).map((name) => {
          // In prose, "the Azure backend" is `azurerm`.
          const isShort = !names.includes('`') && name.length > 4 && !inUse.includes(`${type}:${name}`);
          const key = (isShort && inUse.find((each) => each.startsWith(`${type}:${name}`))) || `${type}:${name}`;
          return `\`${key.replace(':', '__')}\``;
        });
        return marks.join(', ') + rest;
      }),
    text,
  );
}

/** The rows of a table of what has gone, and what to use instead, as sentences. */
function withoutTables(text: string): string {
  let verb: string | undefined;
  const lines = text.split('\n').map((line) => {
    const cells = line.trim().startsWith('|') ? line.split('|') : [];
    const [, first, second] = cells.map((cell) => cell.trim());
    if (first === undefined) verb = undefined;
    else if (!first.includes('`')) verb ??= /removed|deprecated/i.exec(first)?.[0].toLowerCase();
    else if (verb) return `- ${first} is ${verb}${second?.includes('`') ? ` in favor of ${second}` : ''}.`;
    return verb ? '' : line;
  });
  return lines.join('\n');
}
