/** Minimum versions of other software, as sentences state them or imply them by dropping older ones. */

import type { Requirement } from '../model.ts';
import { compareVersions, releaseNumbers } from '../version-order.ts';

export interface StatedRequirement extends Requirement {
  phrase: string;
}

/** Starts of words, one of which every such sentence has. */
export const REQUIREMENT_CUES = [
  'require',
  'minimum ',
  'minimal ',
  'oldest',
  'msrv',
  'drop',
  'remove',
  'no longer',
  'supports ',
];

const NAME = String.raw`(?<name>ansible[ -]core|[a-z@][\w./@-]{0,40}?(?: (?:provider|sdk|cli|core|collection))?)`;
const NUMBER = String.raw`\d{1,4}(?:\.\d{1,5}){0,4}`;
const VERSION = String.raw`["']?(?:>=? ?)?v?(?<version>${NUMBER})(?:\.x)?(?![\w-]|\.\d)`;
const GAP = String.raw`(?: versions?(?: of)?)?(?: |(?=>))`;
const OR_LATER = String.raw`(?:\+| (?:or|and) (?:later|newer|higher|greater|above|up))`;
const MINIMUM = String.raw`\b(?:minimum|minimal|oldest)(?: (?:required|supported|compatible))*`;
const RAISE = String.raw`\b(?:bump|rais|increas|updat|upgrad|chang|set)\w{0,4}(?: the)?`;
const BECOMES = String.raw`(?: [\w.,>=-]{1,30}){0,8}? (?:to|is(?: now)?|now|as|at)(?: be| at least)?(?: [a-z][\w-]{0,20})?? ?`;

const STATEMENTS = [
  String.raw`(?:(?:\bnow |[-:] |\b(?:collection|provider|project|release|version|package|library|module|\d)s? )requires?|(?:^|\band )require|^requires(?= (?:ansible|python|terraform))|\b(?:collection|now|only) supports(?= \S+ ?>))(?: at least| a minimum(?: of)?| minimum)?(?: the)? ${NAME}${GAP}${VERSION}`,
  String.raw`(?<![\w./@-])${NAME}${GAP}${VERSION}${OR_LATER}? (?:(?:is|are) (?:now )?(?:required|(?:the )?(?:new )?minimum)|(?:as )?the minimum)`,
  String.raw`${MINIMUM} (?:versions?|requirements?) (?:of|for) (?:the )?${NAME}(?= )${BECOMES}${VERSION}`,
  String.raw`${MINIMUM} ${NAME}(?= )${BECOMES}${VERSION}`,
  String.raw`${MINIMUM} (?:version|requirement)${BECOMES}(?<= )${NAME}${GAP}${VERSION}`,
  String.raw`${RAISE} ${NAME}(?: [a-z]+){0,2}? (?:minimum|requirement)${BECOMES}${VERSION}`,
  String.raw`${RAISE} required ${NAME}(?= )${BECOMES}${VERSION}`,
  String.raw`\b(?<name>requires_ansible|msrv)\b["')]?(?::? ?|${BECOMES})${VERSION}`,
].map((source) => new RegExp(source, 'g'));

/** What follows the first requirement of a list: ", Jinja2>=3.1 and click 8.0+". */
const LISTED = new RegExp(String.raw`${OR_LATER}?(?:,| and|, and) ${NAME}${GAP}${VERSION}`, 'y');

const DROP = String.raw`\b(?:drop(?:s|ped|ping)?|remove[sd]?|removing)`;
const DROPPED = [
  String.raw`(?:${DROP}(?: \w+){0,2}? (?:support|compatibility) (?:for|of|with)|no longer (?:supports?|works with|compatible with)) (.{1,200})`,
  String.raw`${DROP} (.{1,80}?) support\b`,
  String.raw`(?:^|[-:] )([^:]{1,40}?) support (?:has been|was|is now) (?:dropped|removed)`,
  String.raw`\bdrop(?:s|ped)? ((?:python|node|ruby|go|ansible)\b.{1,60})`,
  String.raw`\bsupport for (.{1,200}?) (?:has been|have been|was|is|is now) (?:dropped|removed)`,
  String.raw`(?:^|[-:] )([^:]{1,200}?) (?:is|are) no longer (?:a )?supported`,
].map((source) => new RegExp(source));
const DROPPED_VERSIONS = new RegExp(
  String.raw`(?<![\w./@-])${NAME}(?: versions?)? ?(?<below><=?|before|below|prior to|older than|earlier than|lower than)? ?v?(?<versions>${NUMBER}(?:\.x)?(?:(?:,? and |,? or |, ?|/| ?- ?| to )v?${NUMBER}(?:\.x)?){0,20})(?![\w-]|\.\d)`,
  'g',
);

/** Where dropping one version surely leaves the next as the minimum. Not so for Ubuntu 18.04, or TLS 1.0. */
const PLATFORMS = /^(?:ansible(?:-core)?|python|terraform|opentofu|node|go|ruby|rust|php|kubernetes|sphinx|docutils)$/;
const NOT_A_NAME =
  /^(?:an?|the|to|of|for|from|in|on|at|is|are|and|or|with|than|least|now|be|v|it|that|this|only|all|up|versions?|required|supported|requirements?|release|values?|length|size|number|count|timeout|tls|api|minimum|sdk|since|before|below|eol)$|_(?:version|size|count)$/;
