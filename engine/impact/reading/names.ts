/** The names in a sentence, and the part that each plays in it. */

/**
 * In "when `a`, `b` of `c` no longer takes the value `d`, use `e`": a `condition`, a `target`, its `container`, a
 * `value` and a `replacement`. An `absent` name follows "without". An `aside` is in a reason or an example.
 */
export type Role = 'target' | 'container' | 'value' | 'condition' | 'absent' | 'replacement' | 'aside';

export interface Name {
  /** As written. */
  text: string;
  role: Role;
  /** The module, plugin or resource that it is or starts with. */
  subject?: string;
  /** The option that it is: dotted, without indexes. */
  path?: string;
  /** From `state=present`. */
  value?: string;
}

/** Splits a name into the subject that it starts with and the rest. `after` is the text that follows it. */
export type SubjectReader = (name: string, after: string) => { subject: string; rest: string } | undefined;

/** The words around a name: back to the name before it, and on from its end. */
interface Context {
  before: string;
  after: string;
  /** The sentence has named an option as its target already. */
  hasTarget: boolean;
  /** It goes on with a list of names. */
  isListed: boolean;
}

export const OPTION_WORD = String.raw`(?:(?:sub-?)?(?:options?|fields?|param(?:eter)?s?|arguments?)|attributes?|propert(?:y|ies)|alias(?:es)?|blocks?|variables?|outputs?|return values?)`;

export const FOLLOWED_BY_OPTION_WORD = new RegExp(String.raw`^ ${OPTION_WORD}\b(?! [\x60(])`);

