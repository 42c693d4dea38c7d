/** Matches the notes of Terraform and OpenTofu to the backends, provisioners and functions in use. */

import { isRisky } from '../../../../parsers/kinds.ts';
import { literalPattern } from '../../../../parsers/patterns.ts';
import type { Option } from '../../../../parsers/project/model.ts';
import { compareVersions } from '../../../../parsers/version-order.ts';
import type { Evidence } from '../../../api.ts';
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
import { OPTION_WORD } from '../../../impact/reading/names.ts';
import { checkpoint } from '../../../task.ts';
import { taggedGuides } from './guides.ts';
import { sentencesOf, type Sentence } from './sentences.ts';

interface Reading {
  note: Note;
  evidence: Evidence;
  sentences: Sentence[];
}

/** What one sentence means for one use. */
type Hit = Pick<Change, 'action' | 'found' | 'gone'> & { sentence: Sentence; doubt?: string };

const SOME_OPTIONS = new RegExp(String.raw`\b${OPTION_WORD}(?<=s)\b`);
const RESTORES = /\b(?:add(?:s|ed)?|supports?|restor\w+|reintroduc\w+)\b/i;

export async function platformNotes(upgrade: Upgrade): Promise<Collected> {
  const { subjects, task } = upgrade;
  const unchecked: string[] = [];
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
  const { note, evidence } = reading;
  const { entry } = note;
  const key = `${subject.type}:${subject.name}`;
  const sentences = reading.sentences.filter(({ subjects }) => subjects.includes(key));
  if (sentences.length === 0) return [];
  const isDeclared = isRisky(entry.kind) && note.type === 'entry';
  const base = {
    subject,
    evidence,
    kind: entry.kind,
    text: entry.title ?? entry.text,
    accountFor: isDeclared && !note.earlier,
  };
  const isPast = ({ since }: CurrentUse): boolean => note.earlier === true || compareVersions(note.version, since) <= 0;

  const changes = subject.uses.flatMap((use) =>
    sentences
      .flatMap((sentence) => hitsOf(sentence, use, () => deprecatedBefore(reading, key, all), reading))
      .flatMap(({ sentence, doubt, ...hit }): Change[] => {
        const restored =
          hit.found && isLoss(hit.action) ? restoredIn(hit.found.path, subject, note, upgrade) : undefined;
        if (isPast(use) && (!isLoss(hit.action) || restored || doubt)) return [];
        const isFix =
          note.type === 'entry' && (entry.kind === 'fixed' || entry.kind === 'added') && hit.action !== 'deprecated';
        const why =
          upgrade.diff.downgrade && !note.earlier
            ? 'This downgrade undoes the change.'
            : (doubt ??
              (restored && `That seems to be undone in ${restored}.`) ??
              (isFix ? 'The note is not declared as risky.' : undefined));
        const guess = hit.action === 'removed' || hit.action === 'deprecated' ? hit.action : 'breaking';
        return [
          {
            ...base,
            ...hit,
            ...(!isRisky(entry.kind) && { kind: guess, guessed: true }),
            ...(hit.action === 'deprecated' && { kind: 'deprecated' }),
            uses: [use],
            text: reading.sentences.length > 2 || entry.title ? sentence.text : entry.text,
            doubt: () => why,
            replacements: isLoss(hit.action) ? replacementsOf(sentence, reading).map((name) => ({ name })) : [],
            remark: note.earlier && `The note is from ${note.version}, before this range.`,
          },
        ];
      }),
  );
  const uses = subject.uses.filter((use) => !isPast(use));
  if (changes.length > 0 || uses.length === 0 || !(isDeclared || entry.title?.includes(subject.name ?? '')))
    return changes;

  const named = [...new Set(sentences.flatMap(({ action, options }) => (isLoss(action) ? options : [])))];
  if (named.length > 0)
    return [{ ...base, action: 'removed', ruledOut: 'The project sets none of the arguments that it names.' }];
  const keys = [`${subject.key} ${entry.id}`];
  const kind = isRisky(entry.kind) ? {} : { kind: 'breaking' as const, guessed: true as const };
  return [{ ...base, ...kind, uses, action: 'other', pattern: NO_OPTIONS, unmatched: { keys } }];
}

