import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { ImpactRequest } from '../../engine/api.ts';
import { createEngine } from '../../engine/engine.ts';
import { tempFolder, testSettings, type Files } from './folders.ts';
import { installCollections, pluginFile } from './impact.ts';

type Choices = Omit<ImpactRequest, 'project'>;

/** A project, given as its folder or its files, and the calls that fix it. */
export function fixable(files: string | Files, choices: Choices) {
  const project = typeof files === 'string' ? files : tempFolder(files);
  const engine = createEngine(testSettings());
  const request = { ...choices, project };
  const propose = () => engine.call('proposeFixes', request);
  return {
    project,
    engine,
    request,
    propose,
    read: (file: string) => readFileSync(path.join(project, file), 'utf8'),
    async fixAll() {
      const proposal = await propose();
      await engine.call('applyFixes', { proposal: proposal.id, ids: proposal.fixes.map(({ id }) => id) });
      return { ...proposal, advice: proposal.byHand.map(({ advice }) => advice).join(' ') };
    },
  };
}

const BEFORE = {
  flow: { type: 'int', aliases: ['rate', 'speed'] },
  note: { type: 'str' },
  colour: { type: 'str' },
  mode: { aliases: ['style', 'manner'], choices: ['calm', 'wild'] },
  valves: { type: 'list', suboptions: { size: { type: 'int', aliases: ['bore'] }, note: { type: 'str' } } },
};
const AFTER = {
  flow: { type: 'int', aliases: ['speed'] },
  mode: { aliases: ['style', 'manner'], choices: ['calm'] },
  note: { type: 'str' },
  valves: { type: 'list', suboptions: { size: { type: 'int' }, note: { type: 'str' } } },
};

/**
 * acme.pond from 1.0.0 to 2.0.0. `pump` loses the aliases `rate` and `bore`, and the option `colour`. The default of
 * `filter`'s `mesh` changes. `jet` is renamed, and `boat` moves to acme.lake.
 */
export function pondUpgrade(mesh: object = { type: 'str', default: 'fine' }, now: unknown = 'coarse'): Choices {
  const plain = pluginFile({ note: { type: 'str' } });
  const filter = (field: object) =>
    pluginFile({
      note: { type: 'str' },
      mesh: field,
      stages: { type: 'list', suboptions: { note: {}, mesh: { ...field } } },
    });
  const modules = (sources: Record<string, string>) =>
    Object.fromEntries(Object.entries(sources).map(([name, text]) => [`plugins/modules/${name}.py`, text]));
  const before = installCollections('1.0.0', {
    'acme.pond': {
      files: modules({ pump: pluginFile(BEFORE), filter: filter(mesh), jet: plain, boat: plain, fish_facts: plain }),
    },
  });
  const after = installCollections('2.0.0', {
    'acme.pond': {
      files: modules({
        pump: pluginFile(AFTER),
        filter: filter({ ...mesh, default: now }),
        fountain: plain,
        fish_info: plain,
      }),
      changes: { deprecated_features: ['pump - the ``manner`` alias is deprecated.'] },
      routing: {
        jet: { redirect: 'acme.pond.spout' },
        spout: { redirect: 'acme.pond.fountain' },
        boat: { redirect: 'acme.lake.boat' },
        fish_facts: { redirect: 'acme.pond.fish_info' },
      },
    },
    'acme.lake': { files: modules({ boat: plain }) },
  });
  return { notes: { 'acme.pond': [before('acme.pond'), after('acme.pond')] } };
}

export const POND_PROVIDER = {
  'versions.tf': 'terraform {\n  required_providers { pond = { source = "acme/pond", version = "1.0.0" } }\n}\n',
};

/** At the target, `pond_pump` takes `set` as a list of objects, and `login` and its `exec` as objects. */
export function providerUpgrade(): Choices {
  const text = { type: 'string', optional: true };
  const nested = (nesting_mode: string, attributes: object) => ({
    nested_type: { nesting_mode, attributes },
    optional: true,
  });
  const attributes = {
    flow: text,
    set: nested('list', { name: text, value: text }),
    login: nested('single', { host: text, exec: nested('single', { command: text }) }),
  };
  const resource_schemas = { pond_pump: { block: { attributes } }, pond_jet: { block: { attributes } } };
  const folder = tempFolder({
    'schema.json': JSON.stringify({
      format_version: '1.0',
      provider_schemas: { 'registry.terraform.io/acme/pond': { resource_schemas } },
    }),
    'CHANGELOG.md':
      '## 2.0.0\nBREAKING CHANGES:\n\n* resource/pond_spout: the resource has been renamed to `pond_jet`\n## 1.0.0\n- First.',
  });
  return { notes: { pond: path.join(folder, 'CHANGELOG.md') }, schemas: [path.join(folder, 'schema.json')] };
}
