/** The interface's speed in Chromium, against the built `relnotes serve`. */

import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../support/browser.ts';
import { corpusPath } from '../support/corpus.ts';
import { startNode } from '../support/processes.ts';
import { PROBES } from './interface-probes.ts';
import { LARGE_LIBRARY, largeLibraries } from './large-library.ts';
import { check, ms, percentile, under, within, type Bench, type Figure } from './measure.ts';
import { HELD_OUT_MARKDOWN_QUERIES, HELD_OUT_QUERIES } from './search-queries.ts';
import { peakMegabytes, PRINT_PEAK_MEMORY } from './served.ts';

const STARTS = 5;
const SOURCE_SWITCHES = 35;
const UNVISITED_SOURCES = 20;
const rangeStarts = (minors: number[]) =>
  [7, 6, 5, 4, 3, 2, 1].flatMap((major) => minors.map((minor) => `${major}.${minor}.0`));
/** A brisk typist's. It lets the work that follows a paint finish before the next key. */
const PAUSE_MS = 150;

const SMALL_SOURCE = corpusPath('cloud.terraform');
const PROVIDER = corpusPath('terraform-provider-google');

export async function* typingFigures(bench: Bench): AsyncIterable<Figure> {
  const browser = await launchBrowser();
  const [large, markdown, tenfold] = [appOn(browser, bench), appOn(browser, bench), appOn(browser, bench)];
  try {
    await large.add(SMALL_SOURCE, ...LARGE_LIBRARY);
    yield await measureFirstKeys(large, 'The first key after the app starts', 200);
    yield await measureTyping(large, 'Keystroke to painted hits', HELD_OUT_QUERIES);
    await markdown.add(SMALL_SOURCE, PROVIDER);
    yield await measureTyping(markdown, 'The same in Markdown', Array(STARTS).fill(HELD_OUT_MARKDOWN_QUERIES));
    await tenfold.add(SMALL_SOURCE, ...largeLibraries(bench, 10));
    yield await measureFirstKeys(tenfold, 'Ten times the library: the first key', 1000);
    const megabytes = Math.max(...tenfold.peaks);
    const work = "Ten times the library: the engine's peak memory for that";
    yield { work, ours: `${Math.round(megabytes)} MB`, target: ['under 600 MB', megabytes < 600] };
  } finally {
    await browser.close();
  }
}

export async function* interfaceFigures(bench: Bench): AsyncIterable<Figure> {
  yield* typingFigures(bench);
  yield* browsingFigures(bench);
}

export async function* browsingFigures(bench: Bench): AsyncIterable<Figure> {
  const browser = await launchBrowser();
  const [small, large] = [appOn(browser, bench), appOn(browser, bench)];
  try {
    await small.add(SMALL_SOURCE);
    await large.add(SMALL_SOURCE, ...LARGE_LIBRARY);
    yield* await measureStart(small, large);
    yield* await large.open(SMALL_SOURCE, measureSourceSwitch);
    yield await large.open(corpusPath('ansible-package'), (page) => measureScrolling(page, 'the largest changelog'));
    yield* await large.open(PROVIDER, measureDiff);
  } finally {
    await browser.close();
  }
}

type App = ReturnType<typeof appOn>;

function appOn(browser: Browser, bench: Bench) {
  const home = bench.folder();
  const start = (...args: string[]) =>
    startNode(['--import', PRINT_PEAK_MEMORY, bench.bin, ...args, '--offline'], {
      env: { ...process.env, RELNOTES_HOME: home },
    });
  const peaks: number[] = [];
  return {
    /** The memory of each engine that has run, in megabytes. */
    peaks,
    add: (...sources: string[]) => start('add', ...sources).finished,

    /** Starts a new engine and a new browser profile on a source, and tells `measure` how long that took. */
    async open<Result>(source: string, measure: (page: Page, started: number) => Promise<Result>): Promise<Result> {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.addInitScript(PROBES);
      const began = Date.now();
      const server = start('serve', source);
      try {
        await page.goto(await server.address());
        const usable = await page.evaluate<number>('usable.then((time) => performance.timeOrigin + time)');
        return await measure(page, usable - began);
      } finally {
        await page.close();
        peaks.push(peakMegabytes((await server.stop()).stdout));
      }
    },
  };
}

/** From starting the process to a painted timeline, in a browser that is already open. */
async function measureStart(small: App, large: App) {
  const [smallStarts, largeStarts]: [number[], number[]] = [[], []];
  for (let run = 0; run < STARTS; run++) {
    smallStarts.push(await small.open(SMALL_SOURCE, async (_page, started) => started));
    largeStarts.push(await large.open(SMALL_SOURCE, async (_page, started) => started));
  }
  const [work, time] = ['Start to a usable timeline, large library stored', percentile(largeStarts, 0.5)];
  return [under(work, time, 1000), within(work, time, 'one small source', percentile(smallStarts, 0.5), 1.5)];
}

