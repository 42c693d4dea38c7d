/** Markdown and RST to the model, beside changelog-parser, docutils and restructured. */

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'vite';
import { nodeConfig } from '../../build/node-bundles.ts';
import type { parseChangelog as ParseChangelog } from '../../parsers/changelog/parse.ts';
import type { Changelog } from '../../parsers/model.ts';
import { newestFirst } from '../../parsers/version-order.ts';
import { corpusPath } from '../support/corpus.ts';
import { check, faster, medians, percentile, program, relnotesProgram, type Bench } from './measure.ts';

type Parser = typeof ParseChangelog;

interface PeerLog {
  versions: { parsed: { _: string[] } }[];
}

const require = createRequire(import.meta.url);
const changelogParser: (options: { text: string }) => Promise<PeerLog> = require('changelog-parser');
const restructured = require('restructured').default;

const LARGE_BYTES = 1.4e6;
const LEAST_ENTRIES = 20;
const RST_FILE = corpusPath('ansible-package/13/CHANGELOG-v13.rst');
/** Prints the time of each parse, then the number of list items. */
const DOCUTILS = `
import sys, time, docutils.core, docutils.nodes
text = open(sys.argv[1], encoding='utf-8').read()
for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    tree = docutils.core.publish_doctree(text, settings_overrides={'report_level': 5})
    print((time.perf_counter() - start) * 1000)
print(len(list(tree.findall(docutils.nodes.list_item))))
`;

const entryCount = (logs: Pick<Changelog, 'versions'>[]) =>
  logs.flatMap(({ versions }) => versions.flatMap(({ sections }) => sections.flatMap(({ entries }) => entries))).length;
const peerCount = (logs: PeerLog[]) =>
  logs.flatMap(({ versions }) => versions.flatMap(({ parsed }) => parsed._)).length;

/** A peer counts nested items apart, and misses the entries of dialects that it does not know. */
function checkAlike(ours: number, theirs: number) {
  check(ours > theirs * 0.75 && theirs > ours / 2, `we read ${ours} entries and the peer read ${theirs}`);
}

function markdownTexts(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /CHANGELOG[^/]*\.md$/.test(name),
  );
  return names.map((name) => readFileSync(path.join(folder, name), 'utf8'));
}

/** Bundled as the bin is. The loader that runs this file would wrap the parser's functions and slow them. */
async function builtParser(bench: Bench): Promise<Parser> {
  const folder = bench.folder();
  await build({ ...nodeConfig(folder, { parse: 'parsers/changelog/parse.ts' }), logLevel: 'warn' });
  return require(path.join(folder, 'parse.js')).parseChangelog;
}

export async function* parsing(bench: Bench) {
  const parser = await builtParser(bench);
  const provider = markdownTexts(corpusPath('terraform-provider-google'));
  const wild = corpusPath('wild');
  const others = readdirSync(wild)
    .filter((name) => name.endsWith('.md'))
    .map((name) => readFileSync(path.join(wild, name), 'utf8'));
  yield await markdownInProcess(parser, "the google provider's files", provider);
  yield await markdownInProcess(parser, "the collections' Markdown files", markdownTexts(corpusPath('collections')));
  yield await markdownInProcess(parser, "other projects' Markdown files", others);

  yield* oneRelease(bench, parser, "the google provider's files joined", provider.join('\n'));
  yield* oneRelease(bench, parser, "other projects' releases, renumbered", renumbered(others));
  yield* rst(bench, parser);
}

/** Counting the entries reads every version, with all its facts. */
async function markdownInProcess(parseChangelog: Parser, what: string, texts: string[]) {
  const ours = () => entryCount(texts.map((text) => parseChangelog(text, { file: 'CHANGELOG.md' })));
  const peer = () => Promise.all(texts.map((text) => changelogParser({ text })));
  checkAlike(ours(), peerCount(await peer()));
  const taken = await medians({ ours, peer }, 41, 5);
  return faster(`Markdown to the whole model, in process: ${what}`, taken.ours, 'changelog-parser', taken.peer, 1);
}

