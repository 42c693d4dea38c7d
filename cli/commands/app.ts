import { createEngine } from '../../engine/engine.ts';
import { processSettings } from '../../engine/settings.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { runDesktop } from '../desktop/electron.ts';
import type { CommonOptions } from '../options.ts';
import { addSources, serveInterface } from '../serve/opening.ts';
import { printNotices } from '../terminal/print.ts';

export async function run(sources: string[], options: CommonOptions): Promise<void> {
  const settings = processSettings(options);
  const engine = createEngine(settings);
  const { source, notices } = await addSources(engine, sources).catch((error: unknown) => {
    throw asMistypedCommand(error, sources[0]);
  });
  printNotices(notices);

  const obstacle = await runDesktop(settings, source);
  if (obstacle === undefined) return;
  printNotices([`The desktop app cannot open (${obstacle}), so the same interface is served on loopback.`]);
  await serveInterface(engine, { source, notices: [] });
}

/** `relnotes dif` arrives here, as a SOURCE. */
function asMistypedCommand(error: unknown, first = ''): unknown {
  const isFirst = error instanceof RelnotesError && error.code === 'not-found' && error.message.startsWith(`${first} `);
  if (!isFirst || !/^[a-z]+$/.test(first)) return error;
  return new RelnotesError('usage', `${error.message} Nor is it a command: \`relnotes --help\` lists them.`);
}
