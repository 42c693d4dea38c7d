/** Features that must not grow faster than their input: each as a whole command, small and ten times as large. */

import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { realAnsible } from '../support/real-tools.ts';
import { writeLargeProject } from './large-project.ts';
import { check, medians, within, type Bench } from './measure.ts';
import { argumentsOf, coldProgram, generalUpgrade } from './upgrades.ts';

interface Growing {
  work: string;
  small: number;
  /** Writes an input of this size, and gives the command. */
  prepare(bench: Bench, size: number): string[];
  prints: RegExp;
}

const FEATURES: Growing[] = [
  { work: '`diff --interface`, 400 modules', small: 40, prepare: twoVersions, prints: /^Interface|\[unannounced\]/m },
  { work: '`impact --base`, 2,000 files', small: 200, prepare: bumpedProject, prints: /^ {2}Affected \(/m },
  {
    work: '`fix`, 2,000 files',
    small: 200,
    prepare: (bench, files) => ['fix', ...argumentsOf(generalUpgrade(generatedProject(bench, files)))],
    prints: /^\+\+\+ /m,
  },
  {
    work: '`fix`, one file of 2,000 tasks',
    small: 200,
    prepare(bench, count) {
      const project = bench.folder();
      const task = '    - community.general.irc:\n        channel: ops\n        msg: Done\n';
      writeFiles(project, { 'site.yml': `- hosts: all\n  tasks:\n${task.repeat(count)}` });
      return ['fix', ...argumentsOf(generalUpgrade(project))];
    },
    prints: /^\+\+\+ /m,
  },
];

export async function* growth(bench: Bench) {
  for (const { work, small, prepare, prints } of FEATURES) {
    const [once, tenfold] = [small, small * 10].map((size) => coldProgram(bench, prepare(bench, size)));
    const taken = await medians({ once: once!.run, tenfold: tenfold!.run }, 3, 0);
    check(prints.test(once!.output()) && prints.test(tenfold!.output()), `${work} did not print ${prints}`);
    yield within(work, taken.tenfold, 'a tenth of that', taken.once, 10);
  }
}

/** community.general as Ansible 8 and 13 have it, cut down to every so many of the modules that both have. */
function twoVersions(bench: Bench, count: number) {
  const sources = ([8, 13] as const).map((release) => realAnsible(release).collection('community.general'));
  const [old, next] = sources.map((source) => readdirSync(path.join(source, 'plugins/modules')));
  const shared = old!.filter((name) => name.endsWith('.py') && next!.includes(name)).sort();
  const modules = Array.from({ length: count }, (_, index) => shared[Math.floor((index * shared.length) / count)]);
  const kept = [
    'MANIFEST.json',
    'CHANGELOG.rst',
    'plugins/doc_fragments',
    ...modules.map((name) => `plugins/modules/${name}`),
  ];
  const [from, to] = sources.map((source) => {
    const folder = bench.folder();
    for (const part of kept) cpSync(path.join(source, part), path.join(folder, part), { recursive: true });
    return folder;
  });
  return ['diff', to!, '7.1.0', '12.4.0', '--fill-from', from!, '--interface', '--offline'];
}

function generatedProject(bench: Bench, files: number) {
  const project = bench.folder();
  writeLargeProject(project, 'ansible', files);
  return project;
}

function bumpedProject(bench: Bench, files: number) {
  const project = generatedProject(bench, files);
  const pin = (version: string) =>
    writeFileSync(
      path.join(project, 'requirements.yml'),
      `collections:\n  - { name: community.general, version: ${version} }\n`,
    );
  pin('7.1.0');
  for (const args of [['init'], ['add', '--all'], ['commit', '--message=Before']]) git(project, args);
  pin('12.4.0');
  return ['impact', ...argumentsOf({ project, notes: generalUpgrade(project).notes }), '--base', 'HEAD'];
}
