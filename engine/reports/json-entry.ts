import { linksOf, type Link } from '../../parsers/facts/links.ts';
import type { Entry } from '../../parsers/model.ts';

/** An entry as all JSON has it. The model has no links, so those are read from the markup here. */
export function jsonEntry(entry: Entry): Entry & { links?: Link[] } {
  return { ...entry, links: linksOf(entry) };
}
