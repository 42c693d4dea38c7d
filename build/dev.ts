/** `npm run dev`: the interface in a browser, with hot reload. An edit to the engine applies from the next call. */

import path from 'node:path';
import { createServer, isRunnableDevEnvironment, type Plugin } from 'vite';
import { secretBase } from '../cli/serve/guard.ts';
import { LOOPBACK } from '../cli/serve/server.ts';
import type * as Api from './dev-api.ts';
import { ROOT } from './project.mjs';

const base = secretBase();

const server = await createServer({
  configFile: path.join(ROOT, 'vite.config.ts'),
  base,
  plugins: [engineApi()],
  // So that the address is the first line printed.
  logLevel: 'warn',
  server: { host: LOOPBACK, cors: false },
});
await server.listen();
console.log(server.resolvedUrls?.local[0]);

function engineApi(): Plugin {
  return {
    name: 'engine-api',
    configureServer({ environments: { ssr }, middlewares }) {
      if (!isRunnableDevEnvironment(ssr)) throw new Error('Vite cannot run the engine.');
      middlewares.use(async (request, response, next) => {
        // Vite would redirect to `base`, and so tell the secret to anyone who asks.
        if (!request.url?.startsWith(base)) return void response.writeHead(403).end();
        if (!request.url.startsWith(`${base}api/`)) return next();
        try {
          const api = await ssr.runner.import<typeof Api>(path.join(ROOT, 'build/dev-api.ts'));
          api.answer(base, request, response);
        } catch (error) {
          next(error);
        }
      });
    },
  };
}
