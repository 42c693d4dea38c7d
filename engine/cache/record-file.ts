/**
 * A file of records that can be read one by one. A table at its start gives each record's offset, length and CRC-32.
 * The checksum covers the file's key and the record's position too, so whatever is wrong shows as a mismatch.
 */

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';

const ROW_BYTES = 12;

export function encodeRecords(key: string, records: readonly (string | Uint8Array)[]): Buffer {
  const tableBytes = records.length * ROW_BYTES;
  const bytes = Buffer.alloc(records.reduce((sum, record) => sum + Buffer.byteLength(record), tableBytes));
  const seed = crc32(key);
  let offset = tableBytes;
  for (const [position, record] of records.entries()) {
    if (typeof record !== 'string') bytes.set(record, offset);
    const length = typeof record === 'string' ? bytes.write(record, offset) : record.length;
    bytes.writeUInt32LE(offset, position * ROW_BYTES);
    bytes.writeUInt32LE(length, position * ROW_BYTES + 4);
    bytes.writeUInt32LE(checksum(bytes.subarray(offset, offset + length), seed, position), position * ROW_BYTES + 8);
    offset += length;
  }
  return bytes;
}

/** Throws unless each record is just as it was written under this key. */
export function readRecords(file: string, key: string, positions: readonly number[]): Buffer[] {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const read = (offset: number, length: number): Buffer => {
      if (length === 0 || offset + length > size) throw new Error(`${file} is damaged.`);
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
    };
    const seed = crc32(key);
    return positions.map((position) => {
      const row = read(position * ROW_BYTES, ROW_BYTES);
      const record = read(row.readUInt32LE(0), row.readUInt32LE(4));
      if (checksum(record, seed, position) !== row.readUInt32LE(8)) throw new Error(`${file} is stale or damaged.`);
      return record;
    });
  } finally {
    closeSync(descriptor);
  }
}

function checksum(record: Uint8Array, seed: number, position: number): number {
  return crc32(record, (seed + position) >>> 0);
}
