/** Reports of a list or of an impact, as files. */

import type { FindingFilter } from '../../parsers/finding-filter.ts';
import type { ImpactRequest, Level, ReviewedImpact } from './impact.ts';
import type { ListQuery } from './lists.ts';

export type { FindingFilter };

export interface ExportApi {
  /** `markdown` is a plain report; `checklist`, `json` and `html` carry the review. `sarif` is only for an impact. */
  export(input: { of: ListQuery | ImpactQuery; format: ImpactFormat }): Promise<ExportedFile>;
  /** An impact run for the terminal. It scans once, and leaves the recent projects as they are. */
  checkProject(input: ImpactQuery & { failOn?: Level[]; format?: ImpactFormat }): Promise<ProjectCheck>;
}

export type ExportFormat = 'markdown' | 'checklist' | 'json' | 'html';
export type ImpactFormat = ExportFormat | 'sarif';

export interface ExportedFile {
  fileName: string;
  mediaType: string;
  text: string;
}

export interface ImpactQuery extends ImpactRequest {
  filter?: FindingFilter;
}

export interface ProjectCheck {
  /** Before the filter. */
  report: ReviewedImpact;
  /** How many findings meet `failOn`. Of the filters, only `review` narrows it. */
  failing: number;
  /** How many of those the other filters keep out of the list. */
  unlisted: number;
  /** Where a format was asked for. */
  file?: ExportedFile;
}
