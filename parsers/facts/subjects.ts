import type { Entry } from '../model.ts';
import { keywordsIn, type Keywords } from './keywords.ts';
import { namedSubjects } from './named-subjects.ts';
import { prefixOf, prefixSubjects } from './prefix-subjects.ts';
import type { Subjects } from './subject-types.ts';
import { scopeSubjects, terraformSubjects } from './terraform-subjects.ts';

/** Tells what an entry is about, from its raw markup. */
export type SubjectReader = (entry: Entry, source: string, keywords: Keywords) => Subjects | undefined;

/** `provider` is `terraformProviderOf` the document. Entries that open alike share one list of names. */
export function subjectReader(provider: string | undefined): SubjectReader {
  const byPrefix = new Map<string, Subjects | undefined>();
  const leadingSubjects = (words: string, source: string): Subjects | undefined => {
    const prefix = prefixOf(words, source);
    if (prefix === undefined) return undefined;
    const known = byPrefix.get(prefix);
    if (known || byPrefix.has(prefix)) return known;
    const subjects = provider ? scopeSubjects(prefixSubjects(prefix), provider) : prefixSubjects(prefix);
    byPrefix.set(prefix, subjects);
    return subjects;
  };

  return (entry, source, keywords) => {
    const words = entry.title ?? entry.text;
    if (provider) return terraformSubjects(entry, provider) ?? leadingSubjects(words, source);
    return leadingSubjects(words, source) ?? namedSubjects(words, source, entry.title ? keywordsIn(words) : keywords);
  };
}

/** Whether a subject, which may be a glob such as `rax*`, names this module, plugin or resource. */
export function subjectMatches(subject: string, name: string): boolean {
  if (!subject.includes('*')) return subject === name;
  const [first = '', ...middle] = subject.split('*');
  const last = middle.pop() ?? '';
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = name.indexOf(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}
