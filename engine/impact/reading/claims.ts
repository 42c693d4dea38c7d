/** What an entry says has happened, sentence by sentence. */

import { namesIn, OPTION_WORD, recommends, type Name, type Role, type SubjectReader } from './names.ts';
import type { Statement } from './statements.ts';

export type Action = 'removed' | 'renamed' | 'deprecated' | 'default' | 'required' | 'added' | 'changed';

export interface Claim {
  text: string;
  action: Action;
  /** The modules, plugins or resources that the sentence itself names. */
  subjects: string[];
  subjectType?: 'resource' | 'data';
  /** It is the subject itself that is removed, renamed or deprecated. */
  whole: boolean;
  options: Name[];
  /** The blocks or options that those are in. */
  containers: string[];
  /** It is these values that the change is about, not the options as such. */
  values: string[];
  /** It holds only where these are set, and those are not. */
  conditions: Name[];
  absent: string[];
  replacements: string[];
}

const NO_LONGER =
  'no longer (?:be )?(?:exists?|supported|available|accept|allowed|valid|returned|returns|provided|works?)';
/** The first that fits a sentence decides. `§` is a subject and `¤` any other name. */
const ACTIONS: [Action, RegExp][] = [
  [
    'renamed',
    /\brenamed?\b|now (?:called|named)|^change [¤§].* to [¤§]|^¤ ?(?:[-=]>|→)|^use .*(?:instead of|rather than) [¤§]/i,
  ],
  ['default', /\bdefault(?:s| value| to)?\b(?<!the default)(?! (?:callback|timeouts?))|\bthe default (?!callback)/i],
  [
    'deprecated',
    /(?<!un)deprecat(?:ed?|es|ing)\b(?! [¤§]| \w+ (?:[¤§] )?(?:has|have|is|are|was|were|will))(?<!(?:the|this|these|previously|removed?|was|were) deprecated)|^deprecated? (?!.*(?:been|be|is|are) removed)/i,
  ],
  [
    'removed',
    new RegExp(
      String.raw`\bremoved\b|\bremoval of|(?:^|[:-] |\band )(?:remove|delete|drop|tombstone)s?\b|\b(?:dropped|deleted|retired)\b(?<!(?:be|are|is) (?:dropped|deleted))|${NO_LONGER}`,
      'i',
    ),
  ],
  [
    'renamed',
    /\b(?:replaced|superseded)\b(?<!be replaced)|(?:been|was|were|is|are|being) (?:moved|migrated)|^(?:moved|replace) /i,
  ],
  ['deprecated', /(?<!un)deprecat/i],
  [
    'required',
    /(?<!no longer |not )\b(?:required|mandatory)\b|must (?:now )?be (?:set|specified|configured|provided)/i,
  ],
  [
    'added',
    /^(?:re-?)?add(?:ed|s)?\b|\b(?:promoted|undeprecated|restored|reintroduced)\b|now (?:supports?|available)|^new (?:resource|data)/i,
  ],
  [
    'changed',
    /\b(?:now|no longer|chang\w+|made|marked|updated?|converted|retyped|revised|switch\w+|will (?:be|not|fail)|cannot|must)\b/i,
  ],
];

const NOUN = '(?:modules?|plugins?|resources?|data[- ]?sources?|roles?|content|filters?|lookups?)';
const FILLER = String.raw`(?:the|this|these|all|its|and|associated|previously|deprecated|legacy|following|alias|iam|lookup|filter|callback|inventory|connection|test|\([^()]*\))`;
const THING = String.raw`(?:${FILLER},? ){0,6}(?:§|(?:\w+ )?${NOUN})(?:[,:]? (?:${FILLER}|${NOUN}|§)){0,200}`;
const GONE =
  '(?:removed?|deleted?|dropp?e?d?|deprecated?|renamed?|replaced?|superseded|moved|migrated|retired|tombstone)';
