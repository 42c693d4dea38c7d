import { createEngine } from '../../engine/engine.ts';
import { processSettings } from '../../engine/settings.ts';
import { runDesktop } from '../desktop/electron.ts';
import type { CommonOptions } from '../options.ts';
import { addSources, serveInterface } from '../serve/session.ts';
import { printNotices } from '../terminal/print.ts';

export async function run(sources: string[], options: CommonOptions): Promise<void> {
  const settings = processSettings(options);
  const engine = createEngine(settings);
  const { source, notices } = await addSources(engine, sources);
  printNotices(notices);

  const obstacle = await runDesktop(settings, source);
  if (obstacle === undefined) return;
  printNotices([`The desktop app cannot open (${obstacle}), so the same interface is served on loopback.`]);
  await serveInterface(engine, { source, notices: [] });
}
