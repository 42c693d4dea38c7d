/** Impact keeps what it has parsed between runs. None of that may show in a result. */

import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import type { ImpactRequest } from '../../../engine/api.ts';
import { tempFolder, testSettings, writeFiles } from '../../support/folders.ts';
import { pluginFile } from '../../support/impact.ts';
import { POND_PROJECT, pondVersions } from '../../support/pond-upgrade.ts';

/** With modules of its own, so that it remembers nothing. */
async function newEngine() {
  vi.resetModules();
  const { assessImpact } = await import('../../../engine/impact/assess.ts');
  const { ECOSYSTEMS } = await import('../../../engine/ecosystems/index.ts');
  const library = (await import('../../../engine/library/library.ts')).openLibrary(testSettings());
  return (request: ImpactRequest) => assessImpact(request, ECOSYSTEMS, library);
}

test('after each change, a running engine gives the report that a new one gives', { timeout: 120_000 }, async () => {
  const project = tempFolder(POND_PROJECT);
  const [old, next] = pondVersions();
  const request = { project, to: { 'acme.pond': '2.0.0' }, notes: { 'acme.pond': [old, next] } };
  const fragment = (options: object) => `class ModuleDocFragment:\n    ${pluginFile(options)}`;
  const pump = pluginFile({ flow: {}, colour: {} }, { extends_documentation_fragment: ['acme.pond.shared'] });
  const changes = {
    'a use is added': () => writeFiles(project, { 'tasks/more.yml': '\n- acme.pond.pump: { depth: 1 }\n' }),
    'a module takes a fragment': () =>
      writeFiles(next, { 'plugins/modules/pump.py': pump, 'plugins/doc_fragments/shared.py': fragment({ speed: {} }) }),
    'only the fragment changes': () => writeFiles(next, { 'plugins/doc_fragments/shared.py': fragment({ spend: {} }) }),
    'the routing changes': () =>
      writeFiles(next, { 'meta/runtime.yml': 'plugin_routing: { modules: { pump: { tombstone: { a: b } } } }' }),
    'a file becomes a link that leads out': () => {
      rmSync(path.join(project, 'tasks/more.yml'));
      symlinkSync(path.join(tempFolder({ 'a.yml': '[]' }), 'a.yml'), path.join(project, 'tasks/more.yml'));
    },
  };

  const running = await newEngine();
  let before = await running(request);
  for (const [name, change] of Object.entries(changes)) {
    change();
    const report = await running(request);
    expect({ name, report }).not.toEqual({ name, report: before });
    expect({ name, report }).toEqual({ name, report: await (await newEngine())(request) });
    before = report;
  }
});
