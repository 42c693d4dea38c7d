/** Reports of a list or of an impact, as files. */

import type { ImpactRequest } from './impact.ts';
import type { ListQuery } from './lists.ts';

export interface ExportApi {
  /** `markdown` is a plain report; `checklist`, `json` and `html` carry the review. */
  export(input: { of: ListQuery | ImpactRequest; format: ExportFormat }): Promise<ExportedFile>;
}

export type ExportFormat = 'markdown' | 'checklist' | 'json' | 'html';

export interface ExportedFile {
  fileName: string;
  mediaType: string;
  text: string;
}
