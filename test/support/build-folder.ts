import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { TestProject } from 'vitest/node';
import { ROOT } from '../../build/project.mjs';

declare module 'vitest' {
  interface ProvidedContext {
    buildFolder: string;
  }
}

/** Vitest's global set-up: a folder outside the checkout, which the first test that needs a build fills. */
export function setup(project: TestProject) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'relnotes-build-')));
  // As in an installation, the bundles can find no package but this one.
  mkdirSync(path.join(folder, 'node_modules'));
  symlinkSync(path.join(ROOT, 'node_modules/electron'), path.join(folder, 'node_modules/electron'), 'junction');
  project.provide('buildFolder', folder);
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