async function librarySearchBox(page: Page) {
  await page.getByRole('link', { name: 'Relnotes' }).click();
  await page.getByRole('searchbox').focus();
  return page.getByRole('searchbox');
}

/** Each in a new engine and a new page, as soon as the timeline is usable. */
async function measureFirstKeys(app: App, work: string, most: number): Promise<Figure> {
  const times = [];
  for (const [query] of HELD_OUT_QUERIES) {
    const time = await app.open(SMALL_SOURCE, async (page) => {
      await librarySearchBox(page);
      const taken = await timeKey(page, query.charAt(0));
      check((await page.locator('.entry').count()) > 0, 'the first key found nothing');
      return taken;
    });
    times.push(time);
  }
  return { ...under(`${work}, median`, percentile(times, 0.5), most), beside: `slowest ${ms(Math.max(...times))}` };
}

/** Each run has a new engine and a new page. Its first key has a row of its own. */
async function measureTyping(app: App, work: string, runs: readonly (readonly string[])[]): Promise<Figure> {
  const p95s = [];
  for (const queries of runs) {
    const times: number[] = [];
    await app.open(SMALL_SOURCE, async (page) => {
      const box = await librarySearchBox(page);
      await timeKey(page, 'a');
      for (const query of queries) {
        await box.selectText();
        for (const letter of query) times.push(await timeKey(page, letter));
        check((await page.locator('.entry').count()) > 0, `${query} found nothing`);
      }
    });
    p95s.push(percentile(times, 0.95));
  }
  const slowest = under(`${work}, p95 of the slowest of ${runs.length} runs`, Math.max(...p95s), 50);
  return { ...slowest, beside: `all: ${p95s.map(Math.round).join(', ')} ms` };
}

async function measureSourceSwitch(page: Page) {
  const times = [];
  const links = page.locator('.sidebar-sources a');
  for (let step = 1; step <= SOURCE_SWITCHES; step++) {
    await links.nth(-step).focus();
    times.push(await timeKey(page, 'Enter'));
  }
  for (let step = 0; step < SOURCE_SWITCHES; step++) times.push(await timeKey(page, 'ArrowUp'));
  const unprepared = [];
  for (let step = 0; step < UNVISITED_SOURCES; step++)
    unprepared.push(await timeKey(page, 'Enter', () => links.nth(step).focus()));
  return [latency('Switching source', times), withoutPrefetch(unprepared)];
}

async function measureDiff(page: Page) {
  await page.getByRole('link', { name: 'Diff' }).click();
  await page.getByRole('region', { name: 'Changes' }).waitFor();
  const [times, unprepared] = [[] as number[], [] as number[]];
  const [picker, box] = [page.getByRole('button', { name: /^From/ }), page.getByRole('combobox')];
  for (const from of rangeStarts([12, 8, 3])) {
    await picker.click();
    unprepared.push(await timeKey(page, 'Enter', () => box.fill(from)));
  }
  // The last range is the longest.
  for (const from of rangeStarts([14, 10, 5, 1])) {
    await picker.click();
    await box.fill(from);
    times.push(await timeKey(page, 'Enter'));
  }
  const entries = await page.getByRole('progressbar', { name: 'Reviewed' }).getAttribute('aria-valuemax');
  return [
    latency('Changing a range', times),
    withoutPrefetch(unprepared),
    await measureScrolling(page, `a diff of ${entries} entries`),
  ];
}

/** The browser reports only tasks of over 50 ms. */
async function measureScrolling(page: Page, what: string): Promise<Figure> {
  await page.waitForTimeout(10 * PAUSE_MS);
  const { longTasks, entriesRendered } = await page.evaluate<{ longTasks: number[]; entriesRendered: number }>(
    'scrollList()',
  );
  check(entriesRendered > 300, `only ${entriesRendered} entries were rendered`);
  const ours =
    longTasks.length > 0 ? `${longTasks.length} long tasks, up to ${ms(Math.max(...longTasks))}` : 'no long task';
  return { work: `Scrolling ${what}`, ours, target: ['no task over 50 ms', longTasks.length === 0] };
}

/** `justBefore` leaves the page no time to prefetch. */
async function timeKey(page: Page, key: string, justBefore?: () => Promise<void>) {
  await page.waitForTimeout(PAUSE_MS);
  await justBefore?.();
  await page.evaluate('timeNextKey()');
  await page.keyboard.press(key);
  return page.evaluate<number>('keyTime');
}

function withoutPrefetch(times: number[]): Figure {
  return { ...latency('The same, picked too quickly to be prefetched', times), target: undefined };
}

function latency(work: string, times: number[]): Figure {
  return { ...under(`${work}, p95`, percentile(times, 0.95), 50), beside: `median ${ms(percentile(times, 0.5))}` };
}
