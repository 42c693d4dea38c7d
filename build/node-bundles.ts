import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { InlineConfig, Plugin, Rolldown } from 'vite';
import { hashOfCode } from '../engine/cache/build-id.ts';
import { ROOT } from './project.mjs';

/**
 * CommonJS, which Node starts sooner than ES modules, and which a sandboxed preload must be. Each `import()` is a chunk
 * that loads on demand. The folder is flat: modules find `../renderer` and `../samples` from their own place.
 */
export function nodeConfig(outDir: string, input: Record<string, string>): InlineConfig {
  const output: Rolldown.OutputOptions = {
    format: 'cjs',
    strict: true,
    // V8 builds a `const` into the code that it optimises, and reads a `var` anew each time.
    topLevelVar: false,
    dynamicImportInCjs: false,
    entryFileNames: '[name].js',
    chunkFileNames: '[name]-[hash].js',
    // Text in one byte a character loads sooner. Names and lines stay, for stack traces.
    comments: false,
    minify: { compress: false, mangle: false, codegen: { asciiOnly: true, removeWhitespace: false } },
    // Each with all that it imports. Left alone, a short `diff` would open some twenty chunks.
    codeSplitting: {
      groups: [
        // The launcher loads these when they are first used.
        { name: 'deferred-yaml', test: /node_modules[\\/]js-yaml[\\/]/ },
        { name: 'deferred-entities', test: /node_modules[\\/]entities[\\/]/ },
        { name: 'program', test: /cli[\\/]program\.ts$/ },
        { name: 'common', test: /cli[\\/]commands[\\/]diff\.ts$/ },
      ],
    },
  };
  return {
    configFile: false,
    root: ROOT,
    publicDir: false,
    define: { BUILD_ID: JSON.stringify(hashOfCode(ROOT)) },
    plugins: [wasmBesideBundles()],
    ssr: { noExternal: true, external: ['electron'] },
    build: {
      ssr: true,
      ssrEmitAssets: true,
      target: 'node20.19',
      outDir,
      emptyOutDir: false,
      reportCompressedSize: false,
      // The WebAssembly loader of tree-sitter has an `eval`.
      rolldownOptions: { input, output, checks: { eval: false } },
    },
  };
}

/** Turns `import.meta.resolve('package/file.wasm')` into the address of a copy, as the package is not installed. */
function wasmBesideBundles(): Plugin {
  const reference = /import\.meta\.resolve\(\s*['"]([^'"]+\.wasm)['"],?\s*\)/g;
  return {
    name: 'wasm-beside-bundles',
    transform: {
      filter: { code: '.wasm' },
      handler(code, module) {
        return code.replaceAll(reference, (_call, specifier: string) => {
          const file = createRequire(module).resolve(specifier);
          const fileName = path.basename(file);
          this.emitFile({ type: 'asset', fileName, originalFileName: file, source: readFileSync(file) });
          return `new URL(${JSON.stringify(fileName)}, import.meta.url).href`;
        });
      },
    },
  };
}
