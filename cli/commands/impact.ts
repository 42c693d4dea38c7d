import type { Effect, FindingFilter, ImpactFormat, Level } from '../../engine/api.ts';
import { filterFindings, findingFilterWords } from '../../parsers/finding-filter.ts';
import { plural } from '../../parsers/wording.ts';
import { withEngine } from '../context.ts';
import { failOnCode } from '../exit-codes.ts';
import { exportFormatOf, impactRequestOf, type ImpactOptions, type ReportOptions } from '../options.ts';
import { impactLines } from '../terminal/impact.ts';
import { printJson, printLines, printNotices, printText } from '../terminal/print.ts';

interface Options extends ReportOptions<ImpactFormat>, ImpactOptions, Pick<FindingFilter, 'text' | 'review'> {
  failOn?: Level[];
  level?: Level[];
  effect?: Effect[];
  ruledOut?: boolean;
}

export function run(project: string, options: Options): Promise<number | void> {
  return withEngine(options, async (call) => {
    const { failOn, level, effect, text, review } = options;
    const filter = { levels: level, effects: effect, text, review };
    const query = { ...impactRequestOf(project, options), filter, failOn, format: exportFormatOf(options) };
    const { report, failing, unlisted, file } = await call('checkProject', query);
    if (file) {
      printText(file.text);
    } else if (options.json) {
      const { reviews: _reviews, orphans: _orphans, offers: _offers, ...listed } = filterFindings(report, filter);
      printJson({ ...listed, filters: findingFilterWords(filter) });
    } else {
      printLines(impactLines(report, filter, options));
    }
    if (unlisted > 0) {
      printNotices([
        `--fail-on is met by ${plural(unlisted, 'finding')} that the filters hide. Only --review narrows it, and what needs action always counts.`,
      ]);
    }
    return failOn && failOnCode(failing > 0, report.complete);
  });
}
