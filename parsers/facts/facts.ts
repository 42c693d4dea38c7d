import type { Entry, Guess, Requirement } from '../model.ts';
import { addGuesses, guessesIn } from './guesses.ts';
import { advisoryLinks, trackerLinks } from './links.ts';
import { REMOVAL_CUES, removalIn } from './removals.ts';
import { highestRequirements, REQUIREMENT_CUES, requirementsIn } from './requirements.ts';
import { asWritten, cuedSentences, hasAnyCue, hasCue } from './sentences.ts';
import { subjectsOf } from './subjects.ts';

/** Entries about a project's own upkeep, whose wording says nothing of an upgrade. */
const UPKEEP =
  /^(?:(?:unit |integration |sanity )?tests?|testing|ci|docs?|documentation|chore|style|readme)(?:\([\w ,-]{0,40}\))?(?::| -) /i;

/**
 * Fills in what an entry's wording tells: subjects, links, hints, an announced removal and minimum requirements.
 * `source` is its raw markup, and `provider` is `terraformProviderOf` its document. Subjects already set are kept.
 */
export function addFacts(entry: Entry, source: string, provider?: string): void {
  const subjects = entry.subjects.length === 0 && subjectsOf(entry, source, provider);
  if (subjects) {
    entry.subjects = subjects.names;
    if (subjects.type) entry.subjectType ??= subjects.type;
  }
  const links = trackerLinks(source);
  if (links) entry.links = links;
  if (!hasAnyCue(entry.text)) return;

  const advisories = advisoryLinks(entry.text);
  if (advisories) entry.links = [...(links ?? []), ...advisories];
  if (entry.form !== 'plugin' && !UPKEEP.test(entry.text)) readWording(entry);
}

function readWording(entry: Entry): void {
  const guesses: Guess[] = [];
  let requirements: Requirement[] = [];
  for (const sentence of cuedSentences(entry)) {
    const removal = !entry.removal && hasCue(sentence, REMOVAL_CUES) && removalIn(sentence.lower);
    if (removal) entry.removal = removal;
    const stated = hasCue(sentence, REQUIREMENT_CUES) ? requirementsIn(sentence.lower) : [];
    if (stated[0]) {
      requirements = requirements.concat(stated);
      guesses.push({ kind: 'breaking', reason: 'requirement', phrase: asWritten(stated[0].phrase, sentence) });
    } else {
      guesses.push(...guessesIn(sentence, entry));
    }
  }
  if (requirements.length > 0) entry.requirements = highestRequirements(requirements);
  addGuesses(entry, guesses);
}
