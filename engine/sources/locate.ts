import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { RelnotesError } from '../../parsers/errors.ts';
import { userPath, type Settings } from '../settings.ts';
import { readFailure } from '../text-file.ts';
import { fileOrigin, hasFileExtension } from './file-names.ts';
import type { Origin } from './snapshot.ts';

/** Where a typed path or address leads: several places for a folder of packages. Throws where nothing is there. */
export async function locate(input: string, settings: Settings): Promise<Origin[]> {
  // A file manager's "copy as path" adds quotes.
  const tidied = input.trim().replace(/^(["'])(.*)\1$/, '$2');
  if (tidied === '') throw new RelnotesError('usage', 'Name a file, a folder, a URL or a package.');
  const asTyped = path.resolve(settings.cwd, input);
  const place = existsSync(asTyped) ? asTyped : localPath(tidied, settings);

  if (!existsSync(place) && !isMeantAsPath(tidied, settings)) {
    const remote = (await import('./remote/address.ts')).remoteOrigin(tidied);
    if (remote) return [remote];
  }
  if (isDirectory(place)) return (await import('./packages.ts')).originsInFolder(place);
  return [fileOrigin(place)];
}

function localPath(text: string, settings: Settings): string {
  try {
    return userPath(/^file:\/\//i.test(text) ? fileURLToPath(text) : text, settings);
  } catch (error) {
    throw readFailure(error, text);
  }
}

/** A mistyped `CHANGELOG.md` or `docs/changes` has the shape of a package's name, and must not be sent to a registry. */
function isMeantAsPath(text: string, { cwd }: Settings): boolean {
  if (/^[a-z][\w+]+:|^git@/i.test(text)) return /^file:/i.test(text);
  const [first = '', ...rest] = text.split(/[\\/]/);
  const isHost = rest.length > 0 && /\w\.\w/.test(first);
  return (rest.length > 0 && existsSync(path.resolve(cwd, first))) || (!isHost && hasFileExtension(text));
}

function isDirectory(place: string): boolean {
  try {
    return statSync(place).isDirectory();
  } catch (error) {
    throw readFailure(error, place);
  }
}
