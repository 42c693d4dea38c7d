import { cuesIn } from '../changelog/fingerprint.ts';
import { wholeSource } from '../changelog/markup.ts';
import type { Entry, Requirement } from '../model.ts';
import type { Cues } from './cues.ts';
import { addGuess, addGuessesIn, mayHint } from './guesses.ts';
import { mayAnnounceRemoval, removalIn } from './removals.ts';
import { highestRequirements, mayRequire, requirementsIn } from './requirements.ts';
import { asWritten, sentencesOf } from './sentences.ts';
import { subjectReader } from './subjects.ts';

/** Entries about a project's own upkeep, whose wording says nothing of an upgrade. */
const UPKEEP =
  /^(?:(?:unit |integration |sanity )?tests?|testing|ci|docs?|documentation|chore|style|readme)(?:\([\w ,-]{0,40}\))?(?::| -) /i;

/**
 * Fills in what the wording of a document's entries tells: subjects, hints, an announced removal and minimum
 * requirements. `cues` are those of each entry's text, and `provider` is `terraformProviderOf` the document.
 */
export function addFacts(entries: readonly Entry[], cues: readonly Cues[], provider: string | undefined): void {
  const subjectsOf = subjectReader(provider);
  entries.forEach((entry, index) => {
    const subjects = subjectsOf(entry, wholeSource(entry), cues[index] ?? 0);
    if (!subjects) return;
    entry.subjects = subjects.names;
    entry.subjectType ??= subjects.type;
  });
  entries.forEach((entry, index) => {
    const own = cues[index] ?? 0;
    if (entry.form !== 'plugin' && isTelling(entry, entry.text, own) && !UPKEEP.test(entry.text))
      readWording(entry, own);
  });
}

function isTelling(entry: Entry, text: string, cues: Cues): boolean {
  return mayAnnounceRemoval(cues) || mayHint(entry, cues) || mayRequire(text, cues);
}

function readWording(entry: Entry, allCues: Cues): void {
  let requirements: Requirement[] = [];
  const sentences = sentencesOf(entry);
  for (const written of sentences) {
    const cues = sentences.length === 1 ? allCues : cuesIn(written);
    if (sentences.length > 1 && !isTelling(entry, written, cues)) continue;
    // İ is the one letter that grows in lower case.
    const sentence = { written, lower: written.replaceAll('İ', 'I').toLowerCase(), cues };
    const removal = !entry.removal && mayAnnounceRemoval(cues) && removalIn(sentence.lower);
    if (removal) entry.removal = removal;
    const stated = mayRequire(written, cues) ? requirementsIn(sentence.lower) : [];
    if (stated[0]) {
      requirements = requirements.concat(stated);
      addGuess(entry, { kind: 'breaking', reason: 'requirement', phrase: asWritten(stated[0].phrase, sentence) });
    } else {
      addGuessesIn(sentence, entry);
    }
  }
  if (requirements.length > 0) entry.requirements = highestRequirements(requirements);
}
