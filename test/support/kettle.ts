/** A small changelog and an engine to read it with. */

import path from 'node:path';
import type { ListQuery } from '../../engine/api.ts';
import { createEngine, type Engine } from '../../engine/engine.ts';
import { testSettings, writeFiles, type Files } from './folders.ts';

export const KETTLE = `# Changelog

Read this before you descale.

## [2.1.0] - 2025-03-01

### Breaking

- spout - the \`angle\` option is now required.

### Fixed

- lid - stop the rattle at full boil.

## [2.0.0] - 2025-01-15

### Removed

- whistle - the module is gone.

### Deprecated

- lid, spout - the \`hinge\` option is deprecated and will be removed in 3.0.0.

### Added

- timer - keep water warm for an hour.

## [1.1.0] - 2024-06-01

### Changed

- lid - the \`latch\` option is deprecated.

## [1.0.0] - 2024-01-10

### Added

- First release.
`;

/** The text with a newer release on top. */
export function withRelease(text: string, version: string) {
  return text.replace('## [', `## [${version}] - 2025-09-09\n\n### Fixed\n\n- A leak in ${version}.\n\n## [`);
}

/** Settings whose working folder holds `kettle/CHANGELOG.md`. */
export function kettleSettings(files: Files = {}, offline = true) {
  const settings = testSettings({ offline });
  writeFiles(settings.cwd, { 'kettle/CHANGELOG.md': KETTLE, ...files });
  return settings;
}

export async function kettleEngine(files: Files = {}) {
  const settings = kettleSettings(files);
  const engine = createEngine(settings);
  const { sources } = await engine.call('add', { addresses: ['kettle/CHANGELOG.md'] });
  return { engine, settings, source: sources[0]!.id, file: path.join(settings.cwd, 'kettle', 'CHANGELOG.md') };
}

export async function entryRows(engine: Engine, query: ListQuery) {
  return (await engine.call('list', { query })).rows.filter((row) => row.type === 'entry');
}

export async function diffFrom(engine: Engine, source: string, from: string) {
  return (await engine.call('list', { query: { view: 'diff', source, from } })).diff;
}
