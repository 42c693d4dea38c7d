import type { Entry } from '../model.ts';
import { namedSubjects } from './named-subjects.ts';
import { prefixSubjects } from './prefix-subjects.ts';
import type { Subjects } from './subject-types.ts';
import { scopeSubjects, terraformSubjects } from './terraform-subjects.ts';

/** What an entry is about. `provider` is `terraformProviderOf` its document. */
export function subjectsOf(entry: Entry, source: string, provider: string | undefined): Subjects | undefined {
  const words = entry.title ?? entry.text;
  if (provider) return terraformSubjects(entry, provider) ?? scopeSubjects(prefixSubjects(words, source), provider);
  return prefixSubjects(words, source) ?? namedSubjects(words, source);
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
