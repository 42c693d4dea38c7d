import type { Cues } from '../facts/cues.ts';
import { NONE, SOURCE, type Entry, type Kind } from '../model.ts';
import { EntryIds } from './entry-ids.ts';
import { Fingerprint } from './fingerprint.ts';
import { declaredKind } from './markers.ts';
import type { Block, Inline } from './outline.ts';

/** Makes the entries of one document, with their ids and no facts yet. */
export class EntryMaker {
  readonly entries: Entry[] = [];
  /** Those of each entry's text. */
  readonly cues: Cues[] = [];
  private readonly inline: Inline;
  private readonly occurrences: Map<string, number> = new Map();
  private readonly ids: EntryIds = new EntryIds();
  private readonly ofVersion: Fingerprint = new Fingerprint();
  private readonly print: Fingerprint = new Fingerprint();

  constructor(inline: Inline) {
    this.inline = inline;
  }

  startVersion(version: string, mostEntries: number): void {
    const occurrence = (this.occurrences.get(version) ?? 0) + 1;
    this.occurrences.set(version, occurrence);
    this.ofVersion.take(occurrence === 1 ? version : `${version} ${occurrence}`);
    this.ids.reset(mostEntries);
  }

  /** `labelled` is set where `kind` is the section's, which a marker may override. False if that is a mere default. */
  make(
    { line, endLine, source }: Block,
    text: string,
    group: string | undefined,
    kind: Kind,
    labelled?: boolean,
  ): Entry {
    const { print, ofVersion } = this;
    print.take(text, group ? print.take(group, ofVersion) : ofVersion);
    // The common fields are there from the start: each one that is added later costs an allocation.
    const entry: Entry = {
      id: this.ids.next(print),
      text,
      kind: labelled === undefined ? kind : declaredKind(text, source, kind, labelled, print.cues),
      hints: NONE,
      subjects: NONE,
      line,
      endLine,
      group: group || undefined,
      form: undefined,
      subjectType: undefined,
      [SOURCE]: this.inline.withDefinitions(source),
    };
    this.entries.push(entry);
    this.cues.push(print.cues);
    return entry;
  }
}
