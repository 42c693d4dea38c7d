import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import type { Changelog, Entry, Version } from '../../parsers/model.ts';
import { compareVersions, isPrerelease, releaseNumbers, versionKey } from '../../parsers/version-order.ts';
import { kindOfFile } from './file-names.ts';
import type { SourceDocument } from './snapshot.ts';

/** What has been loaded of one source, over all its trees, so that a file that adds nothing is not kept. */
export interface LoadedDocuments {
  hasNotes(version: string): boolean;
  /** Whether there is no need to look further for this release: the notes of `2.0.0` stand in for `2.0.0-rc1`. */
  covers(version: string): boolean;
  /** Whether some notes of this version declare a breaking change or a removal. */
  hasBreaks(version: string): boolean;
  /** Whether a file such as `deprecations.md`, of the same kind as `file`, has this version. */
  hasKindNotes(file: string, version: string): boolean;
  /** The newest published version that has notes. */
  newest(): string | undefined;
  hasGuide(file: string): boolean;
  hasAncestor(version: string): boolean;
  hasText(text: string): boolean;
  hasId(id: string): boolean;
  /** True the first time that it is asked about an id. */
  isNewId(id: string): boolean;
  /** Throws where the source would pass its size limit. */
  checkRoom(text: string, file: string): void;
  add(document: SourceDocument, changelog?: Changelog): void;
}

export function createLoadedDocuments(): LoadedDocuments {
  const versions = new Map<string, Version[]>();
  const kindVersions = new Set<string>();
  const ancestors = new Set<string>();
  const guides = new Set<string>();
  const texts = new Set<string>();
  const ids = new Set<string>();
  let newest: string | undefined;
  let size = 0;
  const hasNotes = (version: string): boolean => versions.has(versionKey(version));
  const kindKey = (file: string, version: string): string => `${kindOfFile(file)} ${versionKey(version)}`;

  return {
    hasNotes,
    covers: (version) => hasNotes(version) || (isPrerelease(version) && hasNotes(releaseNumbers(version).join('.'))),
    hasBreaks: (version) => versions.get(versionKey(version))?.some(declaresBreaks) ?? false,
    hasKindNotes: (file, version) => kindVersions.has(kindKey(file, version)),
    newest: () => newest,
    hasGuide: (file) => guides.has(guideName(file)),
    hasAncestor: (version) => ancestors.has(versionKey(version)),
    hasText: (text) => texts.has(text),
    hasId: (id) => ids.has(id),

    isNewId(id) {
      if (ids.has(id)) return false;
      ids.add(id);
      return true;
    },

    checkRoom(text, file) {
      if (size + text.length <= LIMITS.sourceBytes) return;
      const limit = `${LIMITS.sourceBytes / MEGABYTE} MB`;
      throw new RelnotesError('too-large', `${file} was not read: the notes of one source are limited to ${limit}.`);
    },

    add(document, changelog) {
      size += document.text.length;
      if (document.role === 'guide') guides.add(guideName(document.path));
      if (document.role === 'changelog') texts.add(document.text);
      if (document.role === 'guide' || !changelog) return;
      if (changelog.ancestor) ancestors.add(versionKey(changelog.ancestor));
      const isKindFile = kindOfFile(document.path) !== undefined;
      for (const notes of changelog.versions) {
        const { version, unreleased } = notes;
        if (isKindFile) kindVersions.add(kindKey(document.path, version));
        if (isKindFile || unreleased) continue;
        versions.set(versionKey(version), [...(versions.get(versionKey(version)) ?? []), notes]);
        if (newest === undefined || compareVersions(version, newest) > 0) newest = version;
      }
    },
  };
}

export function isBreak({ kind }: Entry): boolean {
  return kind === 'breaking' || kind === 'removed';
}

export function declaresBreaks({ sections }: Version): boolean {
  return sections.some(({ entries }) => entries.some(isBreak));
}

/** A guide is the same one in another format or folder, unless the folder is what says its version. */
function guideName(file: string): string {
  const stem = file.replace(/(?:\.[a-z]{2,}){1,2}$/i, '').toLowerCase();
  const name = stem.slice(stem.lastIndexOf('/') + 1);
  return /\d/.test(name) ? name : stem;
}
