/** The interface's speed in Chromium, against the built `relnotes serve`. */

import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../support/browser.ts';
import { corpusPath } from '../support/corpus.ts';
import { startNode } from '../support/processes.ts';
import { PROBES } from './interface-probes.ts';
import { LARGE_LIBRARY } from './large-library.ts';
import { check, ms, percentile, under, within, type Bench, type Figure } from './measure.ts';

const STARTS = 5;
const SOURCE_SWITCHES = 35;
const UNVISITED_SOURCES = 20;
const QUERIES = ['workspace', 'ec2_instance', 'deprecated option', 'certifcate', 'python 3', 'kind:breaking timeout'];
const rangeStarts = (minors: number[]) =>
  [7, 6, 5, 4, 3, 2, 1].flatMap((major) => minors.map((minor) => `${major}.${minor}.0`));
/** A brisk typist's. It lets the work that follows a paint finish before the next key. */
const PAUSE_MS = 150;
/** The app reads its library in the first seconds. */
const SETTLE_MS = 6000;

const SMALL_SOURCE = corpusPath('cloud.terraform');
const PROVIDER = corpusPath('terraform-provider-google');

export async function* interfaceFigures(bench: Bench): AsyncIterable<Figure> {
  const browser = await launchBrowser();
  const [small, large] = [appOn(browser, bench), appOn(browser, bench)];
  try {
    await small.add(SMALL_SOURCE);
    await large.add(SMALL_SOURCE, ...LARGE_LIBRARY);
    yield* await measureStart(small, large);
    yield await large.open(SMALL_SOURCE, measureFirstKey);
    yield await large.open(SMALL_SOURCE, measureSearch);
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
    startNode([bench.bin, ...args, '--offline'], { env: { ...process.env, RELNOTES_HOME: home } });
  return {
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
        await server.stop();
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

async function measureFirstKey(page: Page): Promise<Figure> {
  await librarySearchBox(page);
  return {
    work: 'A keystroke right after the start, which waits for the library to be read',
    ours: ms(await timeKey(page, 'a')),
  };
}

async function measureSearch(page: Page) {
  await page.waitForTimeout(SETTLE_MS);
  const box = await librarySearchBox(page);
  await timeKey(page, 'a');
  const times = [];
  for (const query of QUERIES) {
    await box.selectText();
    for (const letter of query) times.push(await timeKey(page, letter));
    check((await page.locator('.entry').count()) > 0, `${query} found nothing`);
  }
  return latency('Keystroke to painted hits', times);
}

async function measureSourceSwitch(page: Page) {
  await page.waitForTimeout(SETTLE_MS);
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
  await page.waitForTimeout(SETTLE_MS);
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
