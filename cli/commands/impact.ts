import type { ImpactReport, Level } from '../../engine/api.ts';
import { reviewedImpact } from '../../engine/calls/impact.ts';
import { keysOf, LEVEL_LABELS } from '../../parsers/wording.ts';
import { withLibrary } from '../context.ts';
import { failOnCode } from '../exit-codes.ts';
import { exportFormatOf, type ImpactOptions, type ReportOptions } from '../options.ts';
import { impactLines } from '../terminal/impact.ts';
import { printJson, printLines, printText } from '../terminal/print.ts';

const MOST_SEVERE_FIRST = keysOf(LEVEL_LABELS);

export function run(
  project: string,
  options: ReportOptions & ImpactOptions & { failOn?: Level[] },
): Promise<number | void> {
  return withLibrary(options, async ({ library, task }) => {
    const { from, to, notes, failOn } = options;
    const reviewed = await reviewedImpact({ project, from, to, notes }, library, task);
    const { reviews: _reviews, orphans: _orphans, offers: _offers, ...report } = reviewed;
    const format = exportFormatOf(options);
    if (format) {
      const { impactReport } = await import('../../engine/reports/impact-report.ts');
      printText((await impactReport(reviewed, format)).text);
    } else if (options.json) {
      printJson(report);
    } else {
      printLines(impactLines(reviewed, options.ids));
    }
    return failOn && exitCode(report, failOn);
  });
}

/** A level stands for the more severe ones too: nobody wants to stop at a doubt and pass a break. */
function exitCode({ dependencies, complete }: ImpactReport, failOn: Level[]): number {
  const levels = MOST_SEVERE_FIRST.slice(0, MOST_SEVERE_FIRST.findLastIndex((level) => failOn.includes(level)) + 1);
  const met = dependencies.some(({ findings }) => findings.some(({ level }) => levels.includes(level)));
  return failOnCode(met, complete);
}
