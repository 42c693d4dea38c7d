import { wholeSource } from '../changelog/markup.ts';
import type { Entry, Requirement } from '../model.ts';
import { addGuess, addGuessesIn } from './guesses.ts';
import { KEYWORDS, keywordsIn, type Keywords } from './keywords.ts';
import { removalIn } from './removals.ts';
import { highestRequirements, requirementsIn } from './requirements.ts';
import { asWritten, sentencesOf } from './sentences.ts';
import { subjectReader } from './subjects.ts';

/** Entries about a project's own maintenance, whose wording says nothing of an upgrade. */
const MAINTENANCE =
  /^(?:(?:unit |integration |sanity )?tests?|testing|ci|docs?|documentation|chore|style|readme)(?:\([\w ,-]{0,40}\))?(?::| -) /i;

/**
 * For the entries of one document: fills in an entry's subjects, hints, announced removal and minimum requirements.
 * `provider` is `terraformProviderOf` the document.
 */
export function factReader(provider: string | undefined): (entry: Entry, keywords?: Keywords) => void {
  const subjectsOf = subjectReader(provider);
  return (entry, keywords = keywordsIn(entry.text)) => {
    const subjects = subjectsOf(entry, wholeSource(entry), keywords);
    if (subjects) entry.subjects = subjects.names;
    if (subjects?.type) entry.subjectType ??= subjects.type;
    const wording = keywords & ~KEYWORDS.pluginType;
    if (wording && entry.form !== 'plugin' && !MAINTENANCE.test(entry.text)) readWording(entry, wording);
  };
}

function readWording(entry: Entry, inEntry: Keywords): void {
  let requirements: Requirement[] = [];
  const sentences = sentencesOf(entry);
  for (const sentence of sentences) {
    const keywords = sentences.length > 1 ? keywordsIn(sentence.lower) : inEntry;
    if (!keywords) continue;
    const removal = keywords & KEYWORDS.futureRemoval && !entry.removal && removalIn(sentence.lower);
    if (removal) entry.removal = removal;
    const stated = keywords & KEYWORDS.requirement ? requirementsIn(sentence.lower) : [];
    if (stated[0]) {
      requirements = requirements.concat(stated);
      addGuess(entry, { kind: 'breaking', reason: 'requirement', phrase: asWritten(stated[0].phrase, sentence) });
    } else {
      addGuessesIn(sentence, keywords, entry);
    }
  }
  if (requirements.length > 0) entry.requirements = highestRequirements(requirements);
}
