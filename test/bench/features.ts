/** Every other feature, small and large: as a whole command, and as the app's first call to a running engine. */

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ImpactRequest, ListQuery } from '../../engine/api.ts';
import { BAD_INPUTS, SMALL_HEAP } from '../support/bad-inputs.ts';
import { corpusPath } from '../support/corpus.ts';
import { writeLargeProject } from './large-project.ts';
import {
  check,
  medians,
  ms,
  percentile,
  program,
  relnotesProgram,
  timed,
  under,
  within,
  type Bench,
  type Figure,
} from './measure.ts';
import { withEngine, type Call } from './served.ts';

const SMALL = corpusPath('cloud.terraform/CHANGELOG.rst');
const PROVIDER = corpusPath('terraform-provider-google');
const COLLECTIONS = corpusPath('collections');
const RUNS = 3;
const ASK_EVERY_MS = 40;

interface Feature {
  work: string;
  /** What the library holds beforehand. */
  stored?: string;
  args: string[];
  /** What the command must print. */
  prints: RegExp;
  app(call: Call): Promise<unknown>;
  /** For the command, in milliseconds. */
  most?: number;
}

export async function* startUp(bench: Bench) {
  const [help, diff] = [['--help'], ['diff', SMALL, '1.1.0', '3.0.0']].map((args) => relnotesProgram(bench, args));
  const taken = await medians(
    { node: program(bench, process.execPath, ['-e', '0']).run, help: help!.run, diff: diff!.run },
    31,
  );
  check(diff!.output().includes('Breaking (2)'), 'the diff is wrong');
  yield within('`relnotes --help`', taken.help, '`node -e 0`', taken.node, 2.5);
  yield within('`relnotes diff` on a small file', taken.diff, '`node -e 0`', taken.node, 2.5);
}

export async function* features(bench: Bench): AsyncGenerator<Figure> {
  for (const { work, stored, args, prints, app, most } of featureList(bench)) {
    const [commands, calls, waits]: [number[], number[], number[]] = [[], [], []];
    const home = () => {
      const folder = bench.folder();
      if (stored) relnotesProgram(bench, ['add', stored], folder).run();
      return folder;
    };
    for (let run = 0; run < RUNS; run++) {
      const command = relnotesProgram(bench, [...args, '--offline'], home());
      commands.push(await timed(command.run));
      check(prints.test(command.output()), `${work} did not print ${prints}`);
      const { result } = await withEngine(bench, home(), (call) => timedWithWaits(call, app));
      calls.push(result.time);
      waits.push(result.longestWait);
    }
    const time = percentile(commands, 0.5);
    yield {
      ...(most ? under(work, time, most) : { work, ours: ms(time) }),
      beside: `in the app ${ms(percentile(calls, 0.5))}, longest wait ${ms(percentile(waits, 0.5))}`,
    };
  }
}

/** Meanwhile a trivial call is made again and again, to see how long the engine can keep the interface waiting. */
async function timedWithWaits(call: Call, work: Feature['app']) {
  const ask = () => timed(() => call('browse', { path: path.join(SMALL, 'none') }));
  await ask();
  const running = timed(() => work(call));
  let longestWait = 0;
  while ((await Promise.race([running, setTimeout(ASK_EVERY_MS)])) === undefined)
    longestWait = Math.max(longestWait, await ask());
  return { time: await running, longestWait };
}

export async function* badInput(bench: Bench) {
  const taken = [];
  for (const { name, write } of BAD_INPUTS) {
    const cwd = bench.folder();
    const args = [SMALL_HEAP, bench.bin, 'show', await write(cwd), '--export', 'html'];
    const env = { ...process.env, RELNOTES_HOME: cwd };
    taken.push({ name, time: await timed(program(bench, process.execPath, args, { cwd, env }, [0, 2]).run) });
  }
  const { name, time } = taken.sort((a, b) => b.time - a.time)[0]!;
  yield under(`The slowest of ${taken.length} bad inputs: ${name}`, time, 5000);
}