function hitsOf(sentence: Sentence, use: CurrentUse, deprecated: () => Sentence[], reading: Reading): Hit[] {
  const { action, whole, options, values, text } = sentence;
  const set = (path: string): Option[] => use.options.filter((option) => option.path === path);
  const hit = (path: string, sites: Option[], doubt?: string): Hit => {
    const found = { path, sites, because: `sets ${path}` };
    return { sentence, action: isLoss(action) ? (action as Hit['action']) : 'other', found, doubt };
  };
  if (whole) return [{ sentence, action: action === 'deprecated' ? action : 'removed', gone: action === 'removed' }];
  if (action === undefined || action === 'added' || use.type === 'function') return [];
  if (action === 'default' || action === 'required') {
    const doubt = 'It may be set on the command line, or in the environment.';
    const unset = options.slice(0, 1).filter((path) => /^\w+$/.test(path) && set(path).length === 0);
    return unset.map((path) => ({
      sentence,
      action,
      doubt,
      found: { path, sites: [use], because: `does not set ${path}` },
    }));
  }
  if (!isLoss(action)) {
    // Beside a loss, the other names are what to use instead.
    if (reading.sentences.some((each) => each.nearby === sentence.nearby && isLoss(each.action))) return [];
    const doubt = 'Only reading the note can tell what that means here.';
    return options.flatMap((path) => (set(path).length > 0 ? hit(path, set(path), doubt) : []));
  }

  // "The `winrm` connection type" names a value.
  const byValue = use.options.filter(
    ({ path, values: given }) =>
      given?.some((value) => [...values, ...options].includes(value)) &&
      (options.includes(path) || text.includes(` ${path} `)),
  );
  if (byValue.length > 0 || values.length > 0) return byValue.map((option) => hit(option.path, [option]));

  // "Removed the deprecated attributes for …" leaves it to an earlier note to name them.
  const isListed = reading.sentences.some(
    (each) => each.action === action && each.subjects.join() === sentence.subjects.join() && each.options.length > 0,
  );
  const isIndirect = !isListed && SOME_OPTIONS.test(text);
  const instead = replacementsOf(sentence, reading);
  const earlier = isIndirect && action === 'removed' && /\bdeprecated\b/.test(text) ? deprecated() : [];
  const meant = earlier
    .filter(({ nearby }) => instead.some((name) => nearby.includes(name)))
    .flatMap((each) => each.options);
  const named = [...new Set([...options, ...meant])];
  const hits = named.flatMap((path) => (set(path).length > 0 ? hit(path, set(path)) : []));
  const [first] = named;
  if (use.open && first !== undefined && hits.length === 0 && action === 'removed') {
    const found = { path: first, sites: [use], because: `may set ${first}` };
    return [{ sentence, action, found, doubt: 'Its settings come from the command line, or from an expression.' }];
  }
  const words = new Set(text.toLowerCase().match(/[a-z\d]{4,}/g));
  const fits = ({ path }: Option): boolean =>
    /^\w+_\w+$/.test(path) &&
    !named.includes(path) &&
    !reading.sentences.some(({ nearby }) => nearby.includes(path)) &&
    (path.split('_').some((part) => words.has(part)) ||
      (meant.length === 0 && earlier.some((each) => each.options.includes(path))));
  const doubt = 'The note does not name the arguments, and this seems to be one of them.';
  return [...hits, ...(isIndirect ? use.options.filter(fits).map((option) => hit(option.path, [option], doubt)) : [])];
}

/** Its own, or else those of the sentences beside it that only advise. */
function replacementsOf(sentence: Sentence, { sentences }: Reading): string[] {
  const advice = sentences.filter(({ nearby, action }) => nearby === sentence.nearby && !isLoss(action));
  const names = sentence.replacements.length > 0 ? sentence.replacements : advice.flatMap((each) => each.replacements);
  return [...new Set(names)].filter((name) => /^[\w.]+$/.test(name) && !sentence.options.includes(name));
}

function deprecatedBefore({ note }: Reading, key: string, all: Reading[]): Sentence[] {
  return all
    .filter((each) => compareVersions(each.note.version, note.version) < 0)
    .flatMap(({ sentences }) =>
      sentences.filter(({ action, subjects }) => action === 'deprecated' && subjects.includes(key)),
    );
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
