/** What the generated and the hand-written pages of providers have in common. */

import type { Field, Subject } from '../model.ts';

export type PageFields = Pick<Subject, 'certainty' | 'options' | 'outputs' | 'open' | 'openOutputs'>;

/** What is said of an argument comes at the start of its line. */
const LINE_LENGTH = 2000;
const DEFAULT = /\bdefault(?:s to|(?: value)? is|(?: value)?:) `([^`]+)`(?=[.,)]|\s*$)/i;

/** The lines outside code fences, less empty ones. */
export function pageLines(text: string): string[] {
  let fenced = false;
  return text.split(/\r\n?|\n/).flatMap((whole) => {
    const line = whole.slice(0, LINE_LENGTH).trimEnd();
    const isFence = /^\s*(?:```[^`]*|~~~.*)$/.test(line);
    // A fence that was never closed must not hide the reference.
    fenced = isFence ? !fenced : fenced && !/^## (?:Schema|Arguments? Reference)$/.test(line);
    return isFence || fenced || line === '' ? [] : [line];
  });
}

export function describedDefault(description: string): Pick<Field, 'default' | 'inferredDefault'> {
  const value = DEFAULT.exec(description)?.[1]?.replace(/^"(.*)"$/, '$1');
  return value === undefined ? {} : { default: value, inferredDefault: true };
}
