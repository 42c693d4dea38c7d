/** What a sentence says has happened. Patterns read its skeleton, where `§` is a subject and `¤` any other name. */

import { OPTION_WORD } from './names.ts';

export type Action = 'removed' | 'renamed' | 'deprecated' | 'default' | 'required' | 'shape' | 'added' | 'changed';

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'), 'i');
}

const CHANGE = String.raw`\b(?:now|no longer|chang\w+|made|marked|updat\w+|converted|retyped|revised|switch\w+|will (?:be|not|fail)|cannot|must)\b`;

/** In "¤ is deprecated, and the default is to keep all", it is not the default that changes. */
const OPTION_GOES_FIRST = String.raw`(?:(?!default).)*¤(?: \w+)? (?:is|are|was|were|ha(?:s|ve) been) (?:deprecated|removed)(?! as (?:the )?default)`;

/** The first that fits decides. */
const ACTIONS: [Action, RegExp][] = [
  [
    'shape',
    anyOf(
      String.raw`(?:instead of|rather than|no longer) (?:an? |nested |multiple )*blocks?\b|\bfrom (?:an? |nested )*blocks? to\b`,
      String.raw`\b(?:is|are) now (?:represented as )?(?:an? |single |lists? of )*nested (?:objects?|attributes?)\b`,
      String.raw`\bblocks?\b.* (?:updated|changed|converted|represented|now) (?:to |as |into )?(?:an? |single |list of |nested )*(?:objects?|attributes?)\b`,
    ),
  ],
  [
    'renamed',
    anyOf(
      String.raw`\brenamed?\b|now (?:called|named)`,
      '^change [¤§].* to [¤§]',
      '^¤ ?(?:[-=]>|→)',
      '^use .*(?:instead of|rather than) [¤§]',
    ),
  ],
  [
    'default',
    anyOf(
      String.raw`^(?!${OPTION_GOES_FIRST})(?=.*\bdefault(?:s|ed)?\b(?! callback|\)))(?=.*(?:${CHANGE}|\b(?:remov|add|deprecat|sets? |increas|reduc|default(?:s to|ed))))`,
      String.raw`^¤.* when (?:it is |the \w+ is )?(?:unspecified|unset|undefined|omitted|not set)`,
    ),
  ],
  [
    'removed',
    anyOf(
      String.raw`(?<!\b(?:be|being|that were) )\bremoved\b|\bremoval of`,
      String.raw`(?:^|[:-] |\band )(?:remove|delete|drop|tombstone)s?\b`,
      '^dropped|(?:been|has) (?:dropped|deleted|retired)',
      'no longer (?:be |an? )?(?:exists?|support|available|accept|allow|valid|return|provided|used|set to|works?|(?:has|have|takes?) (?:the|an?) ¤)',
      'does not (?:support|accept|allow|return) .* any ?(?:more|longer)',
    ),
  ],
  ['deprecated', anyOf('(?<!un|the |this |these )deprecat', String.raw`\bbe(?:ing)? removed`)],
  [
    'renamed',
    anyOf(
      String.raw`\b(?:replaced|superseded)\b(?<!be replaced)`,
      '(?:been|was|were|is|are|being) (?:moved|migrated)(?!.*(?:framework|SDK))',
      '^(?:moved|replace) ',
    ),
  ],
  [
    'required',
    anyOf(
      String.raw`(?<!no longer |not |minimum )\b(?:required|mandatory)\b(?! version| to (?!be (?:set|specified|consistent)))`,
      'now requires (?:the |an? )?¤',
      '\\b(?:cannot|fails?)\\b.* unless ¤ is (?:set|specified|provided)',
      'must (?:now )?be (?:set|specified|configured|provided)',
    ),
  ],
  [
    'added',
    anyOf(
      String.raw`^(?:re-?)?add(?:ed|s)?\b|^new (?:resource|data)`,
      String.raw`\b(?:promoted|undeprecated|restored|reintroduced)\b|now (?:supports?|available)`,
    ),
  ],
  ['changed', anyOf(CHANGE)],
];

