/** Minimum versions of other software, as sentences state them or imply them by dropping older ones. */

import type { Requirement } from '../model.ts';
import { compareVersions } from '../version-order.ts';
import { impliedIn } from './dropped-versions.ts';
import {
  CONTROLLER_PYTHON,
  NAME,
  nameOf,
  NUMBER,
  PLATFORMS,
  TARGET_PYTHON,
  type StatedRequirement,
} from './software.ts';

const VERSION = String.raw`["']?(?:>=? ?)?v?(?<version>${NUMBER})(?:\.x)?(?![\w-]|\.\d)`;
const GAP = String.raw`(?: versions?(?: of)?)?(?: |(?=>))`;
const OR_LATER = String.raw`(?:\+| (?:or|and) (?:later|newer|higher|greater|above|up))`;
const MINIMUM = String.raw`\b(?:minimum|minimal|oldest)(?: (?:required|supported|compatible))*`;
const RAISE = String.raw`\b(?:bump|rais|increas|updat|upgrad|chang|set)\w{0,4}(?: the)?`;
const BECOMES = String.raw`(?: [\w.,>=-]{1,30}){0,8}? (?:to|is(?: now)?|now|as|at)(?: be| at least)?(?: [a-z][\w-]{0,20})?? ?`;

const STATEMENTS = [
  // The collection now requires Python 3.9
  String.raw`(?:(?:\bnow |[-:] |\b(?:collection|provider|project|release|version|package|library|module|\d)s? )requires?|(?:^|\band )require|^requires(?= (?:ansible|python|terraform))|\b(?:collection|now|only) supports(?= \S+ ?>))(?: at least| a minimum(?: of)?| minimum)?(?: the)? ${NAME}${GAP}${VERSION}`,
  // Python 3.9 or later is required
  String.raw`(?<![\w./@-])${NAME}${GAP}${VERSION}${OR_LATER}? (?:(?:is|are) (?:now )?(?:required|(?:the )?(?:new )?minimum)|(?:as )?the minimum)`,
  // The minimum version of Python is now 3.9
  String.raw`${MINIMUM} (?:versions?|requirements?) (?:of|for) (?:the )?${NAME}(?= )${BECOMES}${VERSION}`,
  // The minimum Python version is now 3.9
  String.raw`${MINIMUM} ${NAME}(?= )${BECOMES}${VERSION}`,
  // The minimum version is now Python 3.9
  String.raw`${MINIMUM} (?:version|requirement)${BECOMES}(?<= )${NAME}${GAP}${VERSION}`,
  // Bump the Python requirement to 3.9
  String.raw`${RAISE} ${NAME}(?: [a-z]+){0,2}? (?:minimum|requirement)${BECOMES}${VERSION}`,
  // Bump required Python version to 3.9
  String.raw`${RAISE} required ${NAME}(?= )${BECOMES}${VERSION}`,
  // Set requires_ansible to ">=2.16"
  String.raw`\b(?<name>requires_ansible|msrv)\b["')]?(?::? ?|${BECOMES})${VERSION}`,
].map((source) => new RegExp(source, 'g'));

/** What follows the first requirement of a list: ", Jinja2>=3.1 and click 8.0+". */
const LISTED = new RegExp(String.raw`${OR_LATER}?(?:,| and|, and) ${NAME}${GAP}${VERSION}`, 'y');

const ANY_VERSION = /\d\.\d|[a-z][ @]v?\d/i;

/** Plans, conditions, the needs of a new feature, and what only the project's own tests need. */
const NOT_IN_FORCE =
  /\b(?:will|would|may|if|when|unless|not|deprecat\w+|tests?|testing|ci|enabling|new (?:option|param|feature)\w*)\b|\((?:requires|needs) /;

const ON_CONTROLLER = /\bcontrol(?:ler| nodes?| machines?| hosts?)\b/;
const ON_TARGETS = /\b(?:targets?|remote|managed (?:node|host)s?)\b/;

/** Takes a sentence in lower case. */
export function requirementsIn(sentence: string): StatedRequirement[] {
  if (!ANY_VERSION.test(sentence)) return [];
  // These tests spare compiling patterns that cannot match, which would show in the start-up time.
  const stated = /require|minim|oldest|msrv|supports \S+ ?>/.test(sentence) ? statedIn(sentence) : [];
  const implied = /drop|support|compatib|works with/.test(sentence) ? impliedIn(sentence) : [];
  return [...stated, ...implied]
    .filter(({ phrase }) => isInForce(phrase, sentence))
    .flatMap((found) => (found.name === 'python' ? withPythonScope(found, sentence) : [found]));
}

/** The Pythons that a text in lower case speaks of: the controller's, the targets', both or neither. */
export function pythonScopesIn(text: string): string[] {
  return [...(ON_CONTROLLER.test(text) ? [CONTROLLER_PYTHON] : []), ...(ON_TARGETS.test(text) ? [TARGET_PYTHON] : [])];
}

/** Where a sentence speaks of both the controller and the targets, the clause with the version must say which. */
function withPythonScope(found: StatedRequirement, sentence: string): StatedRequirement[] {
  const names = pythonScopesIn(sentence);
  if (names.length < 2) return [{ ...found, name: names[0] ?? found.name }];
  const clauses = sentence.split(/; |,? (?:and|but|while) /).filter((clause) => /\d\.\d/.test(clause));
  if (clauses.length === 1) return [found];
  const own = clauses.find((clause) => clause.includes(found.minimum)) ?? clauses[0];
  const [name, other] = pythonScopesIn(own ?? '');
  return name && !other ? [{ ...found, name }] : [];
}

function isInForce(phrase: string, sentence: string): boolean {
  const start = sentence.indexOf(phrase);
  const clause = sentence
    .slice(Math.max(0, start - 200), start)
    .split(/; |, (?:and|but|so) /)
    .at(-1);
  // "The oldest version to support Python 3.12" is about another package.
  return !NOT_IN_FORCE.test(clause + phrase) && !phrase.includes(' to support ');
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
