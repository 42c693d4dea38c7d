/** Reports of a list or of an impact, as files. */

import type { ImpactQuery } from './impact.ts';
import type { ListQuery } from './lists.ts';

export interface ExportApi {
  /** `markdown` is a plain report; `checklist`, `json` and `html` carry the review. `sarif` is only for an impact. */
  export(input: { of: ListQuery | ImpactQuery; format: ImpactFormat }): Promise<ExportedFile>;
}

export type ExportFormat = 'markdown' | 'checklist' | 'json' | 'html';
export type ImpactFormat = ExportFormat | 'sarif';

export interface ExportedFile {
  fileName: string;
  mediaType: string;
  text: string;
}
