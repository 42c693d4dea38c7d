/** Core's notes. Much of them is for those who write plugins, or is about its command-line tools. */

import { guidesInRange } from '../../../history/guides.ts';
import type { Change, Collected, Upgrade } from '../../../impact/change.ts';
import { notesEvidence } from '../../../impact/notes/notes-evidence.ts';
import { evidenceOf, type Note } from '../../../impact/notes/notes.ts';
import { collectionVocabulary } from '../collection/vocabulary.ts';
import { PLUGIN_TYPES } from './plugins.ts';

const FOR_DEVELOPERS =
  /^ansible-test\b|^(?:\w+ )?plugins? |\b(?:APIs?|(?<!global )functions?|constructor|compat|pycompat\d*|module[ _]utils?|AnsibleModule|[Cc]ustom (?:\w+ )?plugins?|class(?:es)?|methods?|propert(?:y|ies)|imports?|imported)\b|\bansible\.(?!builtin|legacy|cfg|com\b)\w/;
const FOR_EVERYONE = ['breaking', 'removed', 'deprecated'];
const DEVELOPER_SECTION = /^(?:Plugin API|Porting custom scripts)$/;
const NO_CHANGES = /No notable changes|^Introduction |Porting Guide Ansible \S+ is based on/i;
/** Their options are variables of the project's own. */
const SETS_VARIABLES = ['set_fact', 'add_host'];

const readNotes = notesEvidence(async (upgrade) => {
  const vocabulary = await collectionVocabulary(upgrade);
  return {
    ...vocabulary,
    mayConcern: (note) => !isForDevelopers(note, upgrade) && vocabulary.mayConcern(note),
    // Core's modules have everyday names and options, so a note counts only for one that it names.
    audienceOf(note, claim) {
      const { targets, everyone, type } = vocabulary.audienceOf(note, claim);
      const { kind, requirements } = note.entry;
      return {
        type,
        targets: targets.filter(({ closeness }) => closeness === 'named'),
        everyone: everyone && note.type === 'entry' && (requirements !== undefined || FOR_EVERYONE.includes(kind)),
      };
    },
  };
});

function isForDevelopers({ entry }: Note, { subjects }: Upgrade): boolean {
  return FOR_DEVELOPERS.test(entry.text) && !subjects.some(({ name = '' }) => entry.subjects.includes(name));
}

export async function coreNotes(upgrade: Upgrade): Promise<Collected> {
  const subjects = upgrade.subjects
    .filter(({ type }) => PLUGIN_TYPES.includes(type))
    .map((subject) =>
      SETS_VARIABLES.includes(subject.name ?? '')
        ? { ...subject, uses: subject.uses.map((use) => ({ ...use, options: [] })) }
        : subject,
    );
  const collected = await readNotes({ ...upgrade, subjects });
  return { ...collected, changes: [...collected.changes, ...generalTopics(upgrade)] };
}

/** A titled topic of core's guide is about the language or the engine, which every project uses. */
function generalTopics({ history, diff }: Upgrade): Change[] {
  const notes = guidesInRange(history, diff).flatMap(({ file, changelog }) =>
    changelog.versions.flatMap(({ version, sections }) =>
      sections
        .filter(({ title }) => !DEVELOPER_SECTION.test(title ?? ''))
        .flatMap(({ entries }) => entries.map((entry): Note => ({ entry, version, file, type: 'guide' }))),
    ),
  );
  return notes
    .filter(({ entry }) => entry.form === 'topic' && !NO_CHANGES.test(entry.text))
    .map((note) => ({
      action: 'other',
      keys: [note.entry.id],
      ...(note.entry.kind === 'deprecated' ? { kind: 'deprecated' } : { kind: 'breaking', guessed: true }),
      text: note.entry.title ?? note.entry.text,
      evidence: evidenceOf(note, history),
    }));
}
