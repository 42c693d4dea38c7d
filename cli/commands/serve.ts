import { createEngine } from '../../engine/engine.ts';
import { processSettings } from '../../engine/settings.ts';
import { addSources, serveInterface } from '../serve/session.ts';

export async function run(sources: string[], options: { offline?: boolean; port?: number }): Promise<void> {
  const engine = createEngine(processSettings(options));
  await serveInterface(engine, await addSources(engine, sources), options.port);
}
