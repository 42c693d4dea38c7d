import { RelnotesError } from '../../parsers/errors.ts';
import { withEngine } from '../context.ts';
import { impactRequestOf, type CommonOptions, type ImpactOptions } from '../options.ts';
import { line, printJson, printLines } from '../terminal/print.ts';

export function run(
  project: string,
  ids: string[],
  options: CommonOptions & ImpactOptions & { reason?: string; withdraw?: boolean },
): Promise<void> {
  const { reason, withdraw } = options;
  if (!withdraw && reason === undefined) throw new RelnotesError('usage', 'Say why it is accepted, with --reason.');
  return withEngine(options, async (call) => {
    const choice = { request: impactRequestOf(project, options), ids };
    const change = await (reason === undefined ? call('withdraw', choice) : call('accept', { ...choice, reason }));
    if (options.json) return printJson(change);
    printLines([
      ...change.waivers.map(({ id, dependency, subject }) => {
        const about = dependency ? ` (${[dependency, subject].filter(Boolean).join(': ')})` : '';
        return line(`${withdraw ? 'Withdrew the waiver of' : 'Waived'} ${id}${about}.`);
      }),
      line(`Commit ${change.file}.`),
    ]);
  });
}
