/** What concerns every user: a raised minimum, or a change to the package as a whole. */

import { isRisky } from '../../../parsers/kinds.ts';
import { isLoss, type Change, type Upgrade } from '../change.ts';
import type { Claim } from '../reading/claims.ts';
import type { OriginalFinder } from './duplicates.ts';
import { evidenceOf, isOldIssue, type Note } from './notes.ts';
import type { Vocabulary } from './vocabulary.ts';

const HOW_TO_UPGRADE = /downgrade|version configuration|upgrade (?:topics|guide|from)|^(?:what|why|how|when)\b|:$/i;

export function generalChanges(
  note: Note,
  claims: Claim[],
  upgrade: Upgrade,
  vocabulary: Vocabulary,
  originalOf: OriginalFinder,
): Change[] {
  const { entry } = note;
  const { requirements } = entry;
  if (isOldIssue(note, upgrade) || !(requirements || isChangeForAll(note, claims))) return [];
  // A topic joins the entry that it repeats. Where that entry names its subjects, the topic is not for everyone either.
  const original = requirements ? note : originalOf(note);
  if (original !== note && !vocabulary.audienceOf(original, undefined).everyone) return [];
  const gone = claims
    .slice(0, 1)
    .flatMap(({ action, options }) => (isLoss(action) ? options.map(({ path }) => `all ${path}`) : []));
  const change: Change = {
    action: 'other',
    keys: [...gone, entry.id, original.entry.id],
    ...(isRisky(entry.kind) ? { kind: entry.kind } : { kind: entry.hints[0] ?? 'breaking', guessed: true }),
    text: entry.title ?? entry.text,
    evidence: evidenceOf(note, upgrade.history),
  };
  const isAnnouncement = entry.kind === 'deprecated' && note.type === 'entry';
  return requirements && !isAnnouncement ? requirements.map((minimum) => ({ ...change, minimum })) : [change];
}

function isChangeForAll({ type, entry, section = '' }: Note, [first]: Claim[]): boolean {
  const { title, kind, form, group = section } = entry;
  if (isRisky(kind)) return true;
  // Among a release's fixes, features and summaries, a guess at what concerns everyone is mostly wrong.
  if (kind === 'fixed' || kind === 'added' || (form === 'prose' && kind === 'note')) return false;
  if (type === 'entry') return true;
  // A guide also explains how to pin a version, or how to go back. A topic's own sub-topics only go into detail.
  if (title === undefined || HOW_TO_UPGRADE.test(title) || group !== section) return false;
  const titleSaysSo = first?.text.replaceAll('`', '') === title || /\b(?:changes|retirement)\b/i.test(title);
  return (
    /^provider\b/i.test(title) ||
    /^provider$/i.test(group) ||
    (titleSaysSo && !/^(?:additional|variable|summary)/i.test(title))
  );
}
