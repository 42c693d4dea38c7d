import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Changelog } from '../../parsers/model.ts';
import { isPrerelease, releaseNumbers, versionKey } from '../../parsers/version-order.ts';
import type { SourceDocument } from './snapshot.ts';

/** What has been gathered of one source, over all its trees, so that a file that adds nothing is not kept. */
export interface Holdings {
  /** Whether there are notes on this release. Those of `2.0.0` are taken to cover `2.0.0-rc1`. */
  covers(version: string): boolean;
  hasGuide(name: string): boolean;
  hasAncestor(version: string): boolean;
  /** Whether this is the first time that a file's id is asked about. */
  isNewId(id: string): boolean;
  hasText(text: string): boolean;
  /** Throws where the source would pass its size limit. */
  checkRoom(text: string, file: string): void;
  add(document: SourceDocument, changelog?: Changelog): void;
}

export function createHoldings(): Holdings {
  const versions = new Set<string>();
  const ancestors = new Set<string>();
  const guides = new Set<string>();
  const ids = new Set<string>();
  const texts = new Set<string>();
  let size = 0;

  return {
    covers: (version) =>
      versions.has(versionKey(version)) ||
      (isPrerelease(version) && versions.has(versionKey(releaseNumbers(version).join('.')))),
    hasGuide: (file) => guides.has(guideName(file)),
    hasAncestor: (version) => ancestors.has(versionKey(version)),
    isNewId: (id) => ids.size < ids.add(id).size,
    hasText: (text) => texts.has(text),

    checkRoom(text, file) {
      if (size + text.length <= LIMITS.sourceBytes) return;
      const limit = `${LIMITS.sourceBytes / MEGABYTE} MB`;
      throw new RelnotesError('too-large', `${file} was not read: the notes of one source are limited to ${limit}.`);
    },

    add(document, changelog) {
      size += document.text.length;
      if (document.role === 'guide') guides.add(guideName(document.path));
      if (!changelog) return;
      texts.add(document.text);
      if (document.role === 'guide') return;
      if (changelog.ancestor) ancestors.add(versionKey(changelog.ancestor));
      for (const { version, unreleased } of changelog.versions) {
        if (!unreleased) versions.add(versionKey(version));
      }
    },
  };
}

/** A guide is the same one after it moves to another folder or format. One named `3.0.md` keeps its number. */
function guideName(file: string): string {
  return file
    .slice(file.lastIndexOf('/') + 1)
    .replace(/(?:\.[a-z]{2,}){1,2}$/i, '')
    .toLowerCase();
}
