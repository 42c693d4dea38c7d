/** Interfaces, judged by the real Ansible and by real provider schemas. */

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { fragmentReader } from '../../engine/ecosystems/ansible/interface/fragments.ts';
import { layoutOf } from '../../engine/ecosystems/ansible/interface/layout.ts';
import { ansibleInterface, readDocumentation } from '../../engine/ecosystems/ansible/interface/from-files.ts';
import { readSchemaFile } from '../../engine/ecosystems/terraform/interface/from-files.ts';
import { comparePackages } from '../../engine/interface/compare-packages.ts';
import { folderTree } from '../../engine/sources/folder-tree.ts';
import { checkOptions, type GivenOption } from '../../parsers/interface/check.ts';
import { compareSubjects } from '../../parsers/interface/compare.ts';
import type { Field, Value } from '../../parsers/interface/model.ts';
import { sameValue } from '../../parsers/interface/values.ts';
import { filesBeside } from '../support/collections-beside.ts';
import { corpusPath } from '../support/corpus.ts';
import { tempFolder } from '../support/folders.ts';
import { realAnsible } from '../support/real-tools.ts';

interface RealOption {
  aliases?: string[];
  choices?: Value[] | Record<string, Value>;
  default?: Value;
  required?: Value;
  suboptions?: Record<string, RealOption>;
}

interface Task {
  module: string;
  args: object;
  option?: string;
}

const upgrades = (file: string) => corpusPath('../upgrades', file);
const readJson = (file: string) => JSON.parse(readFileSync(upgrades(file), 'utf8'));
const asText = (_: string, value: unknown) =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;

function folderOf(release: 8 | 13, name: string) {
  return name === 'ansible.builtin' ? realAnsible(release).core : realAnsible(release).collection(name);
}

async function installed(release: 8 | 13, name: string) {
  return (await ansibleInterface(folderTree(folderOf(release, name)), filesBeside(folderOf(release, name))))!;
}

function agrees(fields: Field[] = [], options: Record<string, RealOption> = {}): boolean {
  const real = Object.entries(options ?? {}).filter(([name]) => !/^free.form$/.test(name));
  return (
    real.length === fields.length &&
    real.every(([name, option]) => {
      const field = fields.find((each) => each.name === name);
      const choices = Array.isArray(option.choices) ? option.choices : Object.keys(option.choices ?? {});
      return (
        field &&
        sameValue(field.aliases ?? [], option.aliases ?? []) &&
        sameValue(field.default, option.default ?? undefined, field.type) &&
        (field.type === 'bool' || sameValue(field.choices ?? [], choices, 'set')) &&
        Boolean(field.required) === (option.required === 'true' && option.default == null) &&
        agrees(field.fields, option.suboptions)
      );
    })
  );
}

function given(args: object, prefix = ''): GivenOption[] {
  return Object.entries(args).flatMap(([name, value]) => {
    const items = [value].flat();
    const inner = items.filter((item) => typeof item === 'object').flatMap((item) => given(item, `${prefix}${name}.`));
    return [{ path: prefix + name, values: items.filter((item) => typeof item !== 'object').map(String) }, ...inner];
  });
}

describe('Ansible', () => {
  it.each([8, 13] as const)('%i: modules are read as ansible-doc reads them', async (release) => {
    const ours = new Map<string, Field[]>();
    const undocumented: string[] = [];
    for (const name of [
      'ansible.builtin',
      'community.general',
      'community.aws',
      'community.vmware',
      'ansible.windows',
    ]) {
      const layout = await layoutOf(folderTree(folderOf(release, name)));
      const readFragment = fragmentReader(layout, filesBeside(folderOf(release, name)));
      for (const module of [...(await layout.plugins('modules')).keys()].filter((_, index) => index % 2 === 0)) {
        const read = await readDocumentation(layout, readFragment, { type: 'modules', name: module });
        if (read) ours.set(`${name}.${module}`, read.subject.options);
        else undocumented.push(module);
      }
    }
    const home = tempFolder();
    const json = execFileSync(path.join(realAnsible(release).bin, 'ansible-doc'), ['--json', ...ours.keys()], {
      cwd: home,
      env: { PATH: process.env.PATH, HOME: home, LC_ALL: 'C.UTF-8' },
      encoding: 'utf8',
      maxBuffer: 1e8,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const real = Object.entries<{ doc: { options?: Record<string, RealOption> } }>(JSON.parse(json, asText));
    const differing = real.filter(([name, { doc }]) => !agrees(ours.get(name), doc.options)).map(([name]) => name);
    expect(undocumented.filter((name) => name !== 'async_wrapper')).toEqual([]);
    expect(real.length).toBeGreaterThan(450);
    expect(differing).toEqual([]);
  });

  it('8 to 13: tasks that break are seen, and harmless ones pass', async () => {
    const seen: boolean[] = [];
    const alarms: boolean[] = [];
    for (const [name, tasks] of Object.entries<{ breaks: Task[]; harmless: Task[] }>(
      readJson('ansible-8-to-13.json'),
    )) {
      const versions = [await installed(8, name), await installed(13, name)];
      for (const { module, args, option } of [...tasks.breaks, ...tasks.harmless]) {
        const [old, next] = await Promise.all(versions.map((each) => each.subject({ type: 'modules', name: module })));
        if (old?.status !== 'found' || next?.status !== 'found') throw new Error(`${name}.${module} was not read.`);
        const refused = checkOptions(next.subject, given(args)).filter(({ problem }) => problem !== 'deprecated');
        const changes = compareSubjects(old.subject, next.subject).filter(({ breaking }) => breaking);
        const namesIt = (each: { path: string[]; certainty: string }) =>
          each.certainty === 'exact' && each.path.join('.') === option;
        if (option) seen.push(refused.some(namesIt) && changes.some(namesIt));
        else alarms.push(refused.some(({ certainty }) => certainty === 'exact'));
      }
    }
    expect(seen.filter(Boolean).length / seen.length).toBeGreaterThanOrEqual(0.95);
    expect(alarms.filter(Boolean).length / alarms.length).toBeLessThanOrEqual(0.03);
  });
});

describe('provider schemas', () => {
  async function breaks(provider: string, ...versions: string[]) {
    const [old, next] = await Promise.all(
      versions.map((each) => readSchemaFile(upgrades(`${provider}-${each}.schema.json.gz`))),
    );
    const { changes, unchecked } = await comparePackages(
      old!.get(`hashicorp/${provider}`)!,
      next!.get(`hashicorp/${provider}`)!,
    );
    expect(unchecked).toEqual([]);
    return changes
      .filter(({ breaking, certainty }) => breaking && certainty === 'exact')
      .map(({ subject, path: steps, action }) =>
        [subject.type, subject.type === 'provider' ? '' : subject.name, ...steps, action].join(' '),
      );
  }

  it('show every break of AWS 4.67 to 5.45', async () => {
    const known: { block: string; type: string; path?: string[]; change: string }[] = readJson('aws-4.67-to-5.45.json');
    const found = new Set(await breaks('aws', '4.67.0', '5.45.0'));
    const expected = known.map(({ block, type, path: steps = [], change }) =>
      [block, block === 'provider' ? '' : type, ...steps, change === 'now-required' ? 'required' : 'removed'].join(' '),
    );
    expect(expected).toHaveLength(101);
    expect(expected.filter((each) => !found.has(each))).toEqual([]);
  });

  it('show that helm 3 wants `set` as an attribute', async () => {
    expect(await breaks('helm', '2.17.0', '3.0.2')).toContain('resource helm_release set shape');
  });
});
