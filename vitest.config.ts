import { defineConfig, type TestProjectConfiguration } from 'vitest/config';

function project(name: string, include: string, exclude: string[] = []): TestProjectConfiguration {
  // Generous, so that a loaded machine fails nothing. Speed is for the benchmarks to judge.
  const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };
  return { test: { name, include: [include], exclude, ...patience } };
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/build-folder.ts',
    projects: [
      project('unit', 'test/**/*.test.{ts,tsx}', ['test/{e2e,corpus}/**']),
      project('e2e', 'test/e2e/**/*.test.ts'),
      project('corpus', 'test/corpus/**/*.test.ts'),
    ],
  },
});
