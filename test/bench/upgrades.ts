/** Impact and interfaces on real packages, beside the real tools. */

import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync } from 'node:fs';
import path from 'node:path';
import type { ImpactReport, ImpactRequest } from '../../engine/api.ts';
import { corpusPath } from '../support/corpus.ts';
import { realAnsible } from '../support/real-tools.ts';
import { writeLargeProject } from './large-project.ts';
import {
  check,
  faster,
  medians,
  ms,
  percentile,
  program,
  relnotesProgram,
  timed,
  under,
  type Bench,
} from './measure.ts';
import { FEW_ROLES, MANY_ROLES, writeRealProject } from './real-project.ts';
import { withEngine } from './served.ts';

const GENERAL = 'community.general';
const RUNS = 3;
const SAVES = 9;

/** From Ansible 8.1.0 to 13.4.0, offline: both installed releases, and the package's notes. */
export function packageUpgrade(project: string): ImpactRequest {
  const installs = ([8, 13] as const).map((release) => path.dirname(realAnsible(release).collections));
  const notes = [...installs, corpusPath('ansible-package')];
  return { project, from: { ansible: '8.1.0' }, to: { ansible: '13.4.0' }, notes: { ansible: notes } };
}

/** Between the versions that those two releases ship. */
export function generalUpgrade(project: string): ImpactRequest {
  const notes = ([13, 8] as const).map((release) => realAnsible(release).collection(GENERAL));
  return { project, from: { [GENERAL]: '7.1.0' }, to: { [GENERAL]: '12.4.0' }, notes: { [GENERAL]: notes } };
}

/** The same request on the command line. */
export function argumentsOf({ project, from = {}, to = {}, notes = {} }: ImpactRequest) {
  const options = Object.entries({ from, to, notes }).flatMap(([option, byName]) =>
    Object.entries(byName).flatMap(([name, values]) =>
      [values].flat().flatMap((each) => [`--${option}`, `${name}=${each}`]),
    ),
  );
  return [project, ...options, '--offline'];
}

/** Each run has an empty data folder, and so no cache. */
export function coldProgram(bench: Bench, args: string[]) {
  let last = relnotesProgram(bench, args);
  return { run: () => (last = relnotesProgram(bench, args)).run(), output: () => last.output() };
}

/** It sees none of the user's settings or collections. */
function ansibleProgram(bench: Bench, release: 8 | 13, [name, ...args]: string[], cwd = bench.folder(), exits = [0]) {
  const { bin } = realAnsible(release);
  const env = { PATH: [bin, process.env.PATH].join(path.delimiter), HOME: bench.folder(), LC_ALL: 'C.UTF-8' };
  return program(bench, path.join(bin, name!), args, { cwd, env }, exits);
}

/** `RELNOTES_BENCH_PROJECTS` lists more projects, as `PATH` lists folders. The peer runs their plugins. */
export async function* ansiblePackage(bench: Bench) {
  const roles = bench.folder();
  writeRealProject(roles, FEW_ROLES);
  yield await besideLint(bench, 'real roles', roles);
  for (const folder of process.env.RELNOTES_BENCH_PROJECTS?.split(path.delimiter) ?? []) {
    const copy = bench.folder();
    cpSync(folder, copy, { recursive: true });
    yield await besideLint(bench, path.basename(folder), copy);
  }
}

async function besideLint(bench: Bench, name: string, project: string) {
  // The peer takes the repository for the project.
  execFileSync('git', ['init', '--quiet', project]);
  const ours = coldProgram(bench, ['impact', ...argumentsOf(packageUpgrade(project)), '--json']);
  const rules = ['-t', 'args,syntax-check,deprecations'];
  const lint = ansibleProgram(bench, 13, ['ansible-lint', '--offline', '-f', 'json', ...rules], project, [0, 2]);
  const taken = await medians({ ours: ours.run, lint: lint.run }, RUNS);
  const { dependencies, filesScanned }: ImpactReport = JSON.parse(ours.output());
  const core = dependencies.find(({ name }) => name === 'ansible-core');
  check(core?.interface === 'compared' && core.findings.length > 0, 'core was not compared');
  check(Array.isArray(JSON.parse(lint.output())), 'ansible-lint gave no report');
  return faster(`Ansible 8.1.0 to 13.4.0: ${name}, ${filesScanned} files`, taken.ours, 'ansible-lint', taken.lint, 10);
}

export function interfaceDiff(bench: Bench, name: string, from: string, to: string) {
  const [old, next] = ([8, 13] as const).map((release) => realAnsible(release).collection(name));
  const diff = coldProgram(bench, ['diff', next!, from, to, '--fill-from', old!, '--interface', '--json', '--offline']);
  return {
    ...diff,
    check: () => check(JSON.parse(diff.output()).interface.changes.length > 0, `${name} has no changes`),
  };
}

export async function* interfaces(bench: Bench) {
  const ours = interfaceDiff(bench, GENERAL, '7.1.0', '12.4.0');
  const dumps = ([8, 13] as const).map((release) =>
    ansibleProgram(bench, release, ['ansible-doc', '--metadata-dump', '--no-fail-on-errors', GENERAL]),
  );
  const taken = await medians({ ours: ours.run, dumps: () => dumps.forEach(({ run }) => run()) }, RUNS);
  ours.check();
  check(
    dumps.every(({ output }) => output().includes(`"${GENERAL}.ufw"`)),
    'ansible-doc left out a module',
  );
  const work = `The interfaces of ${GENERAL} 7.1.0 and 12.4.0, read and compared`;
  yield faster(work, taken.ours, '`ansible-doc` on both', taken.dumps, 5);
}

export async function* afterSave(bench: Bench) {
  const [real, generated] = [bench.folder(), bench.folder()];
  const tasks = writeRealProject(real, MANY_ROLES, 2000).find(
    (file) => file.endsWith('main.yml') && file.includes('tasks'),
  )!;
  writeLargeProject(generated, 'terraform', 2000);
  const google = 'hashicorp/google';
  const provider = { to: { [google]: '7.45.0' }, notes: { [google]: corpusPath('terraform-provider-google') } };
  const [task, resource] = [
    '\n- community.general.ufw: { state: enabled }\n',
    '\nresource "google_storage_bucket" "NAME" {}\n',
  ];
  const cases = [
    [`real roles, ${GENERAL}`, generalUpgrade(real), tasks, task],
    ['real roles, the whole Ansible package', packageUpgrade(real), tasks, task],
    [
      `generated modules, ${google}`,
      { project: generated, ...provider },
      path.join(generated, 'modules/part_0/main.tf'),
      resource,
    ],
  ] as const;

  for (const [what, request, file, use] of cases) {
    const taken: number[] = [];
    await withEngine(bench, bench.folder(), async (call) => {
      const counts = new Set<number>();
      for (let save = 0; save <= SAVES; save++) {
        appendFileSync(file, use.replace('NAME', `saved_${save}`));
        const count = async () =>
          (await call('impact', request)).dependencies.reduce((sum, each) => sum + each.useCount, 0);
        taken.push(await timed(async () => counts.add(await count())));
      }
      check(counts.size === SAVES + 1, 'a saved use was not seen');
    });
    const [first, ...again] = taken;
    const figure = under(`Impact after a save, in 2,000 files: ${what}`, percentile(again, 0.5), 300);
    yield { ...figure, beside: `the first run ${ms(first!)}` };
  }
}
