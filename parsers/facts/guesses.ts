import type { Entry, Guess, Kind } from '../model.ts';
import { HINT_RULES, type HintRule } from './hint-rules.ts';
import type { Keywords } from './keywords.ts';
import { asWritten, type Sentence } from './sentences.ts';

/** A long topic is about many things, so only its opening can take a hint back. */
const NEARBY = 2000;

export function addGuessesIn(sentence: Sentence, keywords: Keywords, entry: Entry): void {
  for (const rule of HINT_RULES) {
    if (!(rule.keywords & keywords) || !addsToKind(rule, entry)) continue;
    const phrase = rule.patterns.find((pattern) => pattern.test(sentence.lower))?.exec(sentence.lower)?.[0];
    if (!phrase || rule.unless?.test(sentence.lower) || rule.unlessAnywhere?.test(entry.text.slice(0, NEARBY)))
      continue;
    const { kind, reason } = rule;
    addGuess(entry, { kind, reason, phrase: asWritten(phrase.replace(/^[([] ?|[. ]$/g, ''), sentence) });
  }
}

/** Keeps the first guess of each reason. Those that go beyond the declared kind give the hints. */
export function addGuess(entry: Entry, guess: Guess): void {
  if (entry.guesses?.some(({ reason }) => reason === guess.reason)) return;
  entry.guesses = [...(entry.guesses ?? []), guess];
  if (!isDeclared(guess.kind, entry) && !entry.hints.includes(guess.kind)) entry.hints = [...entry.hints, guess.kind];
}

/** A rename, a default or a requirement says how an entry breaks, even where its author has said that it does. */
function addsToKind({ kind, reason }: HintRule, entry: Entry): boolean {
  return !isDeclared(kind, entry) || (kind === 'breaking' && reason !== 'breaking');
}

/** A removal is breaking by nature, and mentions the deprecation that led to it. */
function isDeclared(guessed: Kind, { kind }: Entry): boolean {
  return guessed === kind || (kind === 'removed' && guessed !== 'security');
}
