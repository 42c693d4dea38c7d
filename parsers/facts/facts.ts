import type { Entry } from '../model.ts';
import { leadingSubjects } from './subjects.ts';

/**
 * Fills in what an entry's wording tells. `source` is its raw markup, and `provider` is `terraformProviderOf` its
 * document.
 */
export function addFacts(entry: Entry, source: string, provider?: string): void {
  const types = provider ? source.match(new RegExp(`\\b${provider}_[\\w*]+`, 'g')) : null;
  entry.subjects = types ? [...new Set(types)] : leadingSubjects(entry.text);
}
