/** What section titles mean. To teach Relnotes a label, add a word to `LABELS`, or to `FILLER` if it decides nothing. */

import type { Kind } from '../model.ts';
import { endOfMatch } from '../patterns.ts';
import { remembering } from '../remember.ts';

export interface Label {
  kind: Kind;
  /**
   * How it treats the headings under it. A `wrapper` ("Changes") leaves the decision to them. A `closed` section
   * keeps it: "Added" under "Dependencies" is no feature. Any other gives way only to a title that is a pure label.
   */
  scope?: 'wrapper' | 'closed';
}

/** The first row that matches whole words of a title decides, so "Removed Features" is not "Features". */
const LABELS: readonly (readonly [words: string, label: Label])[] = [
  ['(?:non|not) backwards? compatible', { kind: 'breaking', scope: 'closed' }],
  ['(?:non|not|no) ?breaking|backwards? compatible|unbreaking', { kind: 'changed' }],
  ['unchanged|(?:changed|included) collections', { kind: 'note', scope: 'closed' }],
  [
    'breaking(?:changes?)?|breaks?|breakages?|incompat\\w+|porting guide|action required|urgent upgrade|semver major',
    { kind: 'breaking', scope: 'closed' },
  ],
  [
    '(?:upgrad(?:e|ing)|migration) (?:notes?|notices?|warnings?|instructions|steps|considerations)|' +
      'notes? (?:on|for) upgrad\\w+|' +
      'actions? needed|required actions?|migrations? required',
    { kind: 'breaking', scope: 'closed' },
  ],
  ['security|vulnerabilit(?:y|ies)|cves?', { kind: 'security' }],
  [
    'critical issues|known (?:issues?|bugs?|problems?|limitations?|regressions?)|new limitations|errata',
    { kind: 'known-issue' },
  ],
  ['(?:pending|upcoming|future|planned|scheduled)(?: for)? removals?|(?:to|will) be removed', { kind: 'deprecated' }],
  ['remov(?:e|ed|es|als?)|dropped|deleted|deletions|retired|expired', { kind: 'removed' }],
  ['depr[ei]ci?at\\w+|obsoleted?', { kind: 'deprecated' }],
  ['dependenc(?:y|ies)|deps|vendored', { kind: 'changed', scope: 'closed' }],
  ['docs?|documentation|documented', { kind: 'note' }],
  ['(?:new )?contributors?|committers?|credits|thanks?|acknowledge?ments?|authors', { kind: 'note', scope: 'closed' }],
  [
    '(?:bug ?|hot)?fix(?:e[sd]|ing|s)?|bugs?|regressions?|defects|(?:re)?solved|repairs|corrections?|corrected',
    { kind: 'fixed' },
  ],
  ['new (?:\\w+ )?(?:modules?|plugins?|roles?|playbooks?)', { kind: 'added', scope: 'closed' }],
  ['what s (?:new|changed)|change ?log|changes by kind|commits|pull requests', { kind: 'changed', scope: 'wrapper' }],
  ['major (?:changes?|updates?)|highlights?', { kind: 'major' }],
  ['feat(?:ures?)?|usecase|add(?:ed|s|itions?|itive)?|new', { kind: 'added' }],
  [
    'improve(?:d|s|ments?)?|enhance(?:d|ments?)?|perf(?:ormance)?|optimi[sz]ations?|refactor(?:ed|ing|s)?|reverts?',
    { kind: 'changed' },
  ],
  [
    'summary|notes?|notices?|overview|introduction|announcements?|prelude|downloads?',
    { kind: 'note', scope: 'wrapper' },
  ],
  [
    'change[sd]?|update[sd]?|modified|misc(?:ellaneous)?|others?|chores?|internals?|maintenance|housekeeping',
    { kind: 'changed', scope: 'wrapper' },
  ],
];

