/**
 * Results that are slow to compute, kept on disk between processes. Nothing here fails: a file that is absent, damaged,
 * stale or from another build is a miss, and one that cannot be written is left out.
 */

import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { buildId } from './build-id.ts';
import { encodeRecords, readRecords } from './record-file.ts';
import { sizeLimiter } from './size-limit.ts';

/** One file. `owner` and `name` become its path, so each is a fixed word or a `storedName`, never a user's text. */
export interface Slot {
  /** The id of the source that the result is from. `remove` takes all that an owner has. */
  owner: string;
  name: string;
  /** Stands for all that the result depends on, beside the build. A result under a new key replaces the old one. */
  key: string;
}

export interface Cache {
  /** A value is whatever `structuredClone` keeps: typed arrays and maps, but no functions, classes or symbol keys. */
  get<Value>(slot: Slot, compute: () => Value | Promise<Value>): Promise<Value>;
  /** For a long list of JSON values, of which few are needed at a time. Says whether it was written. */
  writeList(slot: Slot, values: readonly object[]): Promise<boolean>;
  /** Reads only the values at these positions. Undefined for a miss. */
  readList<Value extends object>(slot: Slot, positions: readonly number[]): Value[] | undefined;
  remove(owner: string): Promise<void>;
}

const MAX_BYTES = 2 ** 30;

export function openCache(home: string, maxBytes: number = MAX_BYTES): Cache {
  const root = path.join(home, 'cache', 'computed');
  const afterWrite = sizeLimiter(root, maxBytes);
  const fileOf = ({ owner, name }: Slot): string => path.join(root, owner, name);
  const keyOf = ({ owner, name, key }: Slot): string => JSON.stringify([buildId(), owner, name, key]);

  function read<Value>(
    slot: Slot,
    positions: readonly number[],
    decode: (record: Buffer) => Value,
  ): Value[] | undefined {
    try {
      return readRecords(fileOf(slot), keyOf(slot), positions).map(decode);
    } catch {
      return undefined;
    }
  }

  async function write(slot: Slot, records: readonly (string | Uint8Array)[]): Promise<boolean> {
    const { writeFile } = await import('atomically');
    try {
      const bytes = encodeRecords(keyOf(slot), records);
      if (bytes.length > maxBytes) return false;
      await mkdir(path.join(root, slot.owner), { recursive: true, mode: 0o700 });
      // A reader in another process has the old file or the new one. Nothing is worth a flush or a second try.
      await writeFile(fileOf(slot), bytes, { fsync: false, timeout: 0 });
      afterWrite(bytes.length);
      return true;
    } catch {
      return false;
    }
  }

  return {
    async get<Value>(slot: Slot, compute: () => Value | Promise<Value>): Promise<Value> {
      const found = read<Value>(slot, [0], deserialize);
      if (found) return found[0] as Value;
      const value = await compute();
      await write(slot, [serialize(value)]);
      return value;
    },
    writeList: (slot, values) =>
      write(
        slot,
        values.map((value) => JSON.stringify(value)),
      ),
    readList: (slot, positions) => read(slot, positions, (record) => JSON.parse(record.toString())),
    remove: (owner) => rm(path.join(root, owner), { recursive: true, force: true }).catch(() => {}),
  };
}
