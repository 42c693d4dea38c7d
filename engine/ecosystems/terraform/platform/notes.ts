/** Matches the notes of Terraform and OpenTofu to the backends, provisioners and functions in use. */

import { isRisky } from '../../../../parsers/kinds.ts';
import { literalPattern } from '../../../../parsers/patterns.ts';
import { UNKNOWN_BACKEND } from '../../../../parsers/project/terraform/platform-uses.ts';
import { compareVersions } from '../../../../parsers/version-order.ts';
import type { History } from '../../../history/history.ts';
import {
  isLoss,
  type Change,
  type Collected,
  type CurrentUse,
  type Subject,
  type Upgrade,
} from '../../../impact/change.ts';
import { originalFinder } from '../../../impact/notes/duplicates.ts';
import { generalChanges } from '../../../impact/notes/general.ts';
import { evidenceOf, notesOf, type Note } from '../../../impact/notes/notes.ts';
import { wholePackageVocabulary } from '../../../impact/notes/vocabulary.ts';
import { NO_OPTIONS } from '../../../impact/reading/claims.ts';
import { checkpoint } from '../../../task.ts';
import { taggedGuides } from './guides.ts';
import { claimsAbout, hitsOf, type Claim, type Hit, type Reading } from './hits.ts';
import { sentencesOf } from './sentences.ts';

const RESTORES = /\b(?:add(?:s|ed)?|supports?|restor\w+|reintroduc\w+)\b/i;

export async function platformNotes(upgrade: Upgrade): Promise<Collected> {
  const { subjects, task } = upgrade;
  const unchecked = subjects
    .flatMap(({ name, uses }) => (name === UNKNOWN_BACKEND ? uses : []))
    .map(({ file, line }) => `The backend at ${file}:${line} is known only at run time.`);
  const guides = await taggedGuides(upgrade, unchecked);
  const inUse = subjects.map(({ type, name }) => `${type}:${name}`);
  const readings: Reading[] = [];
  for (const history of [upgrade.history, guides]) {
    const topics = notesOf({ ...upgrade, history }).filter(({ type }) => type === 'guide');
    for (const note of [...(history === guides ? [] : entriesOf(upgrade)), ...topics]) {
      await checkpoint(task);
      readings.push(readingOf(note, history, inUse, history === guides));
    }
  }

  const originalOf = originalFinder(readings.map(({ note }) => note));
  const changes = readings.flatMap((reading) => {
    const { note, evidence, sentences } = reading;
    if (sentences.some((each) => each.subjects.length > 0))
      return subjects.flatMap((subject) => changesFor(subject, reading, readings, upgrade));
    // A guess at what concerns everyone is mostly an experiment's announcement.
    const isGuess = note.type === 'entry' && !isRisky(note.entry.kind) && !note.entry.requirements;
    const general =
      note.earlier || isGuess ? [] : generalChanges(note, [], upgrade, wholePackageVocabulary(upgrade), originalOf);
    return general.map((change) => ({ ...change, evidence }));
  });
  return { changes, unchecked };
}

/** Those of the range that warn of something, and all up to the target that speak of a loss, whatever they are filed under. */
function entriesOf({ history, diff }: Upgrade): Note[] {
  const inRange = new Set(diff.entries.map(({ entry }) => entry));
  return history.versions.flatMap(({ version, file, sections }) => {
    const isEarlier = !diff.downgrade && compareVersions(version, diff.from) <= 0;
    return sections.flatMap(({ title: section, entries }) =>
      entries.flatMap((entry): Note[] => {
        const note = { entry, version, file: entry.file ?? file, type: 'entry' as const, section };
        const isOfLoss = /deprecat|remov|renam/i.test(`${entry.kind} ${entry.text}`);
        if (inRange.has(entry)) return isOfLoss || isRisky(entry.kind) || entry.hints.length > 0 ? [note] : [];
        return isEarlier && isOfLoss ? [{ ...note, earlier: true }] : [];
      }),
    );
  });
}

