import path from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** The renderer. The Node bundles are in build/node-bundles.ts. */
export default defineConfig({
  root: path.join(import.meta.dirname, 'renderer'),
  // `relnotes serve` puts its secret before every path.
  base: './',
  plugins: [react()],
  build: { modulePreload: { polyfill: false }, reportCompressedSize: false, chunkSizeWarningLimit: 1000 },
});
