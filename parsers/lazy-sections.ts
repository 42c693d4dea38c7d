import type { Section, Version } from './model.ts';
import { cached } from './remember.ts';

/** Says which sub-headings are wanted, as the collections of a combined changelog are. Its identity is a key. */
export type GroupTest = (group: string) => boolean;

type SectionReader = (isWanted?: GroupTest) => Section[];

const CONTENT: unique symbol = Symbol('sections, or how to read them');

interface Lazy {
  [CONTENT]: Section[] | SectionReader;
}

/** One for all: V8 keeps a getter of an object's own, and all that it refers to, until a full garbage collection. */
const SECTIONS: PropertyDescriptor & ThisType<Lazy> = {
  enumerable: true,
  configurable: true,
  get(): Section[] {
    if (typeof this[CONTENT] === 'function') this[CONTENT] = this[CONTENT]();
    return this[CONTENT];
  },
  set(sections: Section[]): void {
    this[CONTENT] = sections;
  },
};

/**
 * Gives a version sections that are worked out when they are first read, and then kept. Most questions are about a few
 * versions of a long history. To copy such a version with `...` reads them too.
 */
export function withLazySections<Notes extends Version>(version: Omit<Notes, 'sections'>, read: SectionReader): Notes {
  Object.defineProperty(version, CONTENT, { value: read, writable: true });
  return Object.defineProperty(version, 'sections', SECTIONS) as Notes;
}

const parts = new WeakMap<GroupTest, WeakMap<Version, Section[]>>();

/** As `sections`, but the entries of other groups may be left out, which spares reading them. */
export function sectionsOf(version: Version, isWanted: GroupTest | undefined): Section[] {
  const content = (version as Partial<Lazy>)[CONTENT];
  if (!isWanted || typeof content !== 'function') return version.sections;
  return cached(
    cached(parts, isWanted, () => new WeakMap()),
    version,
    () => content(isWanted),
  );
}

/** Whether reading its sections costs nothing. */
export function isRead(version: Version): boolean {
  return typeof (version as Partial<Lazy>)[CONTENT] !== 'function';
}