/** One large changelog in many styles: the files' releases in turn, under new headings. */
function renumbered(texts: string[]) {
  const bodies = texts.flatMap((text) =>
    text
      .split(/^## \[?v?\d+\.\d.*$/m)
      .slice(1, -1)
      .filter((body) => !/^#{1,2} /m.test(body))
      .map((body, place) => ({ body, place })),
  );
  let size = 0;
  const kept = bodies.toSorted((a, b) => a.place - b.place).filter(({ body }) => (size += body.length) < LARGE_BYTES);
  return kept.map(({ body }, index) => `## 1.${kept.length - index}.0${body}`).join('');
}

/** The peer can only print the whole file. The release is the newest that has some entries. */
async function* oneRelease(bench: Bench, parseChangelog: Parser, what: string, text: string) {
  const file = path.join(bench.folder(), 'CHANGELOG.md');
  writeFileSync(file, text);
  const versions = newestFirst(parseChangelog(text, { file }).versions, ({ version }) => version);
  const index = versions.findIndex((each) => entryCount([{ versions: [each] }]) >= LEAST_ENTRIES);
  const [to, from] = [versions[index]!, versions[index + 1]!];
  const show = relnotesProgram(bench, ['show', file, to.version, '--json', '--offline']);
  const diff = relnotesProgram(bench, ['diff', file, from.version, to.version, '--json', '--offline']);
  const peer = program(bench, process.execPath, [require.resolve('changelog-parser/bin/cli.js'), file]);
  const taken = await medians({ show: show.run, diff: diff.run, peer: peer.run }, 15);

  const count = entryCount([{ versions: [to] }]);
  const { entries, alreadyHad } = JSON.parse(diff.output());
  check(entryCount([JSON.parse(show.output())]) === count, '`show` printed other entries');
  check(entries.length + alreadyHad.length === count, '`diff` printed other entries');
  check(peerCount([JSON.parse(peer.output())]) > count, 'the peer read too little');
  const input = `${what}, ${(text.length / 1e6).toFixed(1)} MB`;
  yield faster(`One version's notes, whole process: ${input}`, taken.show, 'changelog-parser', taken.peer, 2);
  yield faster(`A one-release \`diff\`, whole process: ${input}`, taken.diff, 'changelog-parser', taken.peer, 2);
}

async function* rst(bench: Bench, parseChangelog: Parser) {
  const python = ['python3', '/usr/bin/python3'].find(
    (name) => spawnSync(name, ['-c', 'import docutils']).status === 0,
  );
  if (!python) throw new Error('The RST benchmark needs python3 with docutils.');
  const text = readFileSync(RST_FILE, 'utf8');
  const parse = () => entryCount([parseChangelog(text, { file: RST_FILE })]);

  const repeated = program(bench, python, ['-c', DOCUTILS, RST_FILE, '3']);
  repeated.run();
  const printed = repeated.output().trim().split('\n').map(Number);
  checkAlike(parse(), printed.pop()!);
  check(restructured.parse(text).children.length > 0, 'restructured read nothing');
  const peers = {
    docutils: percentile(printed, 0.5),
    ...(await medians({ restructured: () => restructured.parse(text) }, 3, 0)),
  };
  const [peer, peerTime] = Object.entries(peers).sort(([, a], [, b]) => a - b)[0]!;
  yield faster(
    'RST to the model, in process: `CHANGELOG-v13.rst`',
    (await medians({ parse }, 21, 5)).parse,
    peer,
    peerTime,
    25,
  );

  const ours = relnotesProgram(bench, ['show', RST_FILE, '--json', '--offline']);
  const taken = await medians({ ours: ours.run, peer: program(bench, python, ['-c', DOCUTILS, RST_FILE, '1']).run }, 5);
  check(entryCount([JSON.parse(ours.output())]) === parse(), 'the command read other entries');
  yield faster('`show --json`, whole process: `CHANGELOG-v13.rst`', taken.ours, 'docutils', taken.peer, 5);
}
