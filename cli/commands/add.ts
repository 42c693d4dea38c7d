import type { Added } from '../../engine/api.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { skippedNotices } from '../../parsers/wording.ts';
import { forEachTyped, withEngine, type Call } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { isPiped, readPiped } from '../piped-input.ts';
import { printNotices, printResult } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

interface AddOptions extends CommonOptions {
  name?: string;
  /** The source that the notes are joined to. */
  to?: string;
}

export async function run(typed: string[], options: AddOptions): Promise<number> {
  if (options.name !== undefined && (typed.length > 1 || options.to !== undefined)) {
    throw new RelnotesError('usage', '--name takes one SOURCE, and no --to.');
  }
  return withEngine(options, async (call) => {
    const { results, failed } = await forEachTyped(typed, (source) => addOne(call, source, options));
    const added: Added = {
      sources: [...new Map(results.flatMap(({ sources }) => sources).map((source) => [source.id, source])).values()],
      skipped: results.flatMap(({ skipped }) => skipped),
    };
    printNotices(skippedNotices(added.skipped));
    printResult(options, added, sourceLines(added.sources));
    return failed || added.sources.length === 0 ? EXIT.error : EXIT.done;
  });
}

async function addOne(call: Call, source: string, { name, to }: AddOptions): Promise<Added> {
  if (to !== undefined) {
    if (isPiped(source)) throw new RelnotesError('usage', '--to takes a path or an address, not standard input.');
    return { sources: [await call('fillGap', { source: to, address: source })], skipped: [] };
  }
  if (isPiped(source)) return call('add', { text: await readPiped(source), name });
  const added = await call('add', { addresses: [source] });
  const [only, ...others] = added.sources;
  if (name === undefined || !only) return added;
  if (others.length > 0) {
    throw new RelnotesError('usage', `${added.sources.length} packages were added, so none was named ${name}.`);
  }
  return { ...added, sources: [await call('rename', { source: only.id, name })] };
}
