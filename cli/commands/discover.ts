import { withEngine } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { line, printResult, styled } from '../terminal/print.ts';
import { padded } from '../terminal/sources.ts';

export async function run(project: string | undefined, options: CommonOptions): Promise<void> {
  const packages = await withEngine(options, (call) => call('discover', { project }));
  const cells = padded(packages.map(({ name, version }) => [name, version ?? '']));
  const lines = packages.map(({ address }, index) => line(...(cells[index] ?? []), styled('dim', address)));
  printResult(
    options,
    { packages },
    lines.length > 0 ? lines : [line('No installed collection, role or module was found.')],
  );
}