const NOUN = '(?:modules?|plugins?|resources?|data[- ]?sources?|roles?|content|filters?|lookups?|redirects?)';
const FILLER = String.raw`(?:the|this|these|all|its|and|associated|previously|deprecated|legacy|following|alias|iam|callback|inventory|connection|test|\([^()]*\))`;
const DESCRIBED = String.raw`(?:(?!(?:of|for|in|on|from|to|with)\b)\w+ ){0,3}${NOUN}`;
/** "the deprecated § and § lookup plugins", "this module". */
const THING = String.raw`(?:${FILLER},? ){0,6}(?:§|${DESCRIBED})(?:[,:]? (?:${FILLER}|${NOUN}|§)){0,200}`;
const GONE =
  '(?:removed?|deleted?|drop(?:ped)?|deprecated?|renamed?|replaced?|superseded|moved|migrated|retired|tombstone)';
const PASSIVE = String.raw`(?:(?:(?:has|have|is|are|was|were|will|now|been|be|being|thus|also|therefore) ){1,4}${GONE}\b|(?:is |are )?no longer (?:exists?|available|supported$))`;

const SUBJECT_IS_GONE = anyOf(
  String.raw`^(?:§ |we |permanently |fully )?${GONE} ${THING}(?:$|[,:]| (?:in favou?r|from|as|since|due|because|to|with|that|which|and will|\())`,
  String.raw`(?:^|: |(?:,| -) (?:as a result |as such |so |(?=this )))${THING}(?: (?:for|of) the [§¤] ${NOUN})?,? (?:.* and )?${PASSIVE}`,
  String.raw`^${GONE} .* including §`,
  String.raw`^${GONE} (?:\w+ )?support for §$`,
);
/** "Deprecated in favour of ¤", "it was removed": whatever the text before it was about. */
const NO_OBJECT = anyOf(
  String.raw`^${GONE}(?:$| (?:in favou?r|due|as|since|because)\b)`,
  `^(?:it|they) (?:.* and )?${PASSIVE}`,
);
const SPEAKS_OF_OPTIONS = anyOf(
  String.raw`^(?:(?!removed|deprecated|replaced|superseded|moved).)*\b(?!alias)${OPTION_WORD}\b`,
);

const ONLY_SUBJECTS = /^(?:[§,: ]|and\b|resource|data source)*(?:$|[-–(]|use\b)/i;
const ABOUT_SUBJECT = anyOf(`^${THING} (?:is|are|was|were|has|have) `);

const NOT_LOST =
  /^(?:(?!removed|deprecated|renamed).)*\b(?:not|never) (?:yet |been |be |being ){0,2}(?:removed|deprecated|renamed|dropped)\b(?!.*\b(?:until|before|but|removed))/i;
/** Whatever else the sentence says of the option, as of its default, the option is gone. */
const OPENS_WITH_REMOVAL = anyOf(
  String.raw`^(?:remov|dropp?|delet)(?:ed?)? (?:(?:the|deprecated|previously|unused|legacy|obsolete|${OPTION_WORD}) )*¤(?:(?:,| and|, and) ¤)*(?: ${OPTION_WORD})?(?:$|[,(]| \(| (?:which|that|whose|with)\b)`,
  String.raw`^(?:the )?(?:\w+ )?¤(?: ${OPTION_WORD})?(?:, (?:which|whose) [^,]*,| \([^()]*\)) (?:is|are|was|were|ha(?:s|ve) been) (?:now )?removed`,
);

export function actionIn(skeleton: string): Action | undefined {
  // The reason for a removal may speak of anything.
  const claim = skeleton.replace(/(?<=removed|deprecated),? (?:since|because|as (?:it|they|the)|in favou?r)\b.*/i, '');
  if (NOT_LOST.test(claim)) return 'added';
  if (OPENS_WITH_REMOVAL.test(claim)) return 'removed';
  return ACTIONS.find(([, pattern]) => pattern.test(claim))?.[0];
}

/** Whether it is a module, plugin or resource as a whole that goes. `isFirst` says that no claim came before. */
export function losesSubject(skeleton: string, isFirst: boolean): boolean {
  return (SUBJECT_IS_GONE.test(skeleton) || (isFirst && NO_OBJECT.test(skeleton))) && !SPEAKS_OF_OPTIONS.test(skeleton);
}

/** The same, for a sentence with no such verb, under a heading that says something is gone. */
export function namesOnlySubject(skeleton: string): boolean {
  return (
    ONLY_SUBJECTS.test(skeleton) ||
    (ABOUT_SUBJECT.test(skeleton) && !/¤/.test(skeleton) && !SPEAKS_OF_OPTIONS.test(skeleton))
  );
}
