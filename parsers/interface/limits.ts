import { RelnotesError } from '../errors.ts';
import { LIMITS, MEGABYTE } from '../limits.ts';

/** A file that describes one subject has the limit of a project's file. */
export function checkLength(text: string): void {
  if (text.length > LIMITS.projectFileBytes) {
    throw new RelnotesError('too-large', `It is over the limit of ${LIMITS.projectFileBytes / MEGABYTE} MB.`);
  }
}
