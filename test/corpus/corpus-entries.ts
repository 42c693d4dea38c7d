import { readdirSync, readFileSync } from 'node:fs';
import { markupOf } from '../../parsers/changelog/markup.ts';
import { parseChangelog } from '../../parsers/changelog/parse.ts';
import { corpusPath } from '../support/corpus.ts';

/** Every changelog and guide of the corpus, by its path there. */
export function changelogFiles() {
  return readdirSync(corpusPath(), { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && /\.(?:md|markdown|rst|txt)$|^changelog\.ya?ml$/.test(file.name))
    .map((file) => `${file.parentPath}/${file.name}`.slice(corpusPath().length + 1).replaceAll('\\', '/'))
    .filter((file) => file !== 'README.md');
}

export function readEntries(file: string) {
  const text = readFileSync(corpusPath(file), 'utf8');
  const { versions, format } = parseChangelog(text, { file });
  const entries = versions.flatMap(({ sections }) => sections.flatMap((section) => section.entries));
  return { entries, markupOf: (entry: (typeof entries)[number]) => markupOf(entry, format) };
}