function readingOf(note: Note, history: History, inUse: string[], isFromTag: boolean): Reading {
  const { entry, section, lead } = note;
  const own = evidenceOf(note, history);
  const context = [section, entry.group, lead, entry.title].filter((each) => each !== undefined);
  const sentences = sentencesOf(own.markup ?? { format: 'text', text: entry.text }, context, inUse);
  // The source does not list such a guide, so nothing can link to it.
  const evidence = isFromTag
    ? { ...own, file: undefined, line: undefined, endLine: undefined, entryId: undefined }
    : own;
  return { note, evidence, sentences };
}

function changesFor(subject: Subject, reading: Reading, all: Reading[], upgrade: Upgrade): Change[] {
  const { note, evidence, sentences } = reading;
  const { entry } = note;
  const claims = claimsAbout(`${subject.type}:${subject.name}`, reading, all);
  if (claims.length === 0) return [];
  const isDeclared = isRisky(entry.kind) && note.type === 'entry';
  const base = { subject, evidence, text: entry.title ?? entry.text, accountFor: isDeclared && !note.earlier };
  const isPast = ({ since }: CurrentUse): boolean => note.earlier === true || compareVersions(note.version, since) <= 0;

  function changeOf(claim: Claim, use: CurrentUse, { doubt, ...hit }: Hit): Change[] {
    const restored = hit.found && isLoss(hit.action) ? restoredIn(hit.found.path, subject, note, upgrade) : undefined;
    const why = doubt ?? (restored ? `That seems to be undone in ${restored}.` : noteDoubt(note, hit, upgrade));
    // What the project's version has already still counts where it surely took something away.
    if (isPast(use) && (!isLoss(hit.action) || why)) return [];
    return [
      {
        ...base,
        ...hit,
        ...kindOf(note, hit.action),
        uses: [use],
        text: sentences.length > 2 || entry.title ? claim.text : entry.text,
        doubt: () => why,
        replacements: claim.replacements.map((name) => ({ name })),
        remark: note.earlier && `The note is from ${note.version}, before this range.`,
      },
    ];
  }
  const changes = subject.uses.flatMap((use) => {
    const found = claims.flatMap((claim) => hitsOf(claim, use).flatMap((hit) => changeOf(claim, use, hit)));
    // That a use may have what a note lists is said once, not for each item.
    const isGuess = (change: Change): boolean => change.found?.sites[0] === use;
    return [...found.filter((each) => !isGuess(each)), ...found.filter(isGuess).slice(0, 1)];
  });
  const uses = subject.uses.filter((use) => !isPast(use));
  const isNamed = entry.title?.includes(subject.name ?? '');
  if (changes.length > 0 || uses.length === 0 || !(isDeclared || isNamed)) return changes;

  const rest = { ...base, ...kindOf(note, 'other'), uses, action: 'other' as const };
  return claims.some(({ action, options }) => isLoss(action) && options.length > 0)
    ? [{ ...rest, ruledOut: 'The project sets none of the arguments that it is about.' }]
    : [{ ...rest, pattern: NO_OPTIONS, unmatched: { keys: [`${subject.key} ${entry.id}`] } }];
}

function noteDoubt({ entry: { kind }, type, earlier }: Note, { action }: Hit, { diff }: Upgrade): string | undefined {
  if (diff.downgrade && !earlier) return 'This downgrade undoes the change.';
  const isFix = type === 'entry' && (kind === 'fixed' || kind === 'added');
  return isFix && action !== 'deprecated' ? 'The note is not declared as risky.' : undefined;
}

function kindOf({ entry }: Note, action: Change['action']): Pick<Change, 'kind' | 'guessed'> {
  if (isRisky(entry.kind)) return { kind: entry.kind };
  return { kind: action === 'removed' || action === 'deprecated' ? action : 'breaking', guessed: true };
}

/** The version, after a note and up to the target, that has the argument again. */
function restoredIn(path: string, { name = '' }: Subject, note: Note, { history, diff }: Upgrade): string | undefined {
  const word = new RegExp(String.raw`(?<![\w.])${literalPattern(path)}\b`);
  const brings = (text: string): boolean =>
    word.test(text) && text.toLowerCase().includes(name) && RESTORES.test(text) && !/deprecat|remov/i.test(text);
  return history.versions.find(
    ({ version, sections }) =>
      compareVersions(version, note.version) > 0 &&
      compareVersions(version, diff.to) <= 0 &&
      sections.some(({ entries }) => entries.some(({ text }) => brings(text))),
  )?.version;
}
