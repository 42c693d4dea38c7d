/** Entries as `--json` prints them. The model has no links, so those are read from the markup here. */

import { linksOf, type Link } from '../parsers/facts/links.ts';
import type { Entry, Version } from '../parsers/model.ts';

type Field = Extract<keyof Entry, string>;

/** Field by field, which is several times as fast as spreading. The type makes sure that none is forgotten. */
export function jsonEntry(entry: Entry): Entry & Record<Field, unknown> & { links?: Link[] } {
  return {
    id: entry.id,
    text: entry.text,
    kind: entry.kind,
    hints: entry.hints,
    subjects: entry.subjects,
    line: entry.line,
    endLine: entry.endLine,
    file: entry.file,
    group: entry.group,
    form: entry.form,
    title: entry.title,
    subjectType: entry.subjectType,
    links: linksOf(entry),
    guesses: entry.guesses,
    removal: entry.removal,
    requirements: entry.requirements,
  };
}

/** Each is made as it is printed, so that the copies of a long history are never in memory together. */
export function jsonVersions(versions: readonly Version[]): { toJSON(): Version }[] {
  return versions.map((version) => ({
    toJSON: () => ({
      ...version,
      sections: version.sections.map((section) => ({ ...section, entries: section.entries.map(jsonEntry) })),
    }),
  }));
}
