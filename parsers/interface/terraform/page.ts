/** A provider's documentation page for one type. */

import { checkLength } from '../limits.ts';
import type { Subject, SubjectRef } from '../model.ts';
import { generatedFields } from './page-generated.ts';
import { pageLines } from './page-lines.ts';
import { writtenFields } from './page-written.ts';

const DEPRECATED = /\bthis (?:resource|data source) (?:is|has been) (?:now )?\**deprecated\b/i;

/** Undefined where the page lists no arguments or attributes. */
export function pageSubject({ type, name }: SubjectRef, file: string, text: string): Subject | undefined {
  checkLength(text);
  const lines = pageLines(text);
  const fields = generatedFields(lines) ?? writtenFields(lines);
  if (!fields) return undefined;
  const firstSection = lines.findIndex((line) => line.startsWith('## '));
  const introduction = lines.slice(0, Math.max(0, firstSection));
  const advice = introduction.find((line) => DEPRECATED.test(line));
  const subject: Subject = { type, name, file, ...fields, ...(advice && { deprecated: { advice } }) };
  return type === 'provider' ? { ...subject, outputs: undefined } : subject;
}
