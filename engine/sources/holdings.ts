import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import type { Changelog } from '../../parsers/model.ts';
import { isPrerelease, versionKey } from '../../parsers/version-order.ts';
import { finalOf } from '../history/numbering.ts';
import type { SourceDocument } from './snapshot.ts';

/** What has been gathered of one source, over all its trees, so that a file that adds nothing is not kept. */
export interface Holdings {
  hasNotes(version: string): boolean;
  /** Whether there is no need to look further for this release: the notes of `2.0.0` stand in for `2.0.0-rc1`. */
  covers(version: string): boolean;
  hasGuide(file: string): boolean;
  hasAncestor(version: string): boolean;
  hasText(text: string): boolean;
  /** True the first time that it is asked about an id. */
  isNewId(id: string): boolean;
  /** Throws where the source would pass its size limit. */
  checkRoom(text: string, file: string): void;
  add(document: SourceDocument, changelog?: Changelog): void;
}

export function createHoldings(): Holdings {
  const versions = new Set<string>();
  const ancestors = new Set<string>();
  const guides = new Set<string>();
  const texts = new Set<string>();
  const ids = new Set<string>();
  let size = 0;
  const hasNotes = (version: string): boolean => versions.has(versionKey(version));

  return {
    hasNotes,
    covers: (version) => hasNotes(version) || (isPrerelease(version) && hasNotes(finalOf(version))),
    hasGuide: (file) => guides.has(guideName(file)),
    hasAncestor: (version) => ancestors.has(versionKey(version)),
    hasText: (text) => texts.has(text),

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
      for (const { version, unreleased } of changelog.versions) {
        if (!unreleased) versions.add(versionKey(version));
      }
    },
  };
}

/** A guide is the same one in another format or folder, unless the folder is what says its version. */
function guideName(file: string): string {
  const stem = file.replace(/(?:\.[a-z]{2,}){1,2}$/i, '').toLowerCase();
  const name = stem.slice(stem.lastIndexOf('/') + 1);
  return /\d/.test(name) ? name : stem;
}
