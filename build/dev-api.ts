/** Vite evaluates this again, and so makes a new engine, whenever anything that it imports is edited. */

import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { guardedListener } from '../cli/serve/server.ts';
import { createEngine } from '../engine/engine.ts';
import { processSettings } from '../engine/settings.ts';
import { ROOT } from './project.mjs';

const engine = createEngine(processSettings());

export function answer(base: string, request: IncomingMessage, response: ServerResponse): void {
  guardedListener(engine, path.join(ROOT, 'renderer'), base)(request, response);
}
