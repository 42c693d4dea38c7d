import type { Level } from '../../engine/api.ts';
import { withEngine } from '../context.ts';
import { failOnCode } from '../exit-codes.ts';
import { exportFormatOf, impactRequestOf, type ImpactOptions, type ReportOptions } from '../options.ts';
import { impactLines } from '../terminal/impact.ts';
import { printJson, printLines, printText } from '../terminal/print.ts';

export function run(
  project: string,
  options: ReportOptions & ImpactOptions & { failOn?: Level[] },
): Promise<number | void> {
  return withEngine(options, async (call) => {
    const { failOn } = options;
    const query = { ...impactRequestOf(project, options), failOn, format: exportFormatOf(options) };
    const { report, failing, file } = await call('checkProject', query);
    const { reviews: _reviews, orphans: _orphans, offers: _offers, ...data } = report;
    if (file) printText(file.text);
    else if (options.json) printJson(data);
    else printLines(impactLines(report, options.ids));
    return failOn && failOnCode(failing > 0, report.complete);
  });
}