const ALIASES: ReadonlyMap<string, string> = new Map([
  ['ansible core', 'ansible-core'],
  ['ansible-base', 'ansible-core'],
  ['requires_ansible', 'ansible-core'],
  ['terraform core', 'terraform'],
  ['terraform cli', 'terraform'],
  ['node.js', 'node'],
  ['nodejs', 'node'],
  ['golang', 'go'],
  ['msrv', 'rust'],
  ['rustc', 'rust'],
  ['py', 'python'],
  ['cpython', 'python'],
]);

const ANY_VERSION = /\d\.\d|[a-z][ @]v?\d/;

/** Plans, conditions, the needs of a new feature, and what only the project's own tests need. */
const NOT_IN_FORCE =
  /\b(?:will|would|may|if|when|unless|not|deprecat\w+|tests?|testing|ci|enabling|new (?:option|param|feature)\w*)\b|\((?:requires|needs) /;

/** Ansible asks for one Python where it runs, and an older one on the hosts that it manages. */
const ON_TARGETS = /^(?!.*\bcontrol).*\b(?:targets?|remote|managed (?:node|host)s?)\b/;

/** Takes a sentence in lower case. */
export function requirementsIn(sentence: string): StatedRequirement[] {
  if (!ANY_VERSION.test(sentence)) return [];
  const stated = /require|minim|oldest|msrv|supports \S+ ?>/.test(sentence) ? statedIn(sentence) : [];
  const implied = /drop|support|compatib|works with/.test(sentence) ? impliedIn(sentence) : [];
  return [...stated, ...implied]
    .filter(({ phrase }) => isInForce(phrase, sentence))
    .map((found) =>
      found.name === 'python' && ON_TARGETS.test(sentence) ? { ...found, name: 'python on targets' } : found,
    );
}

function isInForce(phrase: string, sentence: string): boolean {
  const start = sentence.indexOf(phrase);
  const clause = sentence
    .slice(Math.max(0, start - 200), start)
    .split(/; |, (?:and|but|so) /)
    .at(-1);
  return !NOT_IN_FORCE.test(clause + phrase);
}

/** The highest minimum for each name. */
export function highestRequirements(requirements: Requirement[]): Requirement[] {
  const highest = new Map<string, Requirement>();
  for (const { name, minimum } of requirements) {
    const known = highest.get(name);
    if (!known || compareVersions(minimum, known.minimum) > 0) highest.set(name, { name, minimum });
  }
  return [...highest.values()];
}

function statedIn(sentence: string): StatedRequirement[] {
  const found: StatedRequirement[] = [];
  for (const pattern of STATEMENTS) {
    pattern.lastIndex = 0;
    for (let first = pattern.exec(sentence); first; first = pattern.exec(sentence)) {
      const phrase = first[0].replace(/^(?:[-:,]|and|\d) /, '');
      LISTED.lastIndex = pattern.lastIndex;
      for (let match: RegExpExecArray | null = first; match; match = LISTED.exec(sentence)) {
        const { name: written = '', version = '' } = match.groups ?? {};
        const name = nameOf(written, version);
        // "The minimum pool size is 2" is no version.
        if (name && (version.includes('.') || PLATFORMS.test(name))) found.push({ name, minimum: version, phrase });
      }
    }
  }
  return found;
}

function impliedIn(sentence: string): StatedRequirement[] {
  for (const pattern of DROPPED) {
    const [phrase, dropped] = pattern.exec(sentence) ?? [];
    if (!phrase || !dropped) continue;
    const [clause = ''] = dropped.split(
      / (?:since|as|because|due|which|in|on|from|but|and (?:add|requir)\w*) |[(;]/,
      1,
    );
    return Array.from(clause.matchAll(DROPPED_VERSIONS)).flatMap(({ groups = {} }) => {
      const { name: written = '', below, versions = '' } = groups;
      const newest =
        versions
          .match(/\d[\d.]*\d|\d/g)
          ?.sort(compareVersions)
          .at(-1) ?? '';
      const name = nameOf(written, newest);
      const words = phrase.slice(
        0,
        phrase.endsWith(dropped) ? phrase.length - dropped.length + clause.length : undefined,
      );
      if (!name || (!PLATFORMS.test(name) && (!below || below === '<='))) return [];
      const minimum = below && below !== '<=' ? newest : versionAfter(name, newest);
      return [{ name, minimum, phrase: words.replace(/^[-:] |[ .,]$/g, '') }];
    });
  }
  return [];
}

function nameOf(written: string, version: string): string | undefined {
  const name = written.replace(/ collection$/, '');
  // "Ansible 2.15" is ansible-core. "Ansible 9" is the package of collections.
  if (name === 'ansible' && version.startsWith('2.')) return 'ansible-core';
  return NOT_A_NAME.test(name) ? undefined : (ALIASES.get(name) ?? name);
}

function versionAfter(name: string, version: string): string {
  const [major = 0, minor] = releaseNumbers(version);
  const endsMajor =
    minor === undefined || (name === 'python' && major === 2 && minor === 7) || (name === 'node' && major > 0);
  return endsMajor ? String(major + 1) : `${major}.${minor + 1}`;
}
