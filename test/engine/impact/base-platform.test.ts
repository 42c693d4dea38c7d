import { expect, test } from 'vitest';
import type { ImpactRequest } from '../../../engine/api.ts';
import { packageSources, playbook } from '../../support/ansible-package.ts';
import { changed } from '../../support/base.ts';
import { testSettings, type Files } from '../../support/folders.ts';
import { effectsOf, impactOf } from '../../support/impact.ts';

const TASKS = playbook('acme.pond.pump: {fast: true}', 'acme.well.pump: {fast: true}', 'user: {colour: red}');
const pip = (line: string) => ({ 'requirements.txt': `${line}\n` });
const lock = (version: string) => ({ 'uv.lock': `[[package]]\nname = "ansible"\nversion = "${version}"\n` });
const PINNED_POND = { 'requirements.yml': 'collections:\n  - { name: acme.pond, version: 1.0.0 }\n' };
const [POND, PACKAGE, CORE] = ['acme.pond 1.0.0 2.0.0', 'ansible 21.0.0 22.0.0', 'ansible-core 2.31.0 2.32.0'];

test.each<[string, Files, Files, Partial<ImpactRequest>, string[], string[]]>([
  ['a pin', pip('ansible==21.0.0'), pip('ansible==22.0.0'), {}, [POND, PACKAGE, CORE], ['fails 3', 'fails 5']],
  ['a range', pip('ansible~=21.0'), pip('ansible~=22.0'), {}, [POND, PACKAGE, CORE], ['fails 3', 'fails 5']],
  ['a lock file', lock('21.0.0'), lock('22.0.0'), {}, [POND, PACKAGE, CORE], ['fails 3', 'fails 5']],
  [
    'a collection with its own pin',
    { ...pip('ansible==21.0.0'), ...PINNED_POND },
    pip('ansible==22.0.0'),
    {},
    [PACKAGE, CORE],
    ['fails 5'],
  ],
  [
    'only one of its collections',
    pip('ansible==21.0.0'),
    pip('ansible==22.0.0'),
    { only: ['acme.pond'] },
    [POND, PACKAGE],
    ['fails 3'],
  ],
  [
    'only core',
    pip('ansible==21.0.0'),
    pip('ansible==22.0.0'),
    { only: ['ansible-core'] },
    [PACKAGE, CORE],
    ['fails 5'],
  ],
  ['another Python package', pip('ansible==21.0.0'), pip('ansible==21.0.0\nrequests==2.0'), {}, [], []],
])('the Ansible package, with %s', async (_, before, after, request, ranges, effects) => {
  const { folder } = changed({ ...TASKS, ...before }, after);
  const notes = { ansible: packageSources() };
  const report = await impactOf(folder, { base: 'main', notes, ...request }, testSettings({ offline: true }));
  expect(report.dependencies.map(({ name, from, to }) => `${name} ${from} ${to}`)).toEqual(ranges);
  expect([report.complete, effectsOf(report)]).toEqual([true, effects]);
});

test('only a collection that has left the package still fails', async () => {
  const { folder } = changed(
    { ...playbook('acme.moat.pump:', 'acme.pond.pump: {fast: true}'), ...pip('ansible==21.0.0') },
    pip('ansible==22.0.0'),
  );
  const request = { base: 'main', only: ['acme.moat'], notes: { ansible: packageSources() } };
  expect(effectsOf(await impactOf(folder, request, testSettings({ offline: true })))).toEqual(['fails 3']);
});

test('a pinned collection stays out even where the package cannot be read', async () => {
  const { folder } = changed({ ...TASKS, ...PINNED_POND, ...pip('ansible==21.0.0') }, pip('ansible==22.0.0'));
  const { complete, base } = await impactOf(folder, { base: 'main' }, testSettings({ offline: true }));
  expect([complete, base?.unchanged]).toEqual([false, ['acme.pond']]);
});
