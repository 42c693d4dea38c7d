/** Text that comes through a pipe in the place of a file. */

import { createReadStream } from 'node:fs';
import { processSettings, userPath } from '../engine/settings.ts';
import { readFailure, readTextFile } from '../engine/text-file.ts';
import { checkFileSize, decodeText } from '../parsers/decode-text.ts';
import { RelnotesError } from '../parsers/errors.ts';

const STANDARD_INPUT = ['-', '/dev/stdin'];

/** `-`, or what a shell puts for `<(git show v1:CHANGELOG.md)`. */
export function isPiped(typed: string): boolean {
  return STANDARD_INPUT.includes(typed) || /^\/(?:dev|proc\/self)\/fd\/\d+$/.test(typed);
}

/** The text of a FILE as it was typed, which may be a pipe. */
export function readInput(typed: string): Promise<string> {
  return isPiped(typed) ? readPiped(typed) : readTextFile(userPath(typed, processSettings()));
}

export async function readPiped(typed: string): Promise<string> {
  const isStandard = STANDARD_INPUT.includes(typed);
  const name = isStandard ? 'Standard input' : typed;
  const stream = isStandard ? process.stdin : createReadStream(typed);
  if (stream.readableEnded) throw new RelnotesError('usage', `${name} (-) can be read only once.`);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      checkFileSize((size += chunk.length), name);
      chunks.push(chunk);
    }
  } catch (error) {
    throw readFailure(error, name);
  }
  return decodeText(Buffer.concat(chunks), name);
}
