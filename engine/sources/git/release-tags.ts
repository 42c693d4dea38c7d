/** Which of a repository's tags are releases of one package. */

import { groupBy } from '../../../parsers/grouping.ts';
import { isPrerelease, newestFirst, releaseNumbers } from '../../../parsers/version-order.ts';
import type { LoadedDocuments } from '../loaded-documents.ts';
import { splitTag, tagVersion } from '../ref-names.ts';
import type { GitRef } from './repository.ts';

export interface Tag extends GitRef {
  version: string;
}

/** A package's place in its repository. */
export interface PackagePlace {
  /** Empty for the repository's own product. */
  folder: string;
  /** What its tags may start with. */
  names: string[];
  /** Whether it is in a folder, but is named like the repository. */
  isNamesake?: boolean;
}

/** Newest first. */
export function releaseTags(refs: GitRef[], place: PackagePlace, loaded: LoadedDocuments): Tag[] {
  const tags = refs.flatMap((ref) => {
    const name = /^refs\/tags\/(.+)$/.exec(ref.name)?.[1];
    const parts = name && ref.date ? splitTag(name) : undefined;
    return name && parts ? [{ ...ref, name, ...parts }] : [];
  });
  const isPlain = ({ name }: Tag): boolean => tagVersion(name, '') !== undefined;
  const isNamed = ({ name }: Tag): boolean => place.names.some((each) => tagVersion(name, each) !== undefined);
  const mostHaveNotes = (some: Tag[]): boolean =>
    some.filter(({ version }) => loaded.covers(version)).length * 2 >= some.length;

  const plain = tags.filter(isPlain);
  const named = tags.filter((tag) => !isPlain(tag) && isNamed(tag));
  // Above a package's folder, a plain tag usually numbers another product.
  const ownsPlain = place.folder === '' || (place.isNamesake && named.length === 0 && mostHaveNotes(plain));
  const own = ownsPlain ? [...plain, ...named] : named;
  if (own.length > 0 || place.folder !== '') return newestFirst(own, ({ version }) => version);

  // A clone can have any name. Its tags are then known by the versions that they share with its notes.
  const [only, ...others] = [...groupBy(tags, ({ prefix }) => [prefix]).values()].filter(mostHaveNotes);
  return only && others.length === 0 ? newestFirst(only, ({ version }) => version) : [];
}

/** A second tag on a release's commit changes nothing: `v1.2` that follows `v1.2.5`, or a number that was corrected. */
export function withoutAliases(tags: Tag[], loaded: LoadedDocuments): Tag[] {
  const precision = ({ version }: Tag): number => releaseNumbers(version).length;
  const kept = [...groupBy(tags, ({ commit }) => [commit]).values()].flatMap((same) => {
    const finest = Math.max(...new Set(same.map(precision)));
    const precise = same.filter((tag) => precision(tag) === finest);
    const noted = precise.filter(({ version }) => loaded.covers(version));
    return noted.every(({ version }) => isPrerelease(version)) ? precise : noted;
  });
  return newestFirst(kept, ({ version }) => version);
}
