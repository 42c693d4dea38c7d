/** What is inside the modules that a project calls. */

import { expect, test } from 'vitest';
import type { ImpactReport } from '../../../engine/api.ts';
import { tempFolder, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { impactOf } from '../../support/impact.ts';

const needs = (version: string) =>
  `terraform {\n  required_providers { pond = { source = "acme/pond", version = "${version}" } }\n}\n`;
const pump = (body: string) => `resource "pond_pump" "a" {\n  ${body}\n}\n`;
const call = (name: string, version = '1.0.0') =>
  `module "${name}" {\n  source = "acme/${name}/pond"\n  version = "${version}"\n}\n`;
const manifest = (...keys: [key: string, version: string][]) => ({
  '.terraform/modules/modules.json': JSON.stringify({
    Modules: keys.map(([Key, Version]) => {
      const Source = `registry.terraform.io/acme/${Key.split('.').at(-1)}/pond`;
      return { Key, Version, Source, Dir: `.terraform/modules/${Key}` };
    }),
  }),
});

const OLD = { 'main.tf': pump('old_flow = 1'), 'versions.tf': needs('>= 1.0') };
const NEW = { 'main.tf': 'resource "pond_jet" "a" {}', 'versions.tf': needs('>= 2.0') };
const PROJECT = { 'main.tf': call('weir'), 'versions.tf': needs('1.0.0') };
const onDisk = (key: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`.terraform/modules/${key}/${file}`, text]));

function released(first: Files, second: Files = NEW) {
  const repository = tempRepository();
  repository.commit({ ...first, 'CHANGELOG.md': '## 1.0.0\n- First.' }, { tag: 'v1.0.0' });
  repository.commit({ ...second, 'CHANGELOG.md': '## 2.0.0\n- A fix.\n## 1.0.0\n- First.' }, { tag: 'v2.0.0' });
  return repository.folder;
}

function assess(project: Files | string, notes = {}, more = {}, entry = '`old_flow` has been removed.') {
  const text = `## 2.0.0\nBREAKING CHANGES:\n\n* resource/pond_pump: ${entry}\n## 1.0.0\n- First.`;
  return impactOf(project, { notes: { 'acme/pond': tempFolder({ 'CHANGELOG.md': text }), ...notes }, ...more });
}

const named = ({ dependencies }: ImpactReport, name = 'acme/pond') => dependencies.find((each) => each.name === name);
const placesIn = (report: ImpactReport, name?: string) =>
  named(report, name)?.findings.map(
    ({ effect, uses }) => `${effect} ${uses.map(({ file, line }) => `${file}:${line}`).join(' ')}`,
  );

test('a module on disk is checked there, and the finding leads to its call', async () => {
  const report = await assess({ ...PROJECT, ...manifest(['weir', '1.0.0']), ...onDisk('weir', OLD) });
  expect(placesIn(report)).toEqual(['fails main.tf:1 .terraform/modules/weir/main.tf:2']);
  const [finding] = named(report)?.findings ?? [];
  expect(finding).toMatchObject({
    why: expect.stringContaining('inside acme/weir/pond 1.0.0'),
    byHand: expect.any(String),
  });
  expect([finding?.fixes, named(report)?.complete]).toEqual([undefined, true]);
});

test('so are the modules that it calls, in its own package and in others', async () => {
  const weir = {
    'main.tf': 'module "side" { source = "./side" }',
    'side/main.tf': call('gate'),
    'examples/a.tf': OLD['main.tf'],
  };
  const copies = { ...onDisk('weir', weir), ...onDisk('weir.side.gate', OLD) };
  const report = await assess({ ...PROJECT, ...manifest(['weir', '1.0.0'], ['weir.side.gate', '1.0.0']), ...copies });
  expect(placesIn(report)).toEqual(['fails main.tf:1 .terraform/modules/weir.side.gate/main.tf:2']);
});

test.each([
  ['no copy', {}],
  ['a copy of another version', { ...manifest(['weir', '2.0.0']), ...onDisk('weir', NEW) }],
  ['a copy that was deleted', manifest(['weir', '1.0.0'])],
])('with %s, it is read at its source, or else not checked', async (_, files) => {
  const report = await assess({ ...PROJECT, ...files }, { 'acme/weir/pond': released(OLD) });
  expect([placesIn(report), named(report)?.complete]).toEqual([['fails main.tf:1'], true]);
  expect(named(await assess({ ...PROJECT, ...files }))).toMatchObject({
    complete: false,
    unchecked: [expect.stringMatching(/acme\/weir\/pond \(main.tf:1\).*terraform init/)],
  });
});

