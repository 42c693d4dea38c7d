/** Search of the large library, beside MiniSearch, uFuzzy and fuse.js on the same entries. */

import uFuzzy from '@leeoniya/ufuzzy';
import Fuse from 'fuse.js';
import MiniSearch from 'minisearch';
import { openLibrary } from '../../engine/library/library.ts';
import { indexInMemory, type IndexedSource } from '../../engine/search/indexed-source.ts';
import { searchSources } from '../../engine/search/search.ts';
import { timelineItems } from '../../engine/views/item.ts';
import { formatNumber } from '../../parsers/wording.ts';
import { LARGE_LIBRARY } from './large-library.ts';
import { check, faster, medians, percentile, program, relnotesProgram, timed, within, type Bench } from './measure.ts';
import { HELD_OUT_QUERIES, SEARCH_QUERIES } from './search-queries.ts';

const QUERIES = Object.values(SEARCH_QUERIES).flat();
const PAGE = 100;

/** Gives the number of hits, ranked. */
type Searcher = (query: string) => number | Promise<number>;

export async function* searching(bench: Bench) {
  const home = bench.folder();
  relnotesProgram(bench, ['add', ...LARGE_LIBRARY, '--offline'], home).run();
  yield* await newProcesses(bench, home);

  const library = openLibrary({ home, cwd: process.cwd(), env: {}, offline: true });
  const sources = (await Promise.all(LARGE_LIBRARY.map((folder) => library.openAll(folder)))).flatMap(
    (part) => part.sources,
  );
  const texts = sources.flatMap((source) => timelineItems(source).map(({ entry }) => entry.text));

  const ours = await p95(relnotes((await library.openForSearch(undefined)).sources), 3);
  const what = `Search of ${formatNumber(texts.length)} entries: p95 of ${QUERIES.length} queries`;
  const fuse = new Fuse(texts, { threshold: 0.3, ignoreLocation: true });
  yield faster(what, ours, 'uFuzzy', await p95(ufuzzy(texts, {}), 3), 2);
  yield faster(what, ours, 'uFuzzy with typos', await p95(ufuzzy(texts, { intraMode: 1 }), 3), 2);
  yield faster(what, ours, 'MiniSearch', await p95(miniSearch(texts), 3), 2);
  yield faster(what, ours, 'fuse.js', await p95((query) => fuse.search(query).length, 1), 2);

  // An index is remembered by its history, so a copy of that starts from nothing.
  const unindexed = () =>
    Promise.all(sources.map((source) => indexInMemory({ ...source, history: { ...source.history } })));
  const first = await medians(
    { ours: async () => relnotes(await unindexed())('timeout'), peer: () => miniSearch(texts)('timeout') },
    3,
    0,
  );
  yield faster('First answer, with building the index', first.ours, 'MiniSearch', first.peer, 2);
}

/** Each query's time is the median of its runs. */
async function newProcesses(bench: Bench, home: string) {
  const node = program(bench, process.execPath, ['-e', '0']);
  const taken = [];
  for (const query of HELD_OUT_QUERIES.flat()) {
    const search = relnotesProgram(bench, ['search', query, '--offline'], home);
    taken.push(await medians({ search: search.run, node: node.run }, 3, 0));
    check(/^[1-9][\d,]* hits? in/.test(search.output()), `${query} found nothing`);
  }
  const [searches, starts] = [taken.map((each) => each.search), taken.map((each) => each.node)];
  const row = (which: string, share: number) =>
    within(
      `\`relnotes search\`, whole process: ${which} of ${taken.length} queries`,
      percentile(searches, share),
      '`node -e 0`',
      percentile(starts, 0.5),
      10,
    );
  return [row('the median', 0.5), row('the slowest', 1)];
}

/** With reading a page of the hits' entries, which the peers have in memory. */
function relnotes(sources: IndexedSource[]): Searcher {
  return async (query) => {
    const { total, page } = await searchSources(sources, query, undefined, {});
    await page(0, PAGE);
    return total;
  };
}

function ufuzzy(texts: string[], options: uFuzzy.Options): Searcher {
  const searcher = new uFuzzy(options);
  return (query) => searcher.search(texts, query)[0]?.length ?? 0;
}

function miniSearch(texts: string[]): Searcher {
  const index = new MiniSearch({ fields: ['text'] });
  index.addAll(texts.map((text, id) => ({ id, text })));
  return (query) => index.search(query, { prefix: true, fuzzy: 0.2, combineWith: 'AND' }).length;
}

/** Each round asks every query in turn, so that no answer comes from the query before. */
async function p95(search: Searcher, rounds: number) {
  const taken = QUERIES.map((): number[] => []);
  const answered = new Set<string>();
  for (let round = 0; round < rounds; round++) {
    for (const [index, query] of QUERIES.entries()) {
      taken[index]!.push(await timed(async () => (await search(query)) > 0 && answered.add(query)));
    }
  }
  check(answered.size > QUERIES.length / 2, `only ${answered.size} queries found anything`);
  return percentile(
    taken.map((each) => percentile(each, 0.5)),
    0.95,
  );
}
