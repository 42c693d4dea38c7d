import type { Entry, Guess, Kind } from '../model.ts';
import { HINT_RULES } from './hint-rules.ts';
import { advisoryLinks, trackerLinks } from './links.ts';
import { removalIn } from './removals.ts';
import { highestRequirements, requirementsIn, type StatedRequirement } from './requirements.ts';
import { subjectsOf } from './subjects.ts';

const REQUIREMENT_CUE = /requir|minim|min\.? |lowest|oldest|msrv|drop|remov|no longer|needs/;
const REMOVAL_CUE = /remov|will /;
/** Most entries have none of these, and cost no more than this one test. */
const ANY_CUE = new RegExp(
  [
    ...new Set(
      [REQUIREMENT_CUE, REMOVAL_CUE, ...HINT_RULES.map(({ cue }) => cue)].flatMap(({ source }) => source.split('|')),
    ),
  ].join('|'),
  'i',
);

/** Nested items are joined with no full stop, so a verb with a capital starts a sentence too. */
const SENTENCE_END =
  / (?:(?<=[.!?] )(?<!\b(?:e\.g|i\.e|etc|vs)\. )|(?<![-:\]] )(?=(?:Require|Remove|Drop|Rename|Deprecate|Change|Add|Fix)[ds]? ))/;
/** Entries about a project's own upkeep, whose wording says nothing of an upgrade. */
const UPKEEP =
  /^(?:(?:unit |integration |sanity )?tests?|testing|ci|docs?|documentation|chore|style|readme)(?:\([^)]{0,40}\))?(?::| -) /i;
/** Wording is read this far into an entry: further than any real topic of a guide goes. */
const MOST_CHARACTERS = 20_000;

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
  if (ANY_CUE.test(entry.text)) readWording(entry);
}

function readWording(entry: Entry): void {
  const advisories = advisoryLinks(entry.text);
  if (advisories.length > 0) entry.links = [...(entry.links ?? []), ...advisories];
  if (entry.form === 'plugin' || UPKEEP.test(entry.text)) return;

  const guesses: Guess[] = [];
  let requirements: StatedRequirement[] = [];
  for (const sentence of sentencesOf(entry)) {
    const lower = sentence.toLowerCase();
    const removal = !entry.removal && REMOVAL_CUE.test(lower) && removalIn(sentence);
    if (removal) entry.removal = removal;
    const stated = REQUIREMENT_CUE.test(lower) ? requirementsIn(sentence) : [];
    if (stated[0]) {
      requirements = requirements.concat(stated);
      guesses.push({ kind: 'breaking', reason: 'requirement', phrase: stated[0].phrase });
    } else {
      guesses.push(...guessesIn(sentence, lower, entry.text));
    }
  }
  if (requirements.length > 0) entry.requirements = highestRequirements(requirements);
  addGuesses(entry, guesses);
}

/** A topic's heading has no full stop to part it from the body. */
function sentencesOf({ text, title = '' }: Entry): string[] {
  const sentences = text.slice(title.length, MOST_CHARACTERS).trimStart().split(SENTENCE_END);
  return title ? [title.slice(0, MOST_CHARACTERS), ...sentences] : sentences;
}

function guessesIn(sentence: string, lower: string, text: string): Guess[] {
  const guesses: Guess[] = [];
  for (const { reason, kind, cue, patterns, unless, unlessAnywhere } of HINT_RULES) {
    if (!cue.test(lower)) continue;
    for (const pattern of patterns) {
      const phrase = pattern.exec(sentence)?.[0];
      if (!phrase) continue;
      if (!unless?.test(sentence) && !unlessAnywhere?.test(text))
        guesses.push({ kind, reason, phrase: phrase.replace(/^[([] ?|[. ]$/g, '') });
      break;
    }
  }
  return guesses;
}

/** Keeps the first guess of each reason. One that only repeats what the author declared gives no hint. */
function addGuesses(entry: Entry, found: Guess[]): void {
  const guesses: Guess[] = [];
  for (const guess of found) {
    const isNews = !isDeclared(guess.kind, entry.kind);
    // These say how an entry breaks, which its kind does not.
    const isDetail = guess.kind === 'breaking' && guess.reason !== 'breaking';
    if ((!isNews && !isDetail) || guesses.some(({ reason }) => reason === guess.reason)) continue;
    guesses.push(guess);
    if (isNews && !entry.hints.includes(guess.kind)) entry.hints.push(guess.kind);
  }
  if (guesses.length > 0) entry.guesses = guesses;
}

/** A removal is breaking by nature, and mentions the deprecation that led to it. */
function isDeclared(guessed: Kind, declared: Kind): boolean {
  return guessed === declared || (declared === 'removed' && guessed !== 'security');
}
