import type { FixProposal } from '../../engine/api.ts';
import { spelledOut } from '../../engine/printable.ts';
import { placeWords } from '../../parsers/impact-wording.ts';
import { plural, someOf } from '../../parsers/wording.ts';
import { withEngine } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import { impactRequestOf, type CommonOptions, type ImpactOptions } from '../options.ts';
import { line, printJson, printLines, printNotices, printText } from '../terminal/print.ts';

const MAX_PLACES = 3;

export function run(project: string, options: CommonOptions & ImpactOptions & { write?: boolean }): Promise<number> {
  return withEngine(options, async (call) => {
    const { id: proposal, ...found } = await call('proposeFixes', impactRequestOf(project, options));
    const { fixes, refused, patch } = found;
    const { files: written } = options.write
      ? await call('applyFixes', { proposal, ids: fixes.map(({ id }) => id) })
      : { files: [] };

    if (options.json) printJson({ ...found, written });
    else if (options.write) printLines(fixes.map((fix) => line(`${placeWords(fix)}: ${fix.summary}`)));
    // Only the exact bytes apply, and only a terminal obeys them.
    else printText(process.stdout.isTTY ? spelledOut(patch.replaceAll('\r\n', '\n')) : patch);
    if (!options.json) printNotices(notices(found, options.write ? written : undefined));
    return refused.length > 0 ? EXIT.error : EXIT.done;
  });
}

function notices(found: Omit<FixProposal, 'id'>, written: string[] | undefined): string[] {
  const { fixes, refused, byHand, notInPatch, complete } = found;
  const count = plural(fixes.length, 'fix', 'fixes');
  const outcome = written ? `Wrote ${count} to ${plural(written.length, 'file')}.` : `${count} to apply with --write.`;
  return [
    ...byHand.map(
      ({ places, text, advice }) =>
        `By hand at ${someOf(places.map(placeWords), MAX_PLACES)}: ${text.replace(/\.?$/, '.')} ${advice}`,
    ),
    ...refused.map((fix) => `Refused at ${placeWords(fix)}: ${fix.summary} ${fix.reason}`),
    ...(written ? [] : notInPatch.map((file) => `${file} is in UTF-16, so its fixes are not in the patch.`)),
    fixes.length > 0 ? outcome : 'Nothing can be fixed automatically.',
    ...(complete ? [] : ['Not everything could be checked, so there may be more. `relnotes impact` says what.']),
  ];
}
