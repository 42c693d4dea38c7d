import { Readable } from 'node:stream';

/** On Windows a virus scanner or an indexer can hold a file for a moment, and a rename then fails with EPERM. */
const RETRY_MS = 3000;

/** Replaces a file whole or not at all, and keeps its mode and owner. Without `flush`, a power cut may lose it. */
export async function replaceFile(
  file: string,
  content: string | Uint8Array,
  { flush = true }: { flush?: boolean } = {},
): Promise<void> {
  const { writeFile } = await import('atomically');
  // Given a string or a buffer, atomically takes a short write, as on a full disk, for a whole one. A stream reports it.
  await writeFile(file, Readable.from([content]), { fsync: flush, timeout: RETRY_MS });
}
