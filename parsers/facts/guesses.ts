import type { Entry, Guess, Kind } from '../model.ts';
import { HINT_RULES } from './hint-rules.ts';
import { asWritten, hasCue, type Sentence } from './sentences.ts';

/** A long topic is about many things, so only its opening can take a hint back. */
const NEARBY = 2000;

export function guessesIn(sentence: Sentence, entry: Entry): Guess[] {
  const guesses: Guess[] = [];
  for (const rule of HINT_RULES) {
    if (!hasCue(sentence, rule.cues) || !isWorthTelling(rule, entry)) continue;
    const phrase = rule.patterns.find((pattern) => pattern.test(sentence.lower))?.exec(sentence.lower)?.[0];
    if (!phrase || rule.unless?.test(sentence.lower) || rule.unlessAnywhere?.test(entry.text.slice(0, NEARBY)))
      continue;
    const { kind, reason } = rule;
    guesses.push({ kind, reason, phrase: asWritten(phrase.replace(/^[([] ?|[. ]$/g, ''), sentence) });
  }
  return guesses;
}

/** Keeps the first guess of each reason. Those that go beyond the declared kind give the hints. */
export function addGuesses(entry: Entry, found: Guess[]): void {
  for (const guess of found) {
    entry.guesses ??= [];
    if (entry.guesses.some(({ reason }) => reason === guess.reason)) continue;
    entry.guesses.push(guess);
    if (!isDeclared(guess.kind, entry) && !entry.hints.includes(guess.kind)) entry.hints.push(guess.kind);
  }
}

/** A rename, a default or a requirement says how an entry breaks, even where its author has said that it does. */
function isWorthTelling({ kind, reason }: Omit<Guess, 'phrase'>, entry: Entry): boolean {
  return !isDeclared(kind, entry) || (kind === 'breaking' && reason !== 'breaking');
}

/** A removal is breaking by nature, and mentions the deprecation that led to it. */
function isDeclared(guessed: Kind, { kind }: Entry): boolean {
  return guessed === kind || (kind === 'removed' && guessed !== 'security');
}