const NO_NAME = `the|an?|and|or|all|any|to|in|of|for|from|with|is|are|was|were|has|have|will|this|these|that|which|only|new|old|some|same|module|following|deprecated|removed|unused|required|default|return|configuration|support|now|no|instead|users|${OPTION_WORD}`;
const WORD = String.raw`(?!(?:${NO_NAME})\b)[a-z][\w.]{0,60}(?<!\.)`;
const WORDS = String.raw`${WORD}(?:(?:, |,? and |,? or )${WORD}){0,40}`;
/** Plain words that are options or values for all that. Code comes first, so that it is passed over. */
const UNMARKED = new RegExp(
  [
    '`[^`]*`',
    String.raw`(?<=\b(?:[Tt]he|of|[Dd]eprecated?|[Rr]emoved?) )${WORDS}(?= ${OPTION_WORD}\b(?! \x60))`,
    String.raw`(?<=(?<!\x60 )\b${OPTION_WORD} )${WORDS}(?= (?:is|are|was|were|has|have|will)\b)`,
    String.raw`(?<=\b(?:[Dd]eprecated?|[Rr]emoved?) ${OPTION_WORD} )${WORDS}(?= (?:in|from)\b|$)`,
    String.raw`^${WORDS}(?= ${OPTION_WORD} (?:is|are|was|were|has|have|renamed|removed)\b)`,
    String.raw`(?<=\b(?:[Rr]emoved?|[Dd]rop(?:ped)?) support for )[A-Z]{3,}(?= [a-z])`,
    String.raw`(?<=\b[Rr]enamed? )${WORD}(?= to )`,
  ].join('|'),
  'g',
);
const NAME = /`([^`]*)`|(?<![\w./*-])(?:(?:resource|data-source)\/)?([a-z][\w*]*(?:\.[\w*]+)*(?:=[\w-]+)?)/gi;
const IDENTIFIER = /[_*=]|^[a-z]{2,}\.[a-z]{2,}/;
const PATH = /^[a-z_][\w*-]*(?:\.[\w*-]+)*$/i;
const LITERAL = /^(?:true|false|yes|no|null|none|[A-Z][\w.-]*)$/;

const LIST_GOES_ON = /^ ?(?:\([^()]*\) ?)?(?:,|\/|,? ?(?:and|or|and\/or|respectively))? ?(?:the )?$/;
const REPLACEMENT_CUE =
  /(?:^|[,:(-] ?|\b(?:please|should|must|can|and|instead|updated? to|configurations to) )use\b(?! of| cases)|consider using|\brefer to\b(?=.{0,3}$)|in favou?r of|(?:replaced|superseded|succeeded)(?: it| them)? (?:by|with)|(?:renamed|moved|migrated?|switch|redirect\w*) (?:to|as)\b|now (?:called|named)|(?<!^)[-=]>|→/i;
const REPLACEMENT_AFTER = /^(?: \w+)? (?:undeprecated|(?:should|can|must) be used instead\b(?! of))/;
const BACK_TO_TARGET = /(?:instead of|rather than|migrate from)(?: the)? $/i;
const ASIDE_CUE =
  /\b(?:since|because|as (?:it|they|the|this|these)|so that|allowing|such as|like|for (?:example|consistency)|e\.g|similar|to match|previously,|formerly)/i;
/** What follows from a removal, or was true of the option, is no part of what is removed. */
const AFTER_REMOVAL = /\bremoved,? (?:so|and so|thus|which)\b|,? \(?(?:which|whose) (?:default|was|had|used)/;
const CONDITION_CUE = /\b(?:when|if|unless)\b/i;
const ABSENT_BEFORE = /\b(?:without|with no|not(?= (?:using|setting|passing)))(?: \w+ly)?(?: \w+ing)?(?: an?| the)? $/i;
const ABSENT_AFTER = /^ (?:is|are) (?:not (?:set|specified|provided|given)|unset|omitted)/;
const CONTAINER_CUE = new RegExp(
  String.raw`\b(?:in|on|from|within|under|inside|of|for)(?: (?:the|an?|each|resource|data ?source|[A-Z]{3}|${OPTION_WORD}))* $`,
);
const HOLDS_WHAT_FOLLOWS =
  /^(?: configuration)? (?:block(?:'s)? `|fields \(`|(?:block|field) (?:has had|now requires) the (?:\w+ )?`)|^(?: \w+)? (?:no longer|does not) (?:returns?|contains?|includes?) the `/;
const TARGET_CUE = new RegExp(
  String.raw`\b(?:one of|support for|removal of|deprecation of|(?:defaults?|values?|type|format|behaviou?rs?) (?:of|for))(?: (?:the|${OPTION_WORD}))* $`,
  'i',
);
/** In "it is removed, with `a` as the way out", what is removed has been named already. */
const AFTER_THE_VERB = /\b(?:is|are|was|were|been|now) (?:removed|deprecated)\b(?!.*\bincluding)[^:(]*$/;
const OWN_VERB = /^(?: \w+)? (?:is|are|has|have|will|removed)\b/;
const VALUE_BEFORE = /(?<!return(?:ed)? )\b(?:values?|states?|choices?|accepts?|defaults? to|set to|equivalent to) $/i;
const VALUE_AFTER =
  /^(?:(?:,|,? and|,? or) `[^`]*`){0,20} (?:(?:values?|states?|choices?|backend)\b(?! `)|(?:has been removed |is removed )?as (?:an? )?(?:\w+ )?(?:option|value|choice|edition)|(?:is|are) no longer (?:an? )?valid (?:\w+ )?(?:name|value|choice))/i;
const OPTION_WORD_AFTER = new RegExp(String.raw`^(?:(?:,|,? and|,? or) \x60[^\x60]*\x60){0,20} ${OPTION_WORD}\b`);
/** `community.general` 9.0.0, the `google` (GA) provider, the package `pyrax`, release `6.0.0`. */
const OTHER_THING_AFTER =
  /^(?: \(\w+\))? (?:v?\d+\.\d|(?:provider|collection|environment variable|class|method|function|library|package|branch|sub-?module)\b)/i;
/** A module's `provider` is one of its choices. */
const LOST_PROVIDER = /^ provider(?:$| (?:is|was|has been) (?:removed|deprecated))/;
const OTHER_THING_BEFORE = /\b(?:package|library|tool|release|version|terraform) $/i;
const VERSION = /^v?\d+\.[\dx]+(?:\.[\dx]+)?/i;

/** In `skeleton`, `§` stands for each subject and `¤` for each other name. */
export function namesIn(sentence: string, readSubject: SubjectReader): { names: Name[]; skeleton: string } {
  const text = withRenames(sentence).replace(UNMARKED, (words) =>
    words.startsWith('`') ? words : words.replace(/\b(?!and\b|or\b)[\w.]+/g, '`$&`'),
  );
  const renames = /^(?:change|deprecate|replace)\b|\brenamed?\b|\bmigrate from\b/i.test(text);
  const names: Name[] = [];
  let skeleton = '';
  let position = 0;
  let clause: Role | undefined;
  let hasTarget = false;
  for (const { 0: whole, 1: code, 2: plain = '', index } of text.matchAll(NAME)) {
    const written = (code ?? plain).trim();
    const after = text.slice(index + whole.length, index + whole.length + 400);
    const name = readName(written, after, readSubject);
    if (code === undefined && !name.subject && !IDENTIFIER.test(written)) continue;

    const before = text.slice(position, index);
    const previous = names.at(-1);
    const isListed = previous !== undefined && LIST_GOES_ON.test(before) && !previous.subject === !name.subject;
    const context = { before, after, hasTarget, isListed };
    clause = renames && /\b(?:to|with)(?: the| plural)? $/.test(before) ? 'replacement' : clauseAt(context, clause);
    name.role = corrected(
      name,
      isListed && previous.role !== 'condition' ? previous.role : (clause ?? roleAt(context)),
      context,
    );
    // "`scaling` `minimum` argument" is a path.
    if (
      before === ' ' &&
      previous?.path &&
      name.path &&
      !name.subject &&
      !previous.subject &&
      name.role === previous.role
    ) {
      name.path = `${names.pop()?.path}.${name.path}`;
    }
    hasTarget ||= name.role === 'target' && name.path !== undefined;
    names.push(name);
    skeleton += before + (name.subject && !name.path ? '§' : '¤');
    position = index + whole.length;
  }
  return { names, skeleton: skeleton + text.slice(position) };
}