function featureList(bench: Bench): Feature[] {
  const clone = bench.folder();
  execFileSync('git', ['clone', '--quiet', corpusPath('community.general.bundle'), clone]);
  const notes = {
    ansible: ['community.general', clone, '12.4.0'],
    terraform: ['hashicorp/google', PROVIDER, '7.45.0'],
  } as const;
  const [guide12 = '', guide13 = ''] = [12, 13].map((major) =>
    corpusPath(`ansible-package/${major}/porting_guide_${major}.rst`),
  );
  const [notes12 = '', notes13 = ''] = [12, 13].map((major) =>
    corpusPath(`ansible-package/${major}/CHANGELOG-v${major}.rst`),
  );
  const longDiff: ListQuery = { view: 'diff', source: PROVIDER, from: '1.20.0', to: '7.45.0' };

  const impact = (ecosystem: keyof typeof notes, files?: number): Feature => {
    const [name, source, to] = notes[ecosystem];
    const project = files ? bench.folder() : corpusPath('projects', ecosystem);
    if (files) writeLargeProject(project, ecosystem, files);
    const request: ImpactRequest = { project, notes: { [name]: source }, to: { [name]: to } };
    return {
      work: `Impact on ${files ? '2,000 files' : 'a small project'} with ${name}`,
      args: ['impact', project, '--notes', `${name}=${source}`, '--to', `${name}=${to}`],
      prints: /^ {2}(?:Affected|Check) \(/m,
      app: (call) => call('impact', request),
    };
  };
  const scan = (ecosystem: keyof typeof notes): Feature => {
    const project = bench.folder();
    writeLargeProject(project, ecosystem, 2000);
    return {
      work: `Scan 2,000 ${ecosystem} files, with no notes to match`,
      args: ['impact', project],
      prints: /2,0\d\d files/,
      app: (call) => call('impact', { project }),
      most: 2000,
    };
  };
  const compare = (what: string, older: string, newer: string): Feature => ({
    work: `Compare the ${what} of Ansible 12 and 13`,
    args: ['compare', older, newer],
    prints: /Repeated \(/,
    app: (call) => call('list', { query: { view: 'compare', old: { source: older }, new: { source: newer } } }),
  });
  const report = (format: 'markdown' | 'html'): Feature => ({
    work: `Export a 7,000-entry diff as ${format}`,
    args: ['diff', PROVIDER, '1.20.0', '7.45.0', ...(format === 'html' ? ['--export', format] : ['--markdown'])],
    prints: /google_compute_instance/,
    app: (call) => call('export', { of: longDiff, format }),
  });

  return [
    {
      work: 'Add one small file',
      args: ['add', SMALL],
      prints: /4 versions/,
      app: (call) => call('add', { addresses: [SMALL] }),
    },
    {
      work: 'Add 92 collections',
      args: ['add', COLLECTIONS],
      prints: /amazon\.aws/,
      app: (call) => call('add', { addresses: [COLLECTIONS] }),
    },
    {
      work: 'Refresh them',
      stored: COLLECTIONS,
      args: ['refresh'],
      prints: /amazon\.aws/,
      async app(call) {
        const { sources } = await call('library', {});
        await call('refresh', { sources: sources.map(({ id }) => id) });
      },
    },
    {
      work: 'First search of them',
      stored: COLLECTIONS,
      args: ['search', 'timeout'],
      prints: /\d+ hits/,
      app: (call) => call('list', { query: { view: 'search', text: 'timeout' } }),
    },
    {
      work: "Join community.general's git history, and diff 8.6.11 to 12.4.0",
      args: ['diff', clone, '8.6.11', '12.4.0'],
      prints: /Removed \(53\)/,
      app: (call) => call('list', { query: { view: 'diff', source: clone, from: '8.6.11', to: '12.4.0' } }),
    },
    impact('ansible'),
    impact('terraform'),
    scan('ansible'),
    scan('terraform'),
    impact('ansible', 2000),
    impact('terraform', 2000),
    compare('porting guides', guide12, guide13),
    compare('changelogs', notes12, notes13),
    report('markdown'),
    report('html'),
  ];
}
