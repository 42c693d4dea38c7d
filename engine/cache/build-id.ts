/** What tells one build's cached results from another's. */

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { storedName } from '../library/stored-file.ts';

/** The bundler puts `hashOfCode` here. */
declare const BUILD_ID: string | undefined;

let unbundled: string | undefined;

export function buildId(): string {
  if (typeof BUILD_ID === 'string') return BUILD_ID;
  return (unbundled ??= hashOfCode(path.join(import.meta.dirname, '../..')));
}

/** Of the engine, the parsers and the libraries' versions. The app and the command line of one release share it. */
export function hashOfCode(root: string): string {
  const code = ['engine', 'parsers'].flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.(?:ts|json)$/.test(file))
      .map((file) => `${folder}/${file.replaceAll(path.sep, '/')}`),
  );
  const files = [...code.sort(), 'package-lock.json'];
  return storedName(files.map((file) => readFileSync(path.join(root, file), 'utf8')).join('\0'));
}
