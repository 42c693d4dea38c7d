import { cpSync } from 'node:fs';
import path from 'node:path';
import { corpusPath } from '../support/corpus.ts';
import type { Bench } from './measure.ts';

export const LARGE_LIBRARY = [corpusPath('collections'), corpusPath('ansible-package')];

/** The folders of so many separate copies of the large library. */
export function largeLibraries(bench: Bench, copies: number) {
  return Array.from({ length: copies }, bench.folder).flatMap((copy) =>
    LARGE_LIBRARY.map((folder) => {
      const target = path.join(copy, path.basename(folder));
      cpSync(folder, target, { recursive: true });
      return target;
    }),
  );
}
