/** A file within the limit on bytes may still hold millions of tiny lines or marks, each of which costs an object. */

import { RelnotesError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { plural } from '../wording.ts';

export function checkLineCount(text: string): void {
  if (text.length <= LIMITS.changelogLines) return;
  let lines = 0;
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
    if (++lines > LIMITS.changelogLines) throw tooLarge(plural(LIMITS.changelogLines, 'line'));
  }
}

export function checkBlockCount(blocks: number): void {
  if (blocks > LIMITS.changelogBlocks) throw tooLarge(plural(LIMITS.changelogBlocks, 'entry', 'entries'));
}

export function checkEntryLength(source: string): void {
  if (source.length > LIMITS.entryCharacters)
    throw tooLarge(`${plural(LIMITS.entryCharacters, 'character')} in one entry`);
}

function tooLarge(limit: string): RelnotesError {
  return new RelnotesError('too-large', `The text is over the limit of ${limit} for a changelog.`);
}
