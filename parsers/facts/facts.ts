import { wholeSource } from '../changelog/markup.ts';
import type { Entry, Requirement } from '../model.ts';
import { addGuess, addGuessesIn } from './guesses.ts';
import { HINT_RULES } from './hint-rules.ts';
import { FUTURE_REMOVAL_KEYWORDS, removalIn } from './removals.ts';
import { highestRequirements, mayRequire, REQUIREMENT_KEYWORDS, requirementsIn } from './requirements.ts';
import { asWritten, sentencesOf } from './sentences.ts';
import { subjectReader } from './subjects.ts';

/** Entries about a project's own maintenance, whose wording says nothing of an upgrade. */
const MAINTENANCE =
  /^(?:(?:unit |integration |sanity )?tests?|testing|ci|docs?|documentation|chore|style|readme)(?:\([\w ,-]{0,40}\))?(?::| -) /i;

/** Most entries have no keyword of any rule, and need not be cut into sentences. Each keyword starts a word. */
const KEYWORDS = [FUTURE_REMOVAL_KEYWORDS, REQUIREMENT_KEYWORDS, ...HINT_RULES.map(({ keywords }) => keywords)];
const ANY_KEYWORD = new RegExp(`\\b(?:${KEYWORDS.map(({ source }) => source).join('|')})`, 'i');

/**
 * For the entries of one document: fills in an entry's subjects, hints, announced removal and minimum requirements.
 * `provider` is `terraformProviderOf` the document.
 */
export function factReader(provider: string | undefined): (entry: Entry) => void {
  const subjectsOf = subjectReader(provider);
  return (entry) => {
    const subjects = subjectsOf(entry, wholeSource(entry));
    if (subjects) entry.subjects = subjects.names;
    if (subjects?.type) entry.subjectType ??= subjects.type;
    if (entry.form !== 'plugin' && ANY_KEYWORD.test(entry.text) && !MAINTENANCE.test(entry.text)) readWording(entry);
  };
}

function readWording(entry: Entry): void {
  let requirements: Requirement[] = [];
  const sentences = sentencesOf(entry);
  for (const sentence of sentences) {
    if (sentences.length > 1 && !ANY_KEYWORD.test(sentence.lower)) continue;
    const removal = !entry.removal && removalIn(sentence.lower);
    if (removal) entry.removal = removal;
    const stated = mayRequire(sentence.lower) ? requirementsIn(sentence.lower) : [];
    if (stated[0]) {
      requirements = requirements.concat(stated);
      addGuess(entry, { kind: 'breaking', reason: 'requirement', phrase: asWritten(stated[0].phrase, sentence) });
    } else {
      addGuessesIn(sentence, entry);
    }
  }
  if (requirements.length > 0) entry.requirements = highestRequirements(requirements);
}
