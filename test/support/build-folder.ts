import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    buildFolder: string;
  }
}

/** Vitest's global set-up: a folder outside the checkout, which the first test that needs a build fills. */
export function setup(project: TestProject) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'relnotes-build-')));
  project.provide('buildFolder', folder);
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
