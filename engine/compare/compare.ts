/** Two guides, or two revisions of a changelog, entry by entry. */

import { UNRELEASED } from '../../parsers/model.ts';
import { checkpoint, type Task } from '../task.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { Item } from '../views/item.ts';
import { bestPairs, rewordingFinder, type Pairing } from './rewording.ts';
import { wordDiff } from './word-diff.ts';

/** An item while it is being compared. */
interface Side {
  item: Item;
  text: string;
  group: string | undefined;
  /** Its match on the other side. */
  match?: Side;
}

const ITEMS_PER_STEP = 250;

/** Every entry of `newer` in its order, as new, reworded or repeated; then the entries of `older` that were dropped. */
export async function compareItems(older: Item[], newer: Item[], task: Task): Promise<Item[]> {
  const olds = older.map(toSide);
  const news = newer.map(toSide);
  const newVersions = new Set(newer.map(({ version }) => version));
  // As with the guide to an earlier release. An entry of a version that both sides have belongs in that version.
  const mayBeAnywhere = ({ item }: Side): boolean => item.version === UNRELEASED || !newVersions.has(item.version);

  // An entry that stays in its version is matched first, so that the same words in a later version count as new.
  matchEqual(olds, news, (side) => `${side.item.version}\n${wordsKey(side)}`);
  matchRepeats(unmatched(olds).filter(mayBeAnywhere), unmatched(news));
  matchEqual(unmatched(olds), unmatched(news), wordsKey);
  const mayPair = (old: Side, side: Side): boolean =>
    isRole(old) === isRole(side) && (old.item.version === side.item.version || mayBeAnywhere(old));
  await matchReworded(olds, news, mayPair, task);

  return [...news.map(withStatus), ...unmatched(olds).map(({ item }): Item => ({ ...item, status: 'dropped' }))];
}

function toSide(item: Item): Side {
  return { item, text: item.entry.text, group: item.entry.group };
}

function withStatus({ item, text, match }: Side): Item {
  if (!match) return { ...item, status: 'new' };
  if (match.text === text) return { ...item, status: 'repeated' };
  return { ...item, status: 'reworded', oldText: match.text, wordDiff: () => wordDiff(match.text, text) };
}

function wordsKey(side: Side): string {
  return [side.group, isRole(side), side.text].join('\n');
}

/** A new role and a new module are announced in the same words, under different headings. */
function isRole({ item }: Side): boolean {
  return item.entry.subjectType === 'role';
}

function unmatched(sides: Side[]): Side[] {
  return sides.filter(({ match }) => !match);
}

function join(old: Side, side: Side): void {
  old.match = side;
  side.match = old;
}

/** One to one, in order. */
function matchEqual(olds: Side[], news: Side[], keyOf: (side: Side) => string): void {
  const waiting = groupBy(olds.toReversed(), (old) => [keyOf(old)]);
  for (const side of news) {
    const old = waiting.get(keyOf(side))?.pop();
    if (old) join(old, side);
  }
}

/** What both sides say is neither new nor dropped, however often each says it. */
function matchRepeats(olds: Side[], news: Side[]): void {
  for (const [sides, others] of [[olds, news] as const, [news, olds] as const]) {
    const byKey = new Map(others.map((other) => [wordsKey(other), other]));
    for (const side of sides) side.match = byKey.get(wordsKey(side));
  }
}

async function matchReworded(
  olds: Side[],
  news: Side[],
  mayPair: (old: Side, side: Side) => boolean,
  task: Task,
): Promise<void> {
  const [oldsLeft, newsLeft] = [unmatched(olds), unmatched(news)];
  if (oldsLeft.length === 0 || newsLeft.length === 0) return;
  const message = 'Comparing entries';
  await checkpoint(task, { message });
  const texts = [...olds, ...news].map(({ text }) => text);
  const find = rewordingFinder(oldsLeft, texts, mayPair);
  const pairings: Pairing<Side, Side>[][] = [];
  for (const [done, side] of newsLeft.entries()) {
    if (done % ITEMS_PER_STEP === 0) await checkpoint(task, { message, done, total: newsLeft.length });
    pairings.push(find(side));
  }
  for (const [side, old] of bestPairs(pairings.flat())) join(old, side);
}
