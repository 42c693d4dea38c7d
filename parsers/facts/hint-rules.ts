/** The wording that gives a hint. A pattern reads one sentence in lower case, and stands under an example. */

import type { Guess } from '../model.ts';
import { KEYWORDS, type Keywords } from './keywords.ts';
import { FUTURE_REMOVAL } from './removals.ts';

export interface HintRule extends Omit<Guess, 'phrase'> {
  /** Each pattern needs one of these, so a sentence without them is skipped. A test holds them to that. */
  keywords: Keywords;
  /** The first that matches gives the phrase. */
  patterns: RegExp[];
  /** Wording, anywhere in the sentence, that makes a match harmless. */
  unless?: RegExp;
  /** The same, anywhere in the entry as it is written. */
  unlessAnywhere?: RegExp;
}

const REMOVES = opening('remove[ds]?|drop(?:s|ped)?');
/** Follows a verb that is in a main clause. Not so in "crashed when the disk was removed". */
const IN_MAIN_CLAUSE = String.raw`(?<!\b(?:when|whenever|if|where|whether|after|once|until|while|that|which|who|because|since|as(?! of| deprecated)|ensure|not)\b[^,;:]{0,100})`;
/** Not so in "stop using a function that is deprecated in Python 3.12". */
const NOT_BY_THE_LANGUAGE = String.raw`(?! in (?:python|ruby|node|go|java|php|perl|rust))`;
const WORD = String.raw`[^\s;:]{1,80} `;
/** What users of a project write or call. */
const INTERFACE = String.raw`(?:support|options?|param(?:eter)?s?|arguments?|fields?|attributes?|propert(?:y|ies)|blocks?|modules?|plugins?|roles?|resources?|data ?sources?|alias(?:es)?|flags?|commands?|methods?|functions?|class(?:es)?|apis?|variables?|settings?|endpoints?|hooks?|features?|outputs?)\b`;
/** Removing one of these takes nothing from a user. */
const HARMLESS = String.raw`(?:un(?:used|needed|necessary|wanted|reachable|intended)|redundant|duplicated?|dead|extra\w*|superfluous|useless|spurious|erroneous|incorrect|wrong|invalid|stray|leftover|empty|tests?|testing|build|ci|internal|private|checks?|validations?|warnings?|restrictions?|limit\w*|requirements?|required|need|default|uses?|usages?|calls?|references?|mentions?|dependenc\w+|code|imports?|workarounds?|forcenew|force|deprecation|hard-?coded)\b`;
const PREPOSITION = String.raw`(?:from|in|to|when|on|for|that|which|with|by|if)\b`;
const NOT_FROM_THE_INTERFACE =
  /\bfrom (?:the )?(?:\w+ )?(?:docs?|documentation|examples?|logs?|requests?|payloads?|state|tests?|readme|body)\b|\bwill no longer\b/;
const SECRET = String.raw`(?:passwords?|secrets?|credentials?|tokens?|private keys?|sensitive \w+)`;