/** Words that a pure label may hold besides those above. */
const FILLER =
  'and|or|in|x|\\d+|minor|major|patch|final|small|notable|important|general|potential(?:ly)?|possibl[ey]|backwards?|bc|api|release|' +
  'implemented|merged|closed|issues?|previously|upgrade|compatibility|behaviou?r(?:al)?|code|trivial|' +
  'provider|resources?|data ?sources?|list|ephemeral|actions?|guides?|functions?|functionality|options?|collections|modules?|plugins?|advisor(?:y|ies)';

/** As a whole title, these mean "Upgrade notes". In other places they are ordinary words. */
const UPGRADE_TITLE = /^(?:(?:upgrade|migration) guide|(?:before |when )?upgrading(?: from \w+)?|how to upgrade)$/;

/** Emoji that stand for a label by themselves. */
const EMOJI: readonly (readonly [RegExp, string])[] = [
  [/💥|:boom:/u, 'breaking'],
  [/🔒|:lock:/u, 'security'],
  [/🐛|🐞|:bug:/u, 'fixed'],
  [/✨|:sparkles:/u, 'added'],
];

const PATTERNS = LABELS.map(([words, label]) => ({ pattern: new RegExp(`\\b(?:${words})\\b`), label }));
const KNOWN_WORDS = new RegExp(`\\b(?:${LABELS.map(([words]) => words).join('|')}|${FILLER})\\b`, 'y');

const LONGEST_LABEL = 80;
const MOST_WORDS = 8;

/** Lower-case words, less asides in brackets (but "(breaking)"), emoji, and names such as `community.security` or `add_host`. */
function wordsOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/(?<=\S) ?\((?!breaking(?: changes?)?\))[^()]*\)|:[a-z_+-]+:/g, ' ')
    .replace(/[a-z\d]+(?:[._][a-z\d]+)+/g, 'name')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

function labelOfWords(words: string): Label | undefined {
  return PATTERNS.find(({ pattern }) => pattern.test(words))?.label;
}

const readTitle = remembering((title): Label | undefined => {
  const words = wordsOf(title);
  if (UPGRADE_TITLE.test(words)) return labelOfWords('upgrade notes');
  const label = labelOfWords(words);
  if (!label) return labelOfWords(emojiWord(title));
  return isSentence(words, label) ? undefined : label;
});

const readPureTitle = remembering((title): Label | undefined => {
  const words = wordsOf(title);
  for (let start = 0; start < words.length; start++) {
    start = endOfMatch(KNOWN_WORDS, words, start);
    if (start === 0) return undefined;
  }
  const label = UPGRADE_TITLE.test(words) ? undefined : labelOfWords(words);
  return label && isSentence(words, label) ? undefined : label;
});

/** A sentence that happens to say "new" or "fix" is no label, but one that says "breaking" must not be missed. */
function isSentence(words: string, { kind }: Label): boolean {
  return words.split(' ').length > MOST_WORDS && kind !== 'breaking';
}

/** For a title that is known to be one, such as a heading: any word of a label decides. */
export function labelOf(title: string): Label | undefined {
  return title.length > LONGEST_LABEL ? undefined : readTitle(title);
}

/** For text that may be anything: it must say nothing but the label. */
export function pureLabelOf(text: string): Label | undefined {
  return text.length > LONGEST_LABEL ? undefined : readPureTitle(text);
}

export function emojiWord(text: string): string {
  return EMOJI.find(([emoji]) => emoji.test(text))?.[1] ?? '';
}

/** Whether a raw line is a label, and not the end of a wrapped sentence. */
export function isLabelLine(line: string): boolean {
  return line.length <= LONGEST_LABEL && !/^\s*[a-z(`]|[.,]\s*$/.test(line) && pureLabelOf(line) !== undefined;
}

/** `BUG FIXES:` is a label whatever stands around it, where `Fix:` or `NOTE:` may only lead into a sentence. */
export function isUnmistakableLabel(line: string): boolean {
  if (line.length > LONGEST_LABEL || !/^[\s*_]*(?:[A-Z]+S|[A-Z]\w+(?: [\w/]+)+)[*_]*:[\s*_]*$/.test(line)) return false;
  const label = pureLabelOf(line);
  return label !== undefined && (label.scope !== 'wrapper' || line === line.toUpperCase());
}
