/** Every stored file is JSON that carries its format version, and is replaced whole or not at all. */

import { mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { sha256 } from '@noble/hashes/sha2.js';
import * as v from 'valibot';
import { messageOf, RelnotesError } from '../../parsers/errors.ts';
import { replaceFile } from '../replace-file.ts';
import { systemCode } from '../text-file.ts';

const FORMAT = 2;
const DAMAGED_FOLDER = 'damaged';

const storedJson = v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.number() }));

/** A short file name for any text, so that untrusted names never become paths. `node:crypto` is slow to load. */
export function storedName(text: string): string {
  return Buffer.from(sha256(Buffer.from(text))).toString('hex', 0, 8);
}

/** Once this resolves, the data is on disk. Without `flush`, a power cut may lose it. */
export async function writeStored(file: string, data: object, options?: { flush?: boolean }): Promise<void> {
  try {
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await replaceFile(file, JSON.stringify({ format: FORMAT, ...data }), options);
  } catch (error) {
    throw storageFailure('written', file, error);
  }
}

/** Undefined where the file is absent, or is damaged: then it is moved to where `damagedFiles` finds it. */
export function readStored<Schema extends v.GenericSchema>(
  home: string,
  file: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  const text = unlessAbsent(file, () => readFileSync(file, 'utf8'));
  if (text === undefined) return undefined;
  const json = v.safeParse(storedJson, text);
  if (json.success) {
    if (json.output.format > FORMAT) {
      throw new RelnotesError('storage', `${file} was written by a newer Relnotes. Upgrade to read it.`);
    }
    const data = v.safeParse(schema, json.output);
    if (data.success) return data.output;
  }
  setAside(home, file);
  return undefined;
}

/** Removes a file or folder, if it is there. */
export async function removeStored(file: string): Promise<void> {
  try {
    await rm(file, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    throw storageFailure('removed', file, error);
  }
}

/** The names in a folder that may not exist yet. */
export function storedNames(folder: string): string[] {
  return unlessAbsent(folder, () => readdirSync(folder)) ?? [];
}

/** The stored files in a folder, less the halves that a killed write leaves behind. */
export function storedFiles(folder: string): string[] {
  return storedNames(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => path.join(folder, name));
}

export function damagedFiles(home: string): string[] {
  return storedFiles(path.join(home, DAMAGED_FOLDER));
}

function setAside(home: string, file: string): void {
  const name = `${Date.now()}-${path.relative(home, file).replaceAll(path.sep, '-')}`;
  // Another process may set it aside first.
  unlessAbsent(file, () => {
    mkdirSync(path.join(home, DAMAGED_FOLDER), { recursive: true });
    renameSync(file, path.join(home, DAMAGED_FOLDER, name));
  });
}

function unlessAbsent<Result>(file: string, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return undefined;
    throw storageFailure('read', file, error);
  }
}

export function storageFailure(action: string, file: string, cause: unknown): RelnotesError {
  const reason = messageOf(cause).split(',')[0];
  const message = `${file} cannot be ${action} (${reason}). RELNOTES_HOME moves the data folder.`;
  return new RelnotesError('storage', message, { cause });
}