export const HINT_RULES: readonly HintRule[] = [
  {
    reason: 'deprecation',
    kind: 'deprecated',
    keywords: KEYWORDS.deprecation | KEYWORDS.futureRemoval,
    patterns: patterns(
      // `heat` has been deprecated
      String.raw`\b(?:is|are|(?:has|have)(?: now)? been|will be|mark\w{0,3} (?:${WORD}){0,8}?as) (?:now |also |being |considered |officially |soft[- ])?deprecated\b${NOT_BY_THE_LANGUAGE}${IN_MAIN_CLAUSE}`,
      // `heat` is now optional and deprecated
      String.raw`\bnow (?:\w+ and )?(?:deprecated|obsolete)\b${NOT_BY_THE_LANGUAGE}${IN_MAIN_CLAUSE}`,
      // Deprecate `heat`
      String.raw`(?:${opening('deprecat')}|(?<=\band |, )deprecat)(?:e|es|ing)\b(?: [^\s;:,]{1,80}){0,3}`,
      // Deprecated `heat`
      String.raw`${opening('deprecated')}(?: [^\s;:,]{1,80}){1,3}`,
      // Add a deprecation warning
      String.raw`\b(?:add(?:s|ed)?|now (?:emit|raise|show|issue|print)s?|raises|emits) (?:an? )?(?:pending ?)?deprecation ?(?:warning|notice|message)s?`,
      // It will be removed in the next major release
      `${FUTURE_REMOVAL}(?=.{0,60}(?:\\d|future|next|later|major|release|version))${IN_MAIN_CLAUSE}`,
      // Announce the deprecation of `heat`
      String.raw`(?:\bannounce[sd]? (?:the )?deprecation|${opening('deprecation')}) of [^\s;:,]{1,80}`,
      // The default of `heat` will change
      String.raw`\bdefault\b.{0,80}? will (?:change|switch|be changed)\b`,
    ),
    unless: /\b(?:un-?deprecat|no longer deprecated|(?:been|now|is|are) removed\b(?! in))/,
  },
  {
    reason: 'removal',
    kind: 'removed',
    keywords: KEYWORDS.removal,
    patterns: patterns(
      // Removed the `heat` option
      String.raw`${REMOVES} (?:(?!${HARMLESS}|${PREPOSITION})${WORD}){0,6}?${INTERFACE}(?! ${HARMLESS})`,
      // Removed `kiln.fire()`
      String.raw`${REMOVES} (?:the )?(?:--|[a-z]{1,40}(?:_|::|\.))[\w:.()-]{1,80}(?=\.?$|,| \(| and | in favou?r)`,
      // The command removes the deprecated flags
      String.raw`(?:${REMOVES}|\b(?:removes|drops)) (?:the |all |some )?(?:previously |long[- ])?deprecated (?!${HARMLESS})[^\s;:,]{1,80}`,
    ),
    unless: NOT_FROM_THE_INTERFACE,
  },
  {
    reason: 'removal',
    kind: 'removed',
    keywords: KEYWORDS.removed,
    patterns: patterns(
      // `heat` has been removed
      String.raw`\b(?:(?:has|have)(?: now| also)? been|(?:is|are) now|was|were) (?:deprecated and )?(?:\w+ly )?(?:removed|dropped)\b${IN_MAIN_CLAUSE}(?<!\b${HARMLESS}.{0,60})`,
      // `heat` is no longer accepted
      String.raw`\bno longer (?:support(?:s|ed)?|available|valid|accept(?:s|ed)?|provided)\b${IN_MAIN_CLAUSE}`,
    ),
    unless: NOT_FROM_THE_INTERFACE,
  },
  {
    reason: 'rename',
    kind: 'breaking',
    keywords: KEYWORDS.rename,
    patterns: patterns(
      // Rename `heat` to `peak`
      String.raw`${opening('rename')}[ds]? (?:${WORD}){1,12}?to [^\s;:,]{1,80}`,
      // `heat` has been renamed
      String.raw`\b(?:(?:has|have) been|was|were|is|are)(?: now)? renamed\b${IN_MAIN_CLAUSE}(?: (?:to|from) [^\s;:,]{1,80})?`,
    ),
    unless: /\b(?:internal\w*|private|unused|tests?|files?|symlinks?)\b|\s_\w/,
    unlessAnywhere: /\b(?:alias|redirect|still (?:works?|supported|accepted|available)|backwards? compatib)/i,
  },
  {
    reason: 'default',
    kind: 'breaking',
    keywords: KEYWORDS.default,
    patterns: patterns(
      // Change the default heat to 900
      String.raw`${opening('chang|switch|increas|decreas|reduc|rais|lower|bump|updat')}(?:e|ed|es|s)? (?:(?!${PREPOSITION})${WORD}){0,3}?defaults? (?:${WORD}){0,12}?(?:to|from) [^\s;:,]{1,80}`,
      // The module changed the default value
      String.raw`\bchange[ds]? (?:the )?default (?:value|behaviou?r)s?${IN_MAIN_CLAUSE}(?<!\b(?:to|can|allow\w*) change.{0,30})`,
      // Updated all roles to default to 6.4
      String.raw`${opening('chang|switch|updat')}(?:e|ed|es) (?:${WORD}){1,8}?(?:to default to [^\s;:,]{1,80}|to be the default|to (?:true|false) by default)`,
      // The default of `heat` is now 900
      String.raw`\bdefaults? (?:${WORD}){0,10}?(?:(?:has|have)(?: been)? changed|(?:was |is )?changed (?:to|from)|is now|(?:has been|was) (?:increased|reduced|raised|lowered|updated|switched))\b${IN_MAIN_CLAUSE}(?: [^\s;:,]{1,80})?`,
      // `heat` now defaults to 900
      String.raw`\b(?:now|no longer) defaults? to [^\s;:,]{1,80}`,
      // The vent is now open by default
      String.raw`\bnow (?:${WORD}){1,5}?by default\b`,
      // `heat` no longer has a default value
      String.raw`\b(?:no longer has an?|${REMOVES}(?: the)?) default value|\bdefault value changed`,
    ),
    unless: /\b(?:will (?:change|switch|be changed)|documented|documentation)\b|\bincreas.{0,80}timeout/,
  },
  {
    reason: 'requirement',
    kind: 'breaking',
    keywords: KEYWORDS.minimum,
    patterns: patterns(
      // Bump the minimum dependency versions. Those with a name and a number are in requirements.ts.
      String.raw`${opening('bump|rais|increas|updat|upgrad')}\w{0,4} (?:the )?minimum (?:${WORD}){0,4}?(?:version|requirement)s?\b`,
    ),
  },
  {
    reason: 'breaking',
    kind: 'breaking',
    keywords: KEYWORDS.breaking,
    patterns: patterns(
      // This is a breaking change
      String.raw`\b(?:this is|is|as|contains?|includes?|introduces?|with|has|potentially|possibly) (?:an? |one |some |several |few |\w+ly |potential |possible |minor |major |small ){0,4}breaking changes?\b(?<!\b(?:not?|without|avoid\w*|never|future|next)\b.{0,60})`,
      // (breaking)
      String.raw`(?:^|[([] ?)(?:breaking(?: changes?)?|backwards?[- ]incompatible(?: changes?)?)(?=[:)\]!]| -)`,
      // It is not backwards compatible
      String.raw`\b(?:is|are) (?:an? )?(?:backwards?[- ]incompatible|not backwards?[- ]compatible)`,
      // This may break scripts
      String.raw`\bthis (?:change )?(?:may|might|could|can|will) break\b`,
    ),
  },
  {
    reason: 'breaking',
    kind: 'breaking',
    keywords: KEYWORDS.mandatory,
    patterns: patterns(
      // (action required)
      String.raw`\baction required\b`,
      // `heat` is now required
      String.raw`\b(?:is|are) now (?:an? )?(?:required|mandatory)\b`,
      // Made `heat` required
      String.raw`${opening('made|makes?|mark(?:ed)?')} (?:${WORD}){1,6}?(?:as )?(?<!not |longer |non-)(?:required|mandatory)\b`,
    ),
  },
  {
    reason: 'security',
    kind: 'security',
    keywords: KEYWORDS.security,
    patterns: patterns(
      // CVE-2031-1234
      String.raw`\bcve-\d{4}-\d{4,7}\b|\bghsa(?:-[a-z0-9]{4}){3}\b`,
      // Fix a vulnerability
      String.raw`\b(?:fix|address|patch|resolv|mitigat|avoid|prevent|due to)\w{0,4} (?:${WORD}){0,6}?vulnerabilit(?:y|ies)\b(?! scan| assess)`,
      // A security release
      String.raw`\bsecurity (?:fix(?:es)?|issues?|vulnerabilit(?:y|ies)|flaws?|holes?|risks?|advisor(?:y|ies)|release|reasons|concerns?)\b`,
      // Prevent path traversal
      String.raw`\b(?:(?:sql|command|shell|code|header|template) injection|(?:path|directory) traversal|denial[- ]of[- ]service|redos|(?:xss|csrf) (?:attack|issue|vector)s?)\b`,
      // Stop leaking the password
      String.raw`\b(?:leak(?:s|ed|ing|age)?|exposing|exposure) (?:of )?(?:${WORD}){0,2}?${SECRET}\b|\b${SECRET} (?:${WORD}){0,3}?(?:leak(?:s|ed|ing|age)?|exposure)\b`,
    ),
  },
];

function patterns(...sources: string[]): RegExp[] {
  return sources.map((source) => new RegExp(source));
}

/** A verb that opens a clause says what this release does, and not what a module does or a bug did. */
function opening(verbs: string): string {
  const before = String.raw`^|[-:;)\]] |\b(?:also|we|we have|finally|officially|this release|this version) `;
  return String.raw`\b(?:${verbs})(?<=(?:${before})(?:${verbs}))`;
}
