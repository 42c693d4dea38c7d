/** The changes that a package's entries and guides tell of. */

import { isRisky } from '../../../parsers/kinds.ts';
import type { Kind } from '../../../parsers/model.ts';
import { rememberingLast } from '../../../parsers/remember.ts';
import type { Replacement } from '../../api.ts';
import { checkpoint } from '../../task.ts';
import { entryMarkup } from '../../views/entry-markup.ts';
import {
  isLoss,
  type Action,
  type Change,
  type CurrentUse,
  type EvidenceProvider,
  type Subject,
  type Upgrade,
} from '../change.ts';
import { optionKeys } from '../match/match.ts';
import { NO_OPTIONS, patternOf, type Claim } from '../reading/claims.ts';
import { statementsOf } from '../reading/statements.ts';
import { announcement, isPast, stillApplies, optionDoubt, subjectDoubt } from './doubts.ts';
import { originalFinder, type OriginalFinder } from './duplicates.ts';
import { generalChanges } from './general.ts';
import { claimsIn, evidenceOf, notesOf, type Note } from './notes.ts';
import type { Reading } from './restored.ts';
import type { Vocabulary } from './vocabulary.ts';

/** A topic with more claims than this is a list of changes, not one change explained. */
const SHORT_TOPIC = 3;

export function notesEvidence(vocabularyOf: (upgrade: Upgrade) => Vocabulary | Promise<Vocabulary>): EvidenceProvider {
  return async (upgrade) => {
    const vocabulary = await vocabularyOf(upgrade);
    const notes = notesOf(upgrade);
    const originalOf = originalFinder(notes);
    const changes: Change[] = [];
    for (const note of notes.filter(vocabulary.mayConcern)) {
      await checkpoint(upgrade.task);
      const claims = claimsIn(note, upgrade.history, vocabulary.readerFor(note));
      const reached = new Set<Subject>();
      for (const [index, claim] of claims.entries()) {
        for (const target of vocabulary.audienceOf(note, claim).targets) {
          if (target.closeness !== 'wide') reached.add(target.subject);
          changes.push(
            changeOf({ ...target, note, claim, upgrade, vocabulary }, index, isList(note, claims), originalOf),
          );
        }
      }
      // However its sentences are read, a declared entry is still about the subjects that it is filed under.
      const isKept = isDeclared(note) || (claims.length === 0 && hasProse(note, upgrade));
      for (const target of isKept ? vocabulary.audienceOf(note, undefined).targets : []) {
        if (reached.has(target.subject)) continue;
        const change = changeOf({ ...target, note, claim: undefined, upgrade, vocabulary }, 0, false, originalOf);
        const types = new Set(claims.map((claim) => vocabulary.audienceOf(note, claim).type));
        const isOther = types.size > 0 && !types.has(undefined) && !types.has(target.subject.type);
        changes.push(
          isOther ? { ...change, ruledOut: 'It is about another type of thing with the same name.' } : change,
        );
      }
      if (!note.earlier && vocabulary.audienceOf(note, claims[0]).everyone)
        changes.push(...generalChanges(note, claims, upgrade, vocabulary, originalOf));
    }
    return { changes };
  };
}

function isDeclared({ type, earlier, entry }: Note): boolean {
  return type === 'entry' && !earlier && isRisky(entry.kind);
}

/** A guide's heading or label with nothing below it, or only code, says nothing. */
function hasProse({ entry, file, type }: Note, { history }: Upgrade): boolean {
  if (type !== 'guide' && entry.form !== 'topic') return true;
  return statementsOf(entryMarkup(history, file, entry)).some(({ text }) => !text.endsWith(':'));
}

/** A release's opening words only point to the entries that follow. */
function isSummary({ type, entry: { form, kind } }: Note): boolean {
  return type === 'entry' && form === 'prose' && kind === 'note';
}

function isList({ entry }: Note, claims: Claim[]): boolean {
  return entry.form === 'topic' && claims.length > SHORT_TOPIC && claims[0]?.text.replaceAll('`', '') !== entry.title;
}

/** A topic's own sub-topics are examples and details, which count only where an option matches. */
function isDetail({ entry: { form, group, subjects, title }, section }: Note): boolean {
  return (
    form === 'topic' && group !== undefined && group !== section && !subjects.some((name) => title?.endsWith(name))
  );
}

