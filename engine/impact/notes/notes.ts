/** The entries and guide topics that can bear on an upgrade. */

import { isDeepStrictEqual } from 'node:util';
import { splitLines } from '../../../parsers/changelog/lines.ts';
import { isRisky } from '../../../parsers/kinds.ts';
import type { Entry, Kind } from '../../../parsers/model.ts';
import { cached } from '../../../parsers/remember.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { guidesInRange } from '../../history/guides.ts';
import type { Guide, History } from '../../history/history.ts';
import { lineOf } from '../../history/numbering.ts';
import type { SourceDocument } from '../../sources/snapshot.ts';
import { entryMarkup } from '../../views/entry-markup.ts';
import type { Action } from '../reading/actions.ts';
import { claimsOf, type Claim } from '../reading/claims.ts';
import type { SubjectReader } from '../reading/names.ts';
import { statementsOf } from '../reading/statements.ts';
import type { Evidence } from '../../api.ts';
import type { Upgrade } from '../change.ts';

export interface Note {
  entry: Entry;
  version: string;
  file: string;
  type: 'entry' | 'guide';
  /** The title of its section, in a guide. */
  section?: string;
  /** For an item of a guide's list: the sentence that introduces the list. */
  lead?: string;
  /** The current version already has it. */
  earlier?: true;
}

const DECLARED_ACTIONS: Partial<Record<Kind, Action>> = { removed: 'removed', deprecated: 'deprecated' };

const linesOf = new WeakMap<SourceDocument, string[]>();

/** The risky and hinted entries of the range, its guides, and what was deprecated or removed before it. */
export function notesOf({ history, diff }: Upgrade): Note[] {
  const isWarning = (entry: Entry): boolean =>
    entry.form !== 'plugin' && (isRisky(entry.kind) || entry.hints.length > 0);
  const inRange = diff.entries
    .filter(({ entry }) => isWarning(entry))
    .map(({ entry, version, file }): Note => ({ entry, version, file, type: 'entry' }));

  const isPast = ({ version }: { version: string }): boolean =>
    !diff.downgrade && compareVersions(version, diff.from) <= 0;
  const entries = history.versions
    .filter(isPast)
    .flatMap(({ version, file, sections }) =>
      sections
        .flatMap((section) => section.entries.filter(isWarning))
        .map((entry): Note => ({ entry, version, file: entry.file ?? file, type: 'entry' })),
    );
  const earlier = [...entries, ...topicsOf(history.guides).filter(isPast)]
    .filter(({ entry, lead }) =>
      /deprecat|remov|renam|\bblocks?\b|\bnested\b/i.test(`${entry.kind} ${lead} ${entry.text}`),
    )
    .map((note): Note => ({ ...note, earlier: true }));
  return [...inRange, ...topicsOf(guidesInRange(history, diff)), ...earlier];
}

function topicsOf(guides: Guide[]): Note[] {
  return guides.flatMap(({ file, changelog }) =>
    changelog.versions.flatMap(({ version, sections }) =>
      sections.flatMap(({ title, entries }) =>
        withLeads(entries).map((each): Note => ({ ...each, version, file, type: 'guide', section: title })),
      ),
    ),
  );
}

function withLeads(entries: Entry[]): Pick<Note, 'entry' | 'lead'>[] {
  let lead: Entry | undefined;
  return entries.map((entry) => {
    const above = entry.form !== 'topic' && lead?.group === entry.group ? lead : undefined;
    lead = entry.form !== 'topic' && entry.text.endsWith(':') ? entry : above;
    return { entry, lead: above?.text.split('. ').at(-1) };
  });
}

/** The version that a note announces a removal or a new default for. */
export function deadlineOf({ entry, version }: Note): string | undefined {
  const named = entry.text.match(/(?<![\w./#-])\d+\.\d+\.\d+/g) ?? [];
  return entry.removal?.version ?? named.find((each) => compareVersions(each, version) > 0 && each.endsWith('.0.0'));
}

/** A known issue of another minor version than the target may have been fixed since. */
export function isOldIssue({ entry, version }: Note, { diff }: Upgrade): boolean {
  return entry.kind === 'known-issue' && lineOf(version) !== lineOf(diff.to);
}

type Answer = [name: string, after: string, answer: ReturnType<SubjectReader>];

const claimsRead = new WeakMap<Entry, { context: string; answers: Answer[]; claims: Claim[] }>();

/** A note is read again only where the reader now takes one of its names for something else. */
export function claimsIn(note: Note, history: History, readSubject: SubjectReader): Claim[] {
  const context = `${note.type} ${note.file} ${note.lead}`;
  const known = claimsRead.get(note.entry);
  const holds = ([name, after, was]: Answer): boolean => isDeepStrictEqual(readSubject(name, after), was);
  if (known?.context === context && known.answers.every(holds)) return known.claims;
  const answers: Answer[] = [];
  const claims = readClaims(note, history, (name, after) => {
    const answer = readSubject(name, after);
    answers.push([name, after, answer]);
    return answer;
  });
  claimsRead.set(note.entry, { context, answers, claims });
  return claims;
}

function readClaims(note: Note, history: History, readSubject: SubjectReader): Claim[] {
  const { entry, file } = note;
  const statements = statementsOf(entryMarkup(history, file, entry), headingOf(note, history));
  if (statements[0] && note.lead) statements[0].leads.push(note.lead);
  const isGuide = note.type === 'guide';
  const declared = DECLARED_ACTIONS[entry.kind] ?? (isGuide && !isRisky(entry.kind) ? undefined : 'changed');
  // In the guide to a version, "will be removed" means in that version.
  return claimsOf(statements, readSubject, declared).map((claim) =>
    isGuide && claim.action === 'deprecated' && /will be removed(?! (?:in (?!favo)|after|from \S+ \d))/.test(claim.text)
      ? { ...claim, action: 'removed' }
      : claim,
  );
}

/** A topic's `title` has lost the marks that tell names from words. */
function headingOf({ entry, file }: Note, history: History): string | undefined {
  const document = history.documents.get(file);
  if (entry.title === undefined || !document || history.formats.get(file) !== 'markdown') return entry.title;
  return cached(linesOf, document, () => splitLines(document.text))[entry.line - 1];
}

export function evidenceOf({ entry, version, file, type, section }: Note, history: History): Evidence {
  const { text, line, endLine, id: entryId } = entry;
  const heading =
    type === 'guide' ? (entry.title ?? entry.group ?? (isRisky(entry.kind) ? undefined : section)) : undefined;
  return { type, version, text, heading, file, line, endLine, entryId, markup: entryMarkup(history, file, entry) };
}
