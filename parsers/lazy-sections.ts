import type { Section, Version } from './model.ts';

/**
 * Gives a version sections that are worked out when they are first read, and then kept. Most questions are about a few
 * versions of a long history. To copy such a version with `...` reads them too.
 */
export function withLazySections<Notes extends Version>(version: Notes, read: () => Section[]): Notes {
  const keep = (value: Section[]): Section[] => {
    Object.defineProperty(version, 'sections', { value, writable: true });
    return value;
  };
  return Object.defineProperty(version, 'sections', { get: () => keep(read()), set: keep });
}
