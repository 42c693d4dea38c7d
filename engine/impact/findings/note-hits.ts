/** What the entries and guides say about the things in use. */

import { isRisky } from '../../../parsers/kinds.ts';
import type { Kind } from '../../../parsers/model.ts';
import { checkpoint, type Task } from '../../task.ts';
import { isLoss } from '../reading/actions.ts';
import type { Claim } from '../reading/claims.ts';
import { generalHit, type RequirementHit } from './general-hits.ts';
import type { Hit, Upgrade } from './hit.ts';
import { isStillToCome, judge, type Judgement, type Match } from './judge.ts';
import { claimsIn, evidenceOf, notesOf, type Note } from './notes.ts';
import { originalFinder, type OriginalFinder } from './retellings.ts';
import { subjectsOf, type Subjects } from './subjects.ts';

/** A topic with more claims than this is a list of changes, not one change explained. */
const SHORT_TOPIC = 3;

export async function noteHits(upgrade: Upgrade, task: Task): Promise<RequirementHit[]> {
  const subjects = subjectsOf(upgrade);
  const hits: RequirementHit[][] = [];
  const notes = notesOf(upgrade);
  const originalOf = originalFinder(notes);
  for (const note of notes.filter(subjects.mayConcern)) {
    await checkpoint(task);
    const claims = claimsIn(note, upgrade.history, subjects.readerFor(note));
    const found = hitsOn(note, claims, upgrade, subjects, originalOf);
    const isCovered =
      note.type === 'entry' && !note.entry.requirements && found.some(({ level }) => level === 'affected');
    const isGeneral = !note.earlier && !isCovered && subjects.audienceOf(note, claims[0]).everyone;
    const general = isGeneral ? generalHit(note, claims, upgrade) : [];
    hits.push(found, general.length > 0 ? asRetold(general, note, originalOf(note), subjects) : []);
  }
  return hits.flat();
}

/** A topic joins the entry that it retells. Where that entry names its subjects, the topic is not for everyone either. */
function asRetold(hits: RequirementHit[], note: Note, original: Note, subjects: Subjects): RequirementHit[] {
  if (original === note || note.entry.requirements) return hits;
  if (!subjects.audienceOf(original, undefined).everyone) return [];
  return hits.map((hit) => ({ ...hit, keys: [...hit.keys, original.entry.id] }));
}

function hitsOn(note: Note, claims: Claim[], upgrade: Upgrade, subjects: Subjects, originalOf: OriginalFinder): Hit[] {
  const { entry } = note;
  const isTopic = entry.form === 'topic';
  const isList = isTopic && claims.length > SHORT_TOPIC && claims[0]?.text.replaceAll('`', '') !== entry.title;
  // A topic's own sub-topics are examples and details, which count only where an option matches.
  const isDetail =
    isTopic &&
    entry.group !== undefined &&
    entry.group !== note.section &&
    !entry.subjects.some((name) => entry.title?.endsWith(name));
  return (claims.length > 0 ? claims : [undefined]).flatMap((claim, index) =>
    subjects.audienceOf(note, claim).subjects.flatMap((target) => {
      const ahead = [...target.subject.versions].filter((since) => isStillToCome(note, claim, since, upgrade));
      const uses = target.subject.uses.filter(({ since }) => ahead.includes(since));
      const match = { ...target, note, claim, uses };
      return judge(match, upgrade, subjects)
        .filter(({ unmatched }) => !(unmatched && isDetail))
        .map((judgement) => {
          const hit = hitOf(match, judgement, upgrade);
          // An entry holds one break. A topic may hold many, and the rest of a list is one thing to read.
          const key = `${target.subject.key} ${entry.id}`;
          if (isList && judgement.unmatched)
            return { ...hit, keys: [key], text: `${entry.title}: other changes`, replacement: undefined };
          const own = isTopic && !judgement.unmatched ? `${key} ${index}` : key;
          // With no option to go by, only the wording ties a note to another.
          const retold = hit.keys.length === 0 ? [`${target.subject.key} ${originalOf(note).entry.id}`] : [];
          return { ...hit, keys: [...hit.keys, own, ...retold] };
        });
    }),
  );
}

function hitOf({ note, claim, subject }: Match, judgement: Judgement, { history }: Upgrade): Hit {
  const { entry } = note;
  return {
    ...judgement,
    ...kindOf(note, claim),
    text: entry.form === 'topic' ? (claim?.text.replaceAll('`', '') ?? entry.title ?? entry.text) : entry.text,
    subject: subject.type === 'package' ? undefined : subject.names[0],
    subjectKey: subject.key,
    replacement: claim && replacementIn(claim),
    evidence: evidenceOf(note, history),
  };
}

function replacementIn({ action, replacements, options }: Claim): string | undefined {
  const others = replacements.filter((name) => !options.some(({ text }) => text === name));
  return isLoss(action) && others.length > 0 ? others.join(', ') : undefined;
}

/** A topic's hints are those of all its sentences, so its claim says more. */
function kindOf({ entry, type }: Note, claim: Claim | undefined): { kind: Kind; guessed?: true } {
  if (isRisky(entry.kind)) return { kind: entry.kind };
  const said = claim?.action === 'removed' || claim?.action === 'deprecated' ? claim.action : undefined;
  return { kind: said ?? (type === 'entry' ? entry.hints[0] : undefined) ?? 'breaking', guessed: true };
}
