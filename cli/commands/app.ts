import { createEngine } from '../../engine/engine.ts';
import { processSettings } from '../../engine/settings.ts';
import { runDesktop } from '../desktop/electron.ts';
import { addSources, serveInterface } from '../serve/session.ts';

export async function run(sources: string[], options: { offline?: boolean; port?: number }): Promise<void> {
  const settings = processSettings(options);
  const engine = createEngine(settings);
  const added = await addSources(engine, sources);

  const obstacle = await runDesktop(settings, added.sources[0]?.id);
  if (obstacle === undefined) return;
  console.error(`The desktop app cannot open (${obstacle}), so Relnotes is served to your browser.`);
  await serveInterface(engine, added, options.port);
}
