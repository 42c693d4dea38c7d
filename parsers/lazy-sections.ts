import type { Section, Version } from './model.ts';

const CONTENT: unique symbol = Symbol('sections, or how to read them');

interface Lazy {
  [CONTENT]: Section[] | (() => Section[]);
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
export function withLazySections<Notes extends Version>(
  version: Omit<Notes, 'sections'>,
  read: () => Section[],
): Notes {
  Object.defineProperty(version, CONTENT, { value: read, writable: true });
  return Object.defineProperty(version, 'sections', SECTIONS) as Notes;
}

/** Whether reading its sections costs nothing. */
export function isRead(version: Version): boolean {
  return typeof (version as Partial<Lazy>)[CONTENT] !== 'function';
}