/** "`a_hint` is now `a`" is a new name, where "`state` is now `present`" is a new value. */
function withRenames(sentence: string): string {
  return sentence.replace(/`([\w.]+)` is now `([a-z][\w.]*)`$/, (words, old: string, name: string) =>
    old.split(/[_.]/).some((part) => name.split(/[_.]/).includes(part)) ? words.replace(' now ', ' now named ') : words,
  );
}

export function recommends(sentence: string): boolean {
  return REPLACEMENT_CUE.test(sentence) || /\binstead\b(?! of)/.test(sentence);
}

function readName(text: string, after: string, readSubject: SubjectReader): Name {
  const [, key = text, value] = /^([\w.]+) ?(?:=|: ) ?(.*)$/.exec(text) ?? [];
  const bare = key.replace(/\[[^[\]]*\]|\.(?:\d+|[*#%])(?=\.|$)|\{\}$/g, '');
  const found = readSubject(bare, after);
  const path = found ? found.rest : bare;
  return {
    text,
    role: 'target',
    subject: found?.subject,
    path: PATH.test(path) && !VERSION.test(path) ? path : undefined,
    value: value?.replace(/["']/g, ''),
  };
}

/** A cue holds for every name after it, until another. */
function clauseAt({ before, hasTarget }: Context, clause: Role | undefined): Role | undefined {
  if (BACK_TO_TARGET.test(before) || (clause === 'aside' && before.endsWith(': '))) return undefined;
  if (REPLACEMENT_CUE.test(before)) return 'replacement';
  if (hasTarget && AFTER_REMOVAL.test(before)) return 'aside';
  if (ASIDE_CUE.test(before) && (hasTarget || clause || /removed|deprecated/.test(before))) return 'aside';
  if (CONDITION_CUE.test(before)) return 'condition';
  // The condition has ended in "when `a=b`, `c` is ignored". In "in favour of `a` in `b`", `b` is no replacement.
  if (clause === 'condition' && before.includes(',')) return undefined;
  return clause === 'replacement' && /\b(?:in|of|on|from)(?: the)? $/.test(before) ? 'aside' : clause;
}

function roleAt({ before, after, hasTarget }: Context): Role {
  if (!hasTarget && HOLDS_WHAT_FOLLOWS.test(after)) return 'container';
  if (ABSENT_BEFORE.test(before)) return 'absent';
  if (VALUE_BEFORE.test(before) || VALUE_AFTER.test(after)) return 'value';
  if (before.endsWith('default ') && /^ (?:of|for) /.test(after)) return 'value';
  if (hasTarget && (/\bto $/.test(before) || (/\bfrom $/.test(before) && after.startsWith(' to ')))) return 'value';
  if (TARGET_CUE.test(before)) return hasTarget && /default/i.test(before) ? 'value' : 'target';
  if (CONTAINER_CUE.test(before)) return 'container';
  return AFTER_THE_VERB.test(before) && !OWN_VERB.test(after) ? 'aside' : 'target';
}

/** What a name looks like, or the words right next to it, can overrule its place in the sentence. */
function corrected({ subject, path, text }: Name, role: Role, { before, after, isListed }: Context): Role {
  // "Stay on `acme.pond` 1.x" names no replacement.
  if (role === 'replacement' && VERSION.test(after.trimStart())) return 'aside';
  if (role === 'replacement' || REPLACEMENT_AFTER.test(after)) return 'replacement';
  if (subject || role === 'value') return role;
  if (role === 'condition' && (ABSENT_AFTER.test(after) || ABSENT_BEFORE.test(before))) return 'absent';
  if (role === 'target' && LOST_PROVIDER.test(after)) return 'value';
  if (OTHER_THING_AFTER.test(after) || OTHER_THING_BEFORE.test(before) || VERSION.test(text)) return 'aside';
  const isCalledOption = OPTION_WORD_AFTER.test(after) || /\balias(?:es)? $/.test(before) || isListed;
  if (path && (!LITERAL.test(path) || isCalledOption)) return role;
  return role === 'target' && !/\s/.test(text) ? 'value' : 'aside';
}
