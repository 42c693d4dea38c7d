import { parseChangelog, type ParseOptions } from '../../../parsers/changelog/parse.ts';
import type { Changelog, Version } from '../../../parsers/model.ts';

export function entriesOf(...versions: Version[]) {
  return versions.flatMap(({ sections }) => sections.flatMap(({ entries }) => entries));
}

export function entriesIn(text: string, options?: ParseOptions) {
  return entriesOf(...parseChangelog(text, options).versions);
}

/** One line for each version, `1.0.0 2024-03-02`, then one for each of its entries, `fixed: Text`. */
export function summaryOf({ versions }: Changelog) {
  return versions.flatMap((version) => [
    [version.version, version.date].filter(Boolean).join(' '),
    ...entriesOf(version).map(({ kind, group, text }) => `${kind}${group ? ` <${group}>` : ''}: ${text}`),
  ]);
}

export function read(text: string, options?: ParseOptions) {
  return summaryOf(parseChangelog(text, options));
}

export function versionsIn(text: string) {
  return parseChangelog(text).versions.map(({ version }) => version);
}
