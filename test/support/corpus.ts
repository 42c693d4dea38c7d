import path from 'node:path';

const root = process.env.RELNOTES_CORPUS ?? path.join(import.meta.dirname, '../../../shared/corpus');

/** A path in the corpus of real changelogs, which is kept outside the project. */
export function corpusPath(...parts: string[]) {
  return path.resolve(root, ...parts);
}
