/** The waiver file on disk. A project is untrusted, so a link in its place is neither read nor written through. */

import { lstatSync } from 'node:fs';
import path from 'node:path';
import { messageOf, RelnotesError } from '../../parsers/errors.ts';
import { replaceFile } from '../replace-file.ts';
import { readTextFile } from '../text-file.ts';
import { parseWaivers, type ParsedWaiver } from './parse-waivers.ts';

export const WAIVER_FILE = '.relnotes-waivers.yml';

export interface WaiverFile {
  /** With line feeds alone. */
  text: string;
  lineEnd: string;
  waivers: ParsedWaiver[];
}

/** Undefined where the project has none. */
export async function readWaiverFile(project: string): Promise<WaiverFile | undefined> {
  const file = path.join(project, WAIVER_FILE);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isSymbolicLink()) throw new RelnotesError('denied', `${file} is a link. Put the file itself there.`);
  const written = await readTextFile(file);
  const text = written.replace(/\r\n?/g, '\n');
  return { text, lineEnd: written.includes('\r\n') ? '\r\n' : '\n', waivers: parseWaivers(text, file) };
}

/** Replaces the file whole or not at all. Returns its path. */
export async function writeWaiverFile(project: string, text: string, lineEnd: string = '\n'): Promise<string> {
  const file = path.join(project, WAIVER_FILE);
  // An edit can part an alias from its anchor. That must not reach the disk.
  parseWaivers(text, `${file} as it would be`);
  try {
    await replaceFile(file, text.replaceAll('\n', lineEnd));
  } catch (error) {
    throw new RelnotesError('storage', `${file} cannot be written (${messageOf(error).split(',')[0]}).`);
  }
  return file;
}
