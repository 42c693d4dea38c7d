import { factReader } from '../../../parsers/facts/facts.ts';
import { linksOf } from '../../../parsers/facts/links.ts';
import { SOURCE, type Entry } from '../../../parsers/model.ts';

/** An entry with its facts. Its text is the source less backticks and bold. */
export function readFacts(source: string, { provider, ...rest }: Partial<Entry> & { provider?: string } = {}) {
  const text = source.replace(/`|\*\*/g, '');
  const entry: Entry = {
    id: 'a',
    text,
    kind: 'changed',
    hints: [],
    subjects: [],
    line: 1,
    endLine: 1,
    [SOURCE]: source,
    ...rest,
  };
  factReader(provider && `${provider}_`)(entry);
  return { ...entry, links: linksOf(entry) };
}
