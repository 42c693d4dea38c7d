import { createEngine } from '../../engine/engine.ts';
import { processSettings } from '../../engine/settings.ts';
import type { CommonOptions } from '../options.ts';
import { addSources, serveInterface } from '../serve/opening.ts';

export async function run(sources: string[], options: CommonOptions & { port?: number }): Promise<void> {
  const engine = createEngine(processSettings(options));
  await serveInterface(engine, await addSources(engine, sources), options.port);
}
