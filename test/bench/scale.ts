/** The engine with the large library, and with ten times as much. */

import { rmSync } from 'node:fs';
import path from 'node:path';
import { largeLibraries } from './large-library.ts';
import { check, ms, percentile, relnotesProgram, timed, times, within, type Bench, type Figure } from './measure.ts';
import { SEARCH_QUERIES } from './search-queries.ts';
import { withEngine } from './served.ts';

export async function* scale(bench: Bench): AsyncGenerator<Figure> {
  const one = await exercise(bench, 1);
  const megabytes = (amount: number) => `${Math.round(amount)} MB`;
  const work = 'Engine memory at its peak: the large library, searched';
  yield { work, ours: megabytes(one.megabytes), target: ['under 250 MB', one.megabytes < 250] };

  yield { work: 'First search with the cache deleted, as after an upgrade', ours: ms(one.uncached) };

  const ten = await exercise(bench, 10);
  check(ten.hits === one.hits * 10, `${one.hits} hits became ${ten.hits}`);
  yield within('Ten times the library: adding', ten.adding, 'once', one.adding, 12);
  yield within('Ten times the library: first search after a start', ten.first, 'once', one.first, 12);
  yield within('Ten times the library: p95 of later searches', ten.later, 'once', one.later, 12);
  yield within('Ten times the library: first search with the cache deleted', ten.uncached, 'once', one.uncached, 12);
  const ratio = ten.megabytes / one.megabytes;
  yield {
    work: 'Ten times the library: memory',
    ours: megabytes(ten.megabytes),
    beside: `once ${megabytes(one.megabytes)}`,
    result: times(ratio),
    target: ['under 600 MB', ten.megabytes < 600],
  };
}

async function exercise(bench: Bench, copies: number) {
  const home = bench.folder();
  const adding = await timed(relnotesProgram(bench, ['add', ...largeLibraries(bench, copies), '--offline'], home).run);
  const { result, megabytes } = await withEngine(bench, home, async (call) => {
    const search = (text: string) => call('list', { query: { view: 'search', text } });
    const first = await timed(() => search('timeout'));
    const later = [];
    for (const query of Object.values(SEARCH_QUERIES).flat()) later.push(await timed(() => search(query)));
    return { first, later: percentile(later, 0.95), hits: (await search('timeout')).total };
  });
  rmSync(path.join(home, 'cache'), { recursive: true });
  const uncached = await timed(relnotesProgram(bench, ['search', 'timeout', '--offline'], home).run);
  return { adding, uncached, megabytes, ...result };
}
