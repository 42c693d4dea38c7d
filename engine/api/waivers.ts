/** Accepted findings, which are kept in the project's waiver file. */

import type { ImpactRequest } from './impact.ts';

export interface WaiverApi {
  /** Records waivers in the project. If any id is unknown, nothing is written. */
  accept(input: WaiverChoice & { reason: string }): Promise<WaiverChange>;
  withdraw(input: WaiverChoice): Promise<WaiverChange>;
}

export interface WaiverChoice {
  request: ImpactRequest;
  /** Ids of findings, or paths that could not be checked. */
  ids: string[];
  /** Needed where two dependencies have a finding with the same id. */
  dependency?: string;
}

export interface WaiverChange {
  /** The absolute path of the waiver file. */
  file: string;
  /** Those that were recorded or withdrawn. `id` is a path where there is no `dependency`. */
  waivers: { id: string; dependency?: string; subject?: string; reason: string }[];
}