const PASSIVE = String.raw`(?:(?:(?:has|have|is|are|was|were|will|now|been|be|being|thus|also|therefore) ){1,4}${GONE}\b|(?:is |are )?no longer (?:exists?|available|supported$))`;
const WHOLE = new RegExp(
  [
    String.raw`^(?:we |permanently |fully )?${GONE} ${THING}(?:$|[,:]| (?:in favou?r|from|as|since|due|because|to|with|that|which|\())`,
    String.raw`(?:^|: |, as a result )${THING}(?: (?:for|of) the § ${NOUN})?,? (?:.* and )?${PASSIVE}`,
    String.raw`^${GONE}(?:$| (?:in favou?r|due|as|since|because)\b)`,
  ].join('|'),
  'i',
);
const SPEAKS_OF_OPTIONS = new RegExp(
  String.raw`^(?:(?!removed|deprecated|replaced|superseded|moved).)*\b(?!alias)${OPTION_WORD}\b`,
  'i',
);
/** `ufw - `, `compute: `, `resource/aws_lb: `. The entry's own subjects say the same. */
const PREFIX = /^(?:(?:[\w*`./,&() -]{1,400}? [-–=] )|(?:[\w*`/.-]+(?:, [\w*`/.-]+){0,20}|Data Source): )/;
const ADVICE =
  /^(?:please|use|instead|to |if you|you |see |for (?:more|example)|note that|previously|in (?:earlier|previous)|make sure|be careful|otherwise|before)/i;
const DATA_SOURCE = /\bdata[- ]?sources?\b/i;

/** `declared` is what the entry's section says has happened, for wording that does not. */
export function claimsOf(statements: Statement[], readSubject: SubjectReader, declared: Action | undefined): Claim[] {
  const claims: Claim[] = [];
  let settled = false;
  for (const [index, statement] of statements.entries()) {
    const sentence = index === 0 ? statement.text.replace(PREFIX, '') : statement.text;
    const listed = listedAction(statement, readSubject);
    const own = actionOf(sentence, readSubject);
    const isAdvice =
      index > 0 &&
      listed === undefined &&
      own !== 'renamed' &&
      (ADVICE.test(sentence) || (recommends(sentence) && !isLoss(own)));
    const action = listed ?? own ?? (index === 0 && statement.opens !== 'heading' ? declared : undefined);
    // A heading or first sentence that names options has made the point. What follows explains it.
    if (statement.opens === 'item' || (statement.opens && statements[0]?.text.includes('`') && claims.length !== 1))
      settled = false;

    const claim = claimOf(
      sentence,
      action ?? 'changed',
      readSubject,
      listed !== undefined || (own === undefined && isLoss(action)),
    );
    const last = claims.at(-1);
    if (isAdvice || action === undefined || (settled && !isLoss(action) && action !== 'default')) {
      if (last?.replacements.length === 0 && recommends(sentence))
        last.replacements = recommended(sentence, readSubject);
      continue;
    }
    claims.push({
      ...claim,
      text: [
        ...(listed ? statement.leads.filter((lead) => isLoss(actionOf(lead, readSubject))).slice(0, 1) : []),
        statement.text,
      ].join(' '),
    });
    settled ||= claim.options.length > 0;
  }
  return claims;
}

/** Something that worked is gone, or will go. */
export function isLoss(action: Action | undefined): boolean {
  return action === 'removed' || action === 'renamed' || action === 'deprecated';
}

function actionOf(sentence: string, readSubject: SubjectReader): Action | undefined {
  const { skeleton } = namesIn(sentence, readSubject, false);
  const claim = skeleton.replace(
    /(?<=removed|deprecated)(?:,? (?:since|because|as (?:it|they|the)|in favou?r)\b.*)/i,
    '',
  );
  return ACTIONS.find(([, pattern]) => pattern.test(claim))?.[0];
}

/** A list of bare names means what its introduction says: "These arguments were removed:". */
function listedAction({ text, leads }: Statement, readSubject: SubjectReader): Action | undefined {
  if (!/^`[^`]*`(?:$|:| [-–=]|,| and| or| \(| (?:resource|data source)\b)/.test(text)) return undefined;
  for (const lead of leads) {
    const action = actionOf(lead, readSubject);
    if (isLoss(action)) return action;
    if (action !== undefined || recommends(lead)) return undefined;
  }
  return undefined;
}

/** `bare` is a sentence that has its action from elsewhere. */
function claimOf(sentence: string, action: Action, readSubject: SubjectReader, bare: boolean): Claim {
  const read = namesIn(sentence, readSubject, action === 'renamed' || action === 'deprecated');
  const { skeleton } = read;
  // In "`a` - set `b` on the group", `b` is only a remark.
  const remarkAt = bare ? (/^[^-–:]*(?= [-–] |: )/.exec(skeleton)?.[0].match(/[¤§]/g)?.length ?? Infinity) : Infinity;
  const names = read.names.filter(({ role }, index) => index < remarkAt || role === 'replacement');
  const withRole = (role: Role): Name[] => names.filter((name) => name.role === role);
  const pathsOf = (role: Role): Name[] => withRole(role).filter(({ path }) => path !== undefined);

  const values = withRole('value').map(({ text }) => text.replace(/^["']|["']$/g, ''));
  const [targets, containers, conditions] = [pathsOf('target'), pathsOf('container'), pathsOf('condition')];
  const options = [targets, containers, conditions].find((some) => some.length > 0) ?? [];
  const onlySubjects = /^(?:[§,: ]|and\b|resource|data source)*(?:$|[-–(]|use\b)/i.test(skeleton);
  const whole =
    isLoss(action) &&
    targets.length + values.length === 0 &&
    (bare ? onlySubjects : WHOLE.test(skeleton) && !SPEAKS_OF_OPTIONS.test(skeleton));
  // "Removed the hashing of `key`" does not remove `key`.
  const isIndirect = !whole && targets.length + values.length === 0 && isLoss(action) && options.length > 0;
  const subjects = names.filter(({ role }) => (whole ? role === 'target' : role !== 'replacement' && role !== 'aside'));
  const isData = DATA_SOURCE.test(skeleton);
  return {
    text: sentence,
    action: isIndirect ? 'changed' : action,
    subjects: subjects.flatMap(({ subject }) => subject ?? []),
    subjectType: isData === /\bresources?\b/i.test(skeleton) ? undefined : isData ? 'data' : 'resource',
    whole,
    options: whole ? [] : options,
    containers: options === targets && !/\balias/i.test(skeleton) ? containers.flatMap(({ path }) => path ?? []) : [],
    values:
      action === 'default' || action === 'required' || (!isLoss(action) && !/no longer|not /.test(skeleton))
        ? []
        : values,
    conditions: options === conditions ? [] : conditions,
    absent: [
      ...pathsOf('absent').flatMap(({ path }) => path ?? []),
      ...(/\bwith(?:out| no) (\w+)/.exec(skeleton)?.slice(1) ?? []),
    ],
    replacements: withRole('replacement').map(({ text }) => text),
  };
}

/** The names in "Use `a` instead" or "`a` should be used instead". */
function recommended(sentence: string, readSubject: SubjectReader): string[] {
  const { names } = namesIn(sentence, readSubject, /\bmigrate from\b/i.test(sentence));
  const cued = names.filter(({ role }) => role === 'replacement');
  return (cued.length > 0 ? cued : names.filter(({ role }) => role === 'target')).map(({ text }) => text);
}