test("the module's own target counts, not the copy on disk", async () => {
  const project = { ...PROJECT, ...manifest(['weir', '1.0.0']), ...onDisk('weir', OLD) };
  const report = await assess(project, { 'acme/weir/pond': released(OLD) }, { to: { 'acme/weir/pond': '2.0.0' } });
  expect([placesIn(report), report.complete]).toEqual([[], true]);
});

test('a module that only another calls can be given a source, and a mistyped name is refused', async () => {
  const weir = { 'acme/weir/pond': released({ 'main.tf': call('gate', '~> 1.0') }) };
  expect(named(await assess(PROJECT, weir))?.unchecked).toEqual([expect.stringContaining('acme/gate/pond')]);
  expect(placesIn(await assess(PROJECT, { ...weir, 'acme/gate/pond': released(OLD) }))).toEqual(['fails main.tf:1']);
  await expect(assess(PROJECT, { ...weir, 'acme/gait/pond': released(OLD) })).rejects.toThrow('no dependency named');
});

test('a provider that only a module uses can be named', async () => {
  const project = { 'main.tf': call('weir') };
  const notes = { 'acme/weir/pond': released(OLD) };
  expect(placesIn(await assess(project, notes))).toEqual(['fails main.tf:1']);
  await expect(assess(project, notes, { to: { 'acme/pnod': '2.0.0' } })).rejects.toThrow('no dependency named');
});

test('an unread module does not concern a provider that its root has not locked', async () => {
  const lock = 'provider "registry.terraform.io/acme/lake" {\n  version = "1.0.0"\n}\n';
  const report = await assess({
    'a/main.tf': call('weir'),
    'a/.terraform.lock.hcl': lock,
    'b/main.tf': needs('1.0.0'),
  });
  expect(named(report)?.complete).toBe(true);
});

test('a new default is only to be checked in a resource that the module may not make', async () => {
  const entry = 'The default of `flow_rate` has changed to `2`.';
  for (const [body, effect] of [
    ['', 'changes'],
    ['count = var.on', 'unknown'],
  ]) {
    const notes = { 'acme/weir/pond': released({ ...OLD, 'main.tf': pump(body) }) };
    expect(placesIn(await assess(PROJECT, notes, {}, entry))).toEqual([`${effect} main.tf:1`]);
  }
});

test("a module's requirement that excludes the provider's target is said once", async () => {
  const notes = { 'acme/weir/pond': released({ ...NEW, 'versions.tf': needs('~> 1.0') }) };
  const stays = await assess(PROJECT, notes);
  expect(named(stays)?.findings).toMatchObject([
    { effect: 'fails', text: expect.stringContaining('~> 1.0, which excludes 2.0.0') },
  ]);
  const moves = await assess(PROJECT, notes, { to: { 'acme/weir/pond': '2.0.0', 'acme/pond': '1.0.0' } });
  expect([placesIn(moves), placesIn(moves, 'acme/weir/pond')]).toEqual([['fails main.tf:1'], []]);
  const alone = await assess(PROJECT, notes, { only: ['acme/weir/pond'] });
  expect(placesIn(alone, 'acme/weir/pond')).toEqual(['fails main.tf:1']);
});

test("a module's required_version that excludes Terraform's target", async () => {
  const notes = { 'acme/weir/pond': released({ 'main.tf': 'terraform { required_version = "< 1.5" }' }) };
  expect(placesIn(await assess(PROJECT, notes, { to: { terraform: '1.9.0' } }), 'terraform')).toEqual([
    'fails main.tf:1',
  ]);
});

test('a provider that changed since the base is checked inside a module that did not', async () => {
  const repository = tempRepository();
  repository.commit(PROJECT, { tag: 'base' });
  repository.commit({ 'versions.tf': needs('2.0.0') });
  const report = await assess(repository.folder, { 'acme/weir/pond': released(OLD) }, { base: 'base' });
  expect(placesIn(report)).toEqual(['fails main.tf:1']);
});