function changeOf(reading: Reading, index: number, inList: boolean, originalOf: OriginalFinder): Change {
  const { note, claim, subject, closeness, written = subject.name, upgrade, vocabulary } = reading;
  const { entry } = note;
  const isTopic = entry.form === 'topic';
  const key = `${subject.key} ${entry.id}`;
  const callsIt = `The note calls it ${written}.`;
  const change = {
    subject,
    uses: usesReached(reading),
    announced: announcement(reading),
    onlyIfSure: note.earlier && claim?.action !== 'deprecated' && claim?.action !== 'default',
    accountFor: isDeclared(note) && closeness !== 'wide',
    action: actionOf(claim),
    // An entry holds one break. A topic may hold many.
    keys: [isTopic ? `${key} ${index}` : key],
    ...kindOf(note, claim),
    text: isTopic ? (claim?.text.replaceAll('`', '') ?? entry.text) : entry.text,
    replacements: claim && replacementsIn(claim),
    evidence: evidenceOf(note, upgrade.history),
  };
  const age = note.earlier && `The note is from ${note.version}, before this range.`;
  if (claim?.whole && closeness !== 'wide') {
    return {
      ...change,
      gone: claim.action === 'removed' && !vocabulary.isPresent?.(subject),
      remark: [written !== subject.name && callsIt, age].filter(Boolean).join(' '),
      doubt: () => subjectDoubt(reading),
    };
  }

  const pattern = { ...(claim ? patternOf(claim) : NO_OPTIONS), wide: closeness === 'wide' };
  const isReported =
    !note.earlier &&
    closeness !== 'wide' &&
    !isDetail(note) &&
    !(isSummary(note) && entry.subjects.length === 0) &&
    !(note.type === 'guide' && change.text.endsWith(':'));
  const unmatched = (): Change['unmatched'] => {
    if (inList) return { keys: [key], text: `${entry.title}: other changes` };
    const keys = pattern.options.flatMap(({ path }) => optionKeys(subject, path, change).slice(0, 1));
    // With no option to go by, only the wording ties a note to another.
    return { keys: keys.length > 0 ? [...keys, key] : [key, `${subject.key} ${originalOf(note).entry.id}`] };
  };
  return {
    ...change,
    pattern: vocabulary.adapt?.(pattern, subject) ?? pattern,
    remark: [closeness === 'near' && callsIt, age].filter(Boolean).join(' '),
    doubt: (path = '') => optionDoubt(reading, path),
    unmatched: isReported ? unmatched() : undefined,
  };
}

/** That turns on a use's version alone, and most uses share one. */
function usesReached(reading: Reading): CurrentUse[] {
  const { uses } = reading.subject;
  const passed = oneOfEachVersion(uses)
    .filter((use) => isPast(reading, use) && !stillApplies(reading, use))
    .map(({ since }) => since);
  return passed.length === 0 ? uses : atOtherVersions(uses, ...passed);
}

const atOtherVersions = rememberingLast((uses: CurrentUse[], ...versions: string[]) =>
  uses.filter(({ since }) => !versions.includes(since)),
);

const oneOfEachVersion = rememberingLast((uses: CurrentUse[]) => [
  ...new Map(uses.map((use) => [use.since, use])).values(),
]);

function actionOf(claim: Claim | undefined): Action {
  return claim === undefined || claim.action === 'added' || claim.action === 'changed' ? 'other' : claim.action;
}

function replacementsIn({ action, replacements, options }: Claim): Replacement[] {
  const others = replacements.filter((each) => !options.some(({ text }) => text === each.text));
  return isLoss(action)
    ? others.map(({ text, value }) => (value ? { name: text.split(/[ =:]/, 1).join(''), value } : { name: text }))
    : [];
}

/** A topic's hints are those of all its sentences, so its claim says more. */
function kindOf({ entry, type }: Note, claim: Claim | undefined): { kind: Kind; guessed?: true } {
  if (isRisky(entry.kind)) return { kind: entry.kind };
  const said = claim?.action === 'removed' || claim?.action === 'deprecated' ? claim.action : undefined;
  return { kind: said ?? (type === 'entry' ? entry.hints[0] : undefined) ?? 'breaking', guessed: true };
}
